import { isEncapsulatedPdf } from '@chordae/domain/arrivals/pdf-slot.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Handout } from '@chordae/domain/entities/recorders.ts';
import { Study, StudyUid } from '@chordae/domain/entities/studies.ts';
import { conflict } from '@chordae/domain/errors.ts';
import { isLoose, JOIN_DAYS } from '@chordae/domain/regrouping.ts';
import { isDocumentType, slotFor } from '@chordae/domain/study-documents.ts';
import { DAY_MS, nowIso } from '@chordae/domain/time.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';
import type { FileRow } from '../images/prepared.ts';
import { lockStudies, moveRows, type StudyRow } from './move-files.ts';

const PATH = '/api/entity/StudyEntity/:id';

/** The files of a study that an ECG or a PDF started. Any other study is refused. */
async function looseFiles(store: Store, source: StudyRow): Promise<FileRow[]> {
  const files = isLoose(source) ? await store.list(StudyFile, { where: { studyId: source.id } }) : [];
  const areDocuments = files.every((file) => isDocumentType(file.fileType) || isEncapsulatedPdf(file.sopClassUid));
  if (files.length === 0 || !areDocuments || (await store.count(Handout, { studyId: source.id })))
    throw conflict('NOT_JOINABLE', 'Only an unsigned study of nothing but ECGs and documents can join another.');
  return files;
}

/** Test data becomes part of the report, so it never joins a study that has its own or is signed. */
function takes(destination: StudyRow, { fileType }: FileRow): boolean {
  if (!isDocumentType(fileType)) return true;
  if (fileType === 'HOLTER_REPORT' && (destination.testDataExist || destination.reportingDoctorId)) return false;
  return slotFor(fileType, destination.studyType) !== undefined;
}

async function candidatesFor(store: Store, source: StudyRow, files: FileRow[]): Promise<StudyRow[]> {
  const where = { patientId: source.patientId, id: { $ne: source.id }, deletedAt: null };
  const studies = await store.list(Study, { where, orderBy: { studyDate: 'desc', id: 'asc' } });
  return studies
    .filter(({ studyDate }) => Math.abs(Date.parse(studyDate) - Date.parse(source.studyDate)) <= JOIN_DAYS * DAY_MS)
    .filter((study) => files.every((file) => takes(study, file)));
}

async function join(store: Store, sourceId: string, studyId: string): Promise<void> {
  const [source, destination] = (await lockStudies(store, [sourceId, studyId])) as [StudyRow, StudyRow];
  const files = await looseFiles(store, source);
  if (!(await candidatesFor(store, source, files)).some(({ id }) => id === studyId)) {
    const rule = `another study of this patient, within ${JOIN_DAYS} days, with a place for each document`;
    throw conflict('NOT_JOINABLE', `The destination must be ${rule}.`);
  }
  for (const { id, fileType } of files) {
    await store.update(StudyFile, id, {
      studyId,
      fileType: isDocumentType(fileType) ? slotFor(fileType, destination.studyType) : fileType,
      // The destination's type is not theirs to tell.
      suggestedStudyType: null,
    });
  }
  await moveRows(store, StudyUid, { studyId: sourceId }, studyId);
  await store.update(Study, studyId, { studyFilesCount: destination.studyFilesCount + files.length });
  const deletedAt = nowIso();
  await store.update(Study, sourceId, { studyFilesCount: 0, studyInstanceUID: null, deletedAt });
  const eventDetail = `Study ${sourceId} joined to study ${studyId}, with ${files.length} files`;
  for (const row of [source, destination])
    await store.audit({ eventType: 'UPDATE', eventDetail, about: { entity: Study, row } });
}

export const joinRoutes: Route[] = [
  route({
    method: 'GET',
    path: `${PATH}/joinCandidates`,
    access: 'user',
    documented: { summary: 'The studies that this one’s ECGs and documents can join' },
    async handle({ store, params }) {
      const source = await store.get(Study, params.id, { action: 'update' });
      const studies = await candidatesFor(store, source, await looseFiles(store, source));
      return { data: studies.map((study) => store.present(Study, study)), totalCount: studies.length };
    },
  }),
  route({
    method: 'POST',
    path: `${PATH}/join`,
    access: 'user',
    documented: { summary: 'Move a study’s ECGs and documents to another of the patient’s, and delete it' },
    body: Type.Object({ studyId: Type.String() }),
    async handle({ store, params, body }) {
      const source = await store.get(Study, params.id, { action: 'update' });
      const destination = await store.get(Study, body.studyId, { action: 'update' });
      await store.transaction((tx) => join(tx.elevated(), source.id, destination.id));
    },
  }),
];
