// Fields that are worked out from other records, so that no copy can go stale. Each reads through the caller's store.
import { Delivery } from '@chordae/domain/entities/deliveries.ts';
import type { Entity, Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Measurement, StructuredReport } from '@chordae/domain/entities/measurements.ts';
import { Audit } from '@chordae/domain/entities/platform.ts';
import { Report } from '@chordae/domain/entities/reports.ts';
import { Session } from '@chordae/domain/entities/sessions.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { SuperAdmin } from '@chordae/domain/entities/super-admins.ts';
import type { Direction, Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';
import type { Values } from '../../data/tables.ts';

/** Reads once for all the rows, and answers how to get one row's value. */
type Derivation<E extends Entity> = (store: Store, rows: Row<E>[]) => Promise<(row: Row<E>) => unknown>;

const derivations = <E extends Entity>(
  entity: E,
  byField: Record<string, Derivation<NoInfer<E>>>,
): [Entity, Record<string, Derivation<Entity>>] => [entity, byField as Record<string, Derivation<Entity>>];

const fromRow =
  <E extends Entity>(value: (row: Row<E>) => unknown): Derivation<E> =>
  () =>
    Promise.resolve(value);

const among = <Key extends string>(rows: Record<Key, string | null>[], key: Key): { $in: string[] } => ({
  $in: rows.flatMap((row) => row[key] ?? []),
});

async function countsBy(store: Store, entity: Entity, field: string, where: object): Promise<Map<string, number>> {
  const counts = await store.tally<{ owner: string }>(entity, where as Where<Entity>, { owner: field });
  return new Map(counts.map(({ owner, count }) => [owner, count]));
}

/** Each study's first or last report, by study. */
async function reportsOf(
  store: Store,
  end: Direction,
  where: Where<typeof Report>,
): Promise<Map<string, Row<typeof Report>>> {
  const page = { where, orderBy: { version: end }, limit: 1, offset: 0 };
  const ids = await store.idsPerOwner(Report, 'studyId', page, Number.MAX_SAFE_INTEGER);
  const reports = await store.list(Report, { where: { id: { $in: ids } } });
  return new Map(reports.map((report) => [report.studyId, report]));
}

const DERIVATIONS = new Map([
  derivations(Audit, {
    async superAdminId(store, rows) {
      const ids = await store.ids(SuperAdmin, { where: { id: among(rows, 'userId') } });
      return ({ userId }) => ids.find((id) => id === userId);
    },
  }),
  derivations(Patient, {
    async studiesCount(store, rows) {
      const counts = await countsBy(store, Study, 'patientId', { patientId: among(rows, 'id') });
      return ({ id }) => counts.get(id) ?? 0;
    },
  }),
  derivations(Study, {
    async hl7messagesent(store, rows) {
      const status = { $in: ['AWAITING', 'RECEIVED', 'DELIVERED', 'WITHDRAWN'] };
      const counts = await countsBy(store, Delivery, 'studyId', { studyId: among(rows, 'id'), status });
      return ({ id }) => counts.has(id);
    },
    async reportMeasurements(store, rows) {
      const signed = await reportsOf(store, 'desc', { studyId: among(rows, 'id'), reportStatus: 'CONFIRMED' });
      return ({ id }) => signed.get(id)?.signedDocument?.measurements;
    },
    async rwmaPlotData(store, rows) {
      const latest = await reportsOf(store, 'desc', { studyId: among(rows, 'id') });
      return ({ id }) => latest.get(id)?.reportDataGenerated.rwmaPlotData;
    },
  }),
  derivations(Report, {
    advancedreportstring: fromRow(({ reportDataGenerated, reportData }) =>
      reportDataGenerated.plainText ? null : reportData,
    ),
    async originalReportString(store, rows) {
      const first = await reportsOf(store, 'asc', { studyId: among(rows, 'studyId'), reportStatus: 'CONFIRMED' });
      return ({ studyId }) => first.get(studyId)?.reportData;
    },
  }),
  derivations(StructuredReport, {
    async currentData(store, rows) {
      const where = { studyFileId: among(rows, 'studyFileId') };
      const readings = await store.list(Measurement, { where, orderBy: { id: 'asc' } });
      const byFile = Map.groupBy(readings, ({ studyFileId }) => studyFileId);
      return ({ studyFileId }) =>
        (byFile.get(studyFileId) ?? []).map(({ name, value, unit, stage }) => ({ name, value, unit, stage }));
    },
    async countFilesReceived(store, rows) {
      const counts = await countsBy(store, StructuredReport, 'studyId', { studyId: among(rows, 'studyId') });
      return ({ studyId }) => counts.get(studyId);
    },
    async countFilesTotal(store, rows) {
      const counts = await countsBy(store, StudyFile, 'studyId', { studyId: among(rows, 'studyId') });
      return ({ studyId }) => counts.get(studyId);
    },
  }),
  derivations(StudyFile, {
    studyFile: fromRow(({ id }) => `/api/files/${id}?download=true`),
    thumbnail: fromRow(({ id, image }) => (image ? `/api/files/${id}/thumbnail` : null)),
  }),
  derivations(Session, { imageWorklistId: fromRow(({ imageWorklist }) => imageWorklist[0]?.hash) }),
]);

/** One field's values, in the order of the rows. */
export async function derive(store: Store, entity: Entity, name: string, rows: Row<Entity>[]): Promise<unknown[]> {
  const derivation = DERIVATIONS.get(entity)?.[name];
  if (!derivation) throw new Error(`Nothing works out ${entity.name}.${name}`);
  const valueOf = await derivation(store, rows);
  return rows.map((row) => valueOf(row) ?? null);
}

/** All of each row's derived fields. */
export async function derivedFields(store: Store, entity: Entity, rows: Row<Entity>[]): Promise<Values[]> {
  const names = Object.keys(entity.derived ?? {});
  const columns = await Promise.all(names.map((name) => derive(store, entity, name, rows)));
  return rows.map((_, row) => Object.fromEntries(names.map((name, column) => [name, columns[column]?.[row]])));
}
