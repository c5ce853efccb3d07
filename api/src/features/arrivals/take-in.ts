import { toInstant } from '@chordae/domain/arrivals/dicom-time.ts';
import type { FileHeader } from '@chordae/domain/arrivals/file-header.ts';
import { identityConflict, NO_NAME, type HoldReason } from '@chordae/domain/arrivals/holds.ts';
import { isEncapsulatedPdf } from '@chordae/domain/arrivals/pdf-slot.ts';
import { isEcgWaveform } from '@chordae/domain/ecg/waveform.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile, StudyFileHeader } from '@chordae/domain/entities/files.ts';
import { PacsTransfer } from '@chordae/domain/entities/pacs.ts';
import { Patient, Study, StudyUid } from '@chordae/domain/entities/studies.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { isHolterLike } from '@chordae/domain/holter/status.ts';
import { isStructuredReport } from '@chordae/domain/images/encodings.ts';
import { uidFrom } from '../../adapters/dicom/uids.ts';
import type { Sender } from '../../adapters/orthanc/changes.ts';
import type { Store } from '../../data/store.ts';
import { unwrapPdf } from '../ecg/pdf-job.ts';
import { prepareImage } from '../images/prepare-job.ts';
import { takeResent } from '../archive/restore.ts';
import { queueImport } from '../health-imaging/start-import.ts';
import { serviceNamed } from '../measurement-service/service.ts';
import { importStructuredReport } from '../measurements/import-job.ts';
import { joinBooking } from '../orders/bookings.ts';
import { restoreStudy } from '../patients/deleting.ts';
import { endHold, hold } from './hold.ts';
import type { InspectedFile } from './inspect-thread.ts';
import type { SiteRow } from './routing.ts';
import { addToStudy } from './study-details.ts';

export interface IncomingFile {
  site: SiteRow;
  storeKey: string;
  inspection: InspectedFile;
  sender?: Sender;
}

/** FILED also answers a file that the site already has. */
export type Outcome = 'FILED' | HoldReason;

const RACE_ATTEMPTS = 4;

/** Files it under its patient and study, or holds it with the reason. Harmless to repeat. The store is elevated. */
export async function takeIn(store: Store, file: IncomingFile): Promise<Outcome> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await store.transaction(async (tx) => {
        const outcome = await fileUnderStudy(tx, file);
        if (outcome === 'FILED') await endHold(tx, file.site.id, file.inspection.fingerprint);
        else await hold(tx, { ...file, siteId: file.site.id }, outcome);
        return outcome;
      });
    } catch (error) {
      // Another file made the same patient, study or row first. The next attempt finds it.
      if (!(error instanceof ApiError && error.code === 'DUPLICATE') || attempt === RACE_ATTEMPTS) throw error;
    }
  }
}

