import type { Entity, Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Measurement, MeasurementSnapshot, StructuredReport } from '@chordae/domain/entities/measurements.ts';
import { KeyImage } from '@chordae/domain/entities/reports.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { notFound } from '@chordae/domain/errors.ts';
import type { StoredReading } from '@chordae/domain/measurements/sheet.ts';
import { isSealed } from '@chordae/domain/regrouping.ts';
import { MAX_KEY_IMAGES } from '@chordae/domain/reports/working.ts';
import type { Store } from '../../data/store.ts';
import type { TaskContext } from '../../platform/task.ts';
import { restoreImages } from '../archive/restore.ts';
import { refreshStorage } from '../archive/study-storage.ts';
import type { FileRow } from '../images/prepared.ts';
import { applyImport } from '../measurements/cart-import.ts';
import { changeTo, recordByPerson } from '../measurements/history.ts';
import { readingsOf } from '../measurements/study-values.ts';

// These take an elevated store, in a transaction that holds both studies' locks.

export type StudyRow = Row<typeof Study>;

/** In one order, so that two merges of the same pair cannot wait for each other. */
export async function lockStudies(store: Store, ids: string[]): Promise<StudyRow[]> {
  const studies = await store.list(Study, {
    where: { id: { $in: ids }, deletedAt: null },
    orderBy: { id: 'asc' },
    lock: true,
  });
  return ids.map((id) => {
    const study = studies.find((each) => each.id === id);
    if (!study) throw notFound(Study.label);
    return study;
  });
}

export async function moveRows(store: Store, entity: Entity, where: object, studyId: string): Promise<void> {
  for (const id of await store.ids(entity, { where })) await store.update(entity, id, { studyId });
}

interface Move {
  files: FileRow[];
  source: StudyRow;
  destination: StudyRow;
  newUids?: (file: FileRow) => Partial<FileRow>;
}

/** Moves the files with their carts' reports and key images. Readings are the caller's to move. */
export async function moveFiles(
  { store, progress }: TaskContext,
  { files, source, destination, newUids }: Move,
): Promise<void> {
  const studyId = destination.id;
  for (const [index, file] of files.entries()) {
    await progress(index, files.length);
    await store.update(StudyFile, file.id, { studyId, ...newUids?.(file) });
  }
  if (files.some(({ status }) => status === 'RESTORING'))
    await store.enqueue(restoreImages, { studyId, checks: 0 }, { lane: studyId });
  const studyFileId = { $in: files.map(({ id }) => id) };
  await moveRows(store, StructuredReport, { studyFileId }, studyId);
  const room = isSealed(destination) ? 0 : MAX_KEY_IMAGES - (await store.count(KeyImage, { studyId }));
  for (const [index, id] of (await store.ids(KeyImage, { where: { studyFileId }, orderBy: { id: 'asc' } })).entries())
    await (index < room ? store.update(KeyImage, id, { studyId }) : store.remove(KeyImage, id));

  const images = files.filter((file) => file.image?.rows);
  for (const [study, sign] of [
    [source, -1],
    [destination, 1],
  ] as const) {
    await store.update(Study, study.id, {
      studyFilesCount: study.studyFilesCount + sign * files.length,
      imageCount: study.imageCount + sign * images.length,
    });
    await refreshStorage(store, study.id);
  }
  if (source.reportingDoctorId) await detachSignedReadings(store, source, new Set(studyFileId.$in));
}

export const DETACHED = { studyFileId: null, frame: null, drawing: null };

/** If the open amendment is discarded, the signed readings come back, but cannot point to images that have left. */
async function detachSignedReadings(store: Store, source: StudyRow, fileIds: Set<string | null>): Promise<void> {
  await store.update(Study, source.id, { amendmentNeeded: 'Images have left the study since it was signed.' });
  const snapshot = await store.find(MeasurementSnapshot, { studyId: source.id });
  const readings = snapshot?.readings.map((reading) =>
    fileIds.has(reading.studyFileId) ? { ...reading, ...DETACHED } : reading,
  );
  if (snapshot) await store.update(MeasurementSnapshot, snapshot.id, { readings });
}

/** Adds the readings to the destination's. Where a person has chosen one of its own, that choice stands. */
export async function addReadings(store: Store, readings: StoredReading[], destination: StudyRow): Promise<void> {
  const studyId = destination.id;
  const chosen = await readingsOf(store, { studyId, isPrimary: true });
  const keepsChoice = ({ isPrimary, name, stage }: StoredReading): boolean =>
    isPrimary && !chosen.some((own) => own.name === name && own.stage === stage);
  const added = await store.createMany(
    Measurement,
    readings.map((reading) => ({ ...reading, studyId, isPrimary: keepsChoice(reading) })),
  );
  await recordByPerson(store, ...added.map((reading) => changeTo(reading, 'ADDED')));
}

/** Brings each study's readings into line with the carts' reports that it now has. */
export async function reimport(store: Store, ...studies: StudyRow[]): Promise<void> {
  for (const study of studies) if (!isSealed(study)) await applyImport(store, study.id);
}
