import { parseDate } from '@chordae/domain/arrivals/dicom-time.ts';
import { readSentPatient } from '@chordae/domain/arrivals/file-header.ts';
import { identityConflict } from '@chordae/domain/arrivals/holds.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Arrival, StudyFile } from '@chordae/domain/entities/files.ts';
import { PacsTransfer } from '@chordae/domain/entities/pacs.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study, StudyUid, type Patient } from '@chordae/domain/entities/studies.ts';
import { numberOf, textOf, textsOf, type DicomDataset } from '@chordae/domain/images/dataset.ts';
import type { PacsStudy } from '@chordae/domain/pacs.ts';
import { fromKeywords } from '../../adapters/dicom/keywords.ts';
import { UTF_8 } from '../../adapters/dicom/write.ts';
import { findStudies, MOST_MATCHES } from '../../adapters/dimse/query-retrieve.ts';
import type { Store } from '../../data/store.ts';
import type { Platform } from '../../platform/feature.ts';
import { plannedUid } from '../orders/bookings.ts';
import { pacsOf } from './peer.ts';

type PatientRow = Row<typeof Patient>;

const WANTED = fromKeywords({
  PatientName: null,
  PatientBirthDate: null,
  StudyInstanceUID: null,
  StudyDate: null,
  StudyDescription: null,
  AccessionNumber: null,
  ModalitiesInStudy: null,
  NumberOfStudyRelatedInstances: null,
});

/** How many of the study's files need no fetching: those filed here, and those that we made and sent. */
async function filesAccountedFor(system: Store, siteId: string, uid: string, studyId: string): Promise<number> {
  const sent = await system.list(PacsTransfer, { where: { studyId, status: 'DELIVERED' }, fields: ['sopInstanceUid'] });
  const ours = new Set(sent.flatMap(({ sopInstanceUid }) => sopInstanceUid ?? []));
  return ours.size + (await system.count(StudyFile, { siteId, studyInstanceUid: uid }));
}

export async function studyWithUid(system: Store, siteId: string, uid: string): Promise<Row<typeof Study> | undefined> {
  const known = await system.find(StudyUid, { siteId, uid });
  return known && system.find(Study, { id: known.studyId, deletedAt: null });
}

async function describe(
  system: Store,
  patient: PatientRow,
  own: Row<typeof Study>[],
  answer: DicomDataset,
): Promise<PacsStudy> {
  const uid = textOf(answer, 'StudyInstanceUID')!;
  const sent = readSentPatient(answer);
  // A study without images is in the PACS, by its report, under the UID that was planned for it.
  const here = (await studyWithUid(system, patient.siteId, uid)) ?? own.find((study) => plannedUid(study) === uid);
  const isTheirs = here?.patientId === patient.id;
  return {
    studyInstanceUid: uid,
    day: parseDate(textOf(answer, 'StudyDate')),
    description: textOf(answer, 'StudyDescription'),
    accessionNumber: textOf(answer, 'AccessionNumber'),
    modalities: textsOf(answer, 'ModalitiesInStudy'),
    fileCount: numberOf(answer, 'NumberOfStudyRelatedInstances'),
    patientName: sent.name?.name ?? null,
    dob: sent.dob,
    conflict: here && !isTheirs ? 'STUDY_OF_ANOTHER_PATIENT' : identityConflict(patient, sent),
    studyId: isTheirs ? here.id : null,
    filesHere: isTheirs ? await filesAccountedFor(system, patient.siteId, uid, here.id) : 0,
    filesHeld: await system.count(Arrival, { siteId: patient.siteId, studyInstanceUid: uid }),
  };
}

/** The studies that the site's PACS holds under exactly this patient's id, newest first. */
export async function searchPacs(
  platform: Platform,
  patient: PatientRow,
  signal?: AbortSignal,
): Promise<{ data: PacsStudy[]; isCutShort: boolean }> {
  const { system } = platform;
  const { patientId, siteId } = patient;
  // Older servers refuse a character set that they do not know, so one is named only where it is needed.
  const keys = { ...(/[^ -~]/.test(patientId) && UTF_8), ...WANTED, ...fromKeywords({ PatientID: patientId }) };
  const answers = await findStudies(await pacsOf(platform, await system.get(Site, siteId)), keys, signal);
  // A PACS may ignore case, and takes * and ? in an id for wildcards.
  const theirs = answers.filter(
    (answer) =>
      textOf(answer, 'PatientID') === patientId && /^[\d.]{1,64}$/.test(textOf(answer, 'StudyInstanceUID') ?? ''),
  );
  const own = await system.list(Study, { where: { patientId: patient.id, deletedAt: null } });
  const studies = await Promise.all(theirs.map((answer) => describe(system, patient, own, answer)));
  const data = studies.toSorted((a, b) => (b.day ?? '').localeCompare(a.day ?? ''));
  return { data, isCutShort: answers.length >= MOST_MATCHES };
}
