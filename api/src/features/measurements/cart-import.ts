import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import {
  DicomMapping,
  Measurement,
  MeasurementChange,
  StructuredReport,
} from '@chordae/domain/entities/measurements.ts';
import type { StoredReading } from '@chordae/domain/measurements/sheet.ts';
import type { CartItem } from '@chordae/domain/measurements/sr/content.ts';
import { planImport, type CartReport, type ImportPlan } from '@chordae/domain/measurements/sr/import-plan.ts';
import type { Store } from '../../data/store.ts';
import { changeTo, editedSlots } from './history.ts';
import { storedUnit } from './input.ts';
import { readingsOf } from './study-values.ts';

/** The image headers' height and weight, as reports that any real one overrules. */
async function headerReports(store: Store, studyId: string): Promise<CartReport[]> {
  const header = async (
    field: 'heightCm' | 'weightKg',
    concept: CartItem['concept'],
    unit: string,
  ): Promise<CartReport[]> => {
    const query = { where: { studyId, [field]: { $ne: null } }, orderBy: { id: 'asc' }, limit: 1 } as const;
    const files = await store.list(StudyFile, { ...query, fields: [field, 'created'] });
    return files.map((file) => ({
      studyFileId: file.id,
      arrived: file.created,
      items: [{ concept, modifiers: {}, stage: null, value: file[field], unit }],
    }));
  };
  return [
    ...(await header('heightCm', { code: 'LN:8302-2', meaning: 'Height in the image header' }, 'cm')),
    ...(await header('weightKg', { code: 'LN:29463-7', meaning: 'Weight in the image header' }, 'kg')),
  ];
}

/** In the order that the cart wrote them. */
export function cartReportsOf(store: Store, studyId: string): Promise<Row<typeof StructuredReport>[]> {
  return store.list(StructuredReport, { where: { studyId }, orderBy: { contentTime: 'asc', id: 'asc' } });
}

export interface PendingImport extends ImportPlan<StoredReading> {
  unreadable: string[];
}

/** Takes an elevated store, for a study that the caller has been allowed to read. */
export async function pendingImport(store: Store, studyId: string, readings: StoredReading[]): Promise<PendingImport> {
  const rows = await cartReportsOf(store, studyId);
  const where = { studyId, fileType: 'DICOM_REPORT', measuredBy: { $ne: null } } as const;
  const outside = new Map(
    (await store.list(StudyFile, { where, fields: ['measuredBy'] })).map((file) => [file.id, file.measuredBy!]),
  );
  const reports = rows.map(({ studyFileId, modified, originalData }) => ({
    studyFileId,
    arrived: modified,
    items: originalData,
    measuredBy: outside.get(studyFileId),
  }));
  const plan = planImport({
    reports: [...(await headerReports(store, studyId)), ...reports],
    mappings: await store.list(DicomMapping, { orderBy: { id: 'asc' } }),
    readings,
    editedSince: await editedSlots(store, studyId, readings),
  });
  return { ...plan, unreadable: rows.flatMap(({ problem }) => problem ?? []) };
}

/** Brings the readings into line with the cart's reports. The caller holds the study's row lock. */
export async function applyImport(store: Store, studyId: string): Promise<void> {
  const { add, remove } = await pendingImport(store, studyId, await readingsOf(store, { studyId }));
  for (const { id } of remove) await store.remove(Measurement, id);
  const added = await store.createMany(
    Measurement,
    add.map((reading) => ({ ...reading, studyId, unit: storedUnit(reading.name) })),
  );
  await store.createMany(MeasurementChange, [
    ...remove.map((reading) => changeTo(reading, 'REMOVED')),
    ...added.map((reading) => changeTo(reading, 'ADDED')),
  ]);
}