async function fileUnderStudy(store: Store, { site, storeKey, inspection, sender }: IncomingFile): Promise<Outcome> {
  const { header, fingerprint } = inspection;
  const siteId = site.id;
  const namesake = await store.find(StudyFile, { siteId, sopInstanceUid: header.file.sopInstanceUid });
  // Reconciliation keeps a second file of one UID under a UID made from its content.
  const same =
    namesake?.fingerprint === fingerprint
      ? namesake
      : namesake && (await store.find(StudyFile, { siteId, sopInstanceUid: uidFrom(fingerprint) }));
  if (same) {
    await restoreStudy(store, same.studyId);
    if (same.store !== 'ORTHANC') await takeResent(store, same, storeKey, inspection.transferSyntax);
    return 'FILED';
  }
  // Our own signed report, back from the PACS, is neither a cart's measurements nor test data.
  const { sopClassUid, sopInstanceUid } = header.file;
  const mayBeOurs = isStructuredReport(sopClassUid) || isEncapsulatedPdf(sopClassUid);
  if (mayBeOurs && (await store.count(PacsTransfer, { siteId, sopInstanceUid }))) return 'FILED';
  const { patientId } = header.patient;
  if (!patientId) return 'NO_PATIENT_ID';

  // The study first: its patient was made with it or before it, so is then sure to be seen.
  const knownUid = await store.find(StudyUid, { siteId, uid: header.study.uid }, { lock: true });
  const knownStudy = knownUid && (await store.get(Study, knownUid.studyId, { lock: true }));
  const named = await store.find(Patient, { siteId, patientId }, { lock: true });
  // Made while this file waited for the patient. Going on would deadlock with the files that hold the study.
  if (!knownUid && (await store.count(StudyUid, { siteId, uid: header.study.uid })) > 0)
    throw new ApiError(409, 'DUPLICATE', 'Another file has just begun this study.');
  const knownPatient = named?.mergedIntoId ? await store.get(Patient, named.mergedIntoId, { lock: true }) : named;
  if (knownStudy && knownStudy.patientId !== knownPatient?.id) return 'STUDY_OF_ANOTHER_PATIENT';
  const conflict = named && identityConflict(named, header.patient);
  if (conflict) return conflict;
  if (namesake) return 'CONTENT_DIFFERS';

  const { name, dob, gender } = header.patient;
  const patient = knownPatient
    ? await completePatient(store, knownPatient, header)
    : await store.create(Patient, { siteId, patientId, ...(name ?? NO_NAME), dob, gender });
  const study = knownStudy ?? (await createStudy(store, site, patient.id, header));
  // What arrives must never be out of sight.
  if (study.deletedAt || patient.deletedAt) await restoreStudy(store, study.id);
  const isReport = isStructuredReport(header.file.sopClassUid);
  const [isPdf, isEcg] = [isEncapsulatedPdf(header.file.sopClassUid), isEcgWaveform(header.file.sopClassUid)];
  // A PDF that names no test passes for an echo, which must not take a study off the Holter page.
  const tellsType = !isPdf || !isHolterLike(study.studyType) || isHolterLike(header.file.suggestedStudyType);
  const suggestedStudyType = tellsType ? header.file.suggestedStudyType : null;
  await addToStudy(store, study, inspection, suggestedStudyType);
  const isMedia = !isReport && !isPdf && !isEcg;
  const bringsMeasurements = isReport || (await bringsBodySize(store, study.id, header));
  const { id: studyFileId } = await store.create(StudyFile, {
    ...header.file,
    suggestedStudyType,
    studyId: study.id,
    fileType: isMedia ? 'DICOM_MEDIA' : isEcg ? 'HOLTER_ECG' : 'DICOM_REPORT',
    store: 'ORTHANC',
    storeKey,
    fingerprint,
    studyInstanceUid: header.study.uid,
    transferSyntax: inspection.transferSyntax,
    contentTime: header.acquired && toInstant(header.acquired, site.timeZone),
    ...(isReport && { measuredBy: await serviceNamed(store, site, sender) }),
    ...(isEcg && { fileName: 'ECG.dcm' }),
    ...(isMedia && { image: inspection.image, problem: inspection.problem }),
  });
  await store.create(StudyFileHeader, { studyFileId, attributes: inspection.attributes });
  if (bringsMeasurements) await store.enqueue(importStructuredReport, { studyFileId });
  if (isPdf) await store.enqueue(unwrapPdf, { studyFileId });
  if (isMedia && !inspection.problem) await store.enqueue(prepareImage, { studyFileId });
  if (isMedia && site.healthImaging) await queueImport(store, study.id);
  return 'FILED';
}

async function bringsBodySize(store: Store, studyId: string, { file }: FileHeader): Promise<boolean> {
  for (const field of ['heightCm', 'weightKg'] as const) {
    if (file[field] && !(await store.count(StudyFile, { studyId, [field]: { $ne: null } }))) return true;
  }
  return false;
}

/** What was unknown is learnt, so that a third file cannot bring a third birth date unnoticed. */
async function completePatient(
  store: Store,
  patient: Row<typeof Patient>,
  header: FileHeader,
): Promise<Row<typeof Patient>> {
  const dob = patient.dob ?? header.patient.dob;
  const gender = patient.gender === 'NA' ? header.patient.gender : patient.gender;
  return dob === patient.dob && gender === patient.gender
    ? patient
    : store.update(Patient, patient.id, { dob, gender });
}

async function createStudy(
  store: Store,
  site: SiteRow,
  patientId: string,
  header: FileHeader,
): Promise<Row<typeof Study>> {
  const { uid, time } = header.study;
  const studyDate = time ? toInstant(time, site.timeZone) : new Date().toISOString();
  const booked = await joinBooking(store, patientId, header, studyDate);
  if (booked) return booked;
  const study = await store.create(Study, {
    patientId,
    studyType: header.file.suggestedStudyType,
    studyDate,
    studyInstanceUID: uid,
  });
  await store.create(StudyUid, { studyId: study.id, uid });
  return study;
}
