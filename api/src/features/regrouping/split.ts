import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Measurement, MeasurementChange } from '@chordae/domain/entities/measurements.ts';
import { Patient, Study, StudyUid } from '@chordae/domain/entities/studies.ts';
import { conflict, invalidField } from '@chordae/domain/errors.ts';
import { isImported } from '@chordae/domain/measurements/readings.ts';
import { isSealed, SEALED_DESTINATION, SEALED_SOURCE, type Regrouped } from '@chordae/domain/regrouping.ts';
import { uidFrom } from '../../adapters/dicom/uids.ts';
import type { Store } from '../../data/store.ts';
import { defineTask } from '../../platform/task.ts';
import type { FileRow } from '../images/prepared.ts';
import { discard } from '../measurements/edits.ts';
import { changeTo } from '../measurements/history.ts';
import { readingsOf } from '../measurements/study-values.ts';
import { copyReport } from './copy-report.ts';
import { addReadings, DETACHED, lockStudies, moveFiles, reimport, type StudyRow } from './move-files.ts';

export interface Split {
  sourceId: string;
  /** Without it, a new study is made. */
  destinationId?: string;
  /** Of the new study. By default the source's patient. */
  patientId?: string;
  fileIds: string[];
  includeReports?: boolean;
  includeMeasurements?: boolean;
  includeAssignedDoctor?: boolean;
}

/** Asked as the split is started, and again under the locks. Answers the files. */
export async function checkSplit(
  store: Store,
  split: Split,
  source: StudyRow,
  destination?: StudyRow,
): Promise<FileRow[]> {
  if (isSealed(source)) throw conflict('REPORT_SIGNED', SEALED_SOURCE);
  if (destination?.id === source.id) throw invalidField('DestinationStudyId', 'Choose another study than the source.');
  const patient = await store.get(Patient, destination?.patientId ?? split.patientId ?? source.patientId);
  if (patient.siteId !== source.siteId) throw conflict('OTHER_SITE', 'The destination must be at the same site.');
  if (destination && isSealed(destination) && split.includeMeasurements)
    throw conflict('REPORT_SIGNED', SEALED_DESTINATION);
  const where = { id: { $in: split.fileIds }, studyId: source.id, sopInstanceUid: { $ne: null } };
  const files = await store.list(StudyFile, { where, orderBy: { id: 'asc' } });
  if (files.length < new Set(split.fileIds).size)
    throw invalidField('StudyFileEntityIds', 'Every file must be one of the source study’s DICOM files.');
  return files;
}

async function studyUidOf(store: Store, study: StudyRow): Promise<string> {
  if (study.studyInstanceUID) return study.studyInstanceUID;
  const uid = uidFrom(study.id);
  await store.create(StudyUid, { studyId: study.id, uid });
  await store.update(Study, study.id, { studyInstanceUID: uid });
  return uid;
}

/** What was measured on a file cannot stay without it. What was typed, or sent by the cart, can only be copied. */
async function splitReadings(store: Store, split: Split, source: StudyRow, destination: StudyRow): Promise<void> {
  const fileIds = new Set<string | null>(split.fileIds);
  const readings = await readingsOf(store, { studyId: source.id });
  const leaving = readings.filter(({ studyFileId }) => fileIds.has(studyFileId));
  // The cart's are not rejected by a person, so a file that stays may bring the same height or weight again.
  const { fromCart = [], byPerson = [] } = Object.groupBy(leaving, (each) =>
    isImported(each.source) ? 'fromCart' : 'byPerson',
  );
  await discard(store, byPerson);
  for (const { id } of fromCart) await store.remove(Measurement, id);
  await store.createMany(
    MeasurementChange,
    fromCart.map((reading) => changeTo(reading, 'REMOVED')),
  );
  if (!split.includeMeasurements) return;
  const copies = readings
    .filter(({ studyFileId, source: origin }) => !fileIds.has(studyFileId) && origin !== 'VIEWER')
    .map((reading) => ({ ...reading, ...DETACHED }));
  await addReadings(store, [...leaving, ...copies], destination);
  const measurementStructure = { ...source.measurementStructure, ...destination.measurementStructure };
  await store.update(Study, destination.id, { measurementStructure });
}

export const splitStudy = defineTask<Split, Regrouped>({
  kind: 'splitStudy',
  atomic: true,
  async run(split, context) {
    const { store } = context;
    const ids = split.destinationId ? [split.sourceId, split.destinationId] : [split.sourceId];
    const [source, chosen] = (await lockStudies(store, ids)) as [StudyRow, StudyRow?];
    const files = await checkSplit(store, split, source, chosen);
    const { studyType, studyDate } = source;
    const destination =
      chosen ?? (await store.create(Study, { patientId: split.patientId ?? source.patientId, studyType, studyDate }));

    // A UID that named images of two studies, perhaps of two patients, would join them again in the next archive.
    const studyInstanceUid = await studyUidOf(store, destination);
    const newUids = (file: FileRow): Partial<FileRow> => ({
      studyInstanceUid,
      seriesInstanceUid: uidFrom(file.seriesInstanceUid, studyInstanceUid),
    });
    await moveFiles(context, { files, source, destination, newUids });
    await splitReadings(store, split, source, destination);
    await reimport(store, source, destination);

    if (split.includeReports && destination.studyType !== source.studyType)
      throw conflict('OTHER_TYPE', 'A report can be copied only to a study of the same type.');
    if (split.includeReports && !(await copyReport(store, source, destination.id)))
      throw conflict('HAS_REPORT', 'The destination has a report of its own. Split without the report.');
    if (split.includeAssignedDoctor && source.assignedDoctor)
      await store.update(Study, destination.id, { assignedDoctor: source.assignedDoctor });
    const eventDetail = `${files.length} files split from study ${source.id} to study ${destination.id}`;
    for (const row of [source, destination])
      await store.audit({ eventType: 'UPDATE', eventDetail, about: { entity: Study, row } });
    return { destinationStudyId: destination.id, fileCount: files.length };
  },
});
