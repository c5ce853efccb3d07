import type { Actor } from '@chordae/domain/access/actor.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { Audit, type AuditEvent } from '@chordae/domain/entities/platform.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { newRow } from './input.ts';
import type { StoredRow, Tables, Values } from './tables.ts';

export interface AuditEntry {
  eventType: AuditEvent;
  eventDetail: string;
  /** The record that the event is about. Its site, study and patient are worked out from it. */
  about?: { entity: Entity; row: { id: string } };
}

export function siteIdOf(entity: Entity, row: Values): string | null {
  return (entity === Site ? row.id : (row.siteId ?? null)) as string | null;
}

export function studyIdOf(entity: Entity, row: Values): string | null {
  return (entity === Study ? row.id : (row.studyId ?? null)) as string | null;
}

function patientKeyOf(entity: Entity, row: Values): unknown {
  if (entity === Patient) return row.id;
  return entity === Study ? row.patientId : undefined;
}

export async function writeAudit(tables: Tables, actor: Actor, entries: AuditEntry[]): Promise<void> {
  if (entries.length === 0) return;
  const rows = entries.map(({ eventType, eventDetail, about }) =>
    newRow(Audit, {
      eventType,
      eventDetail,
      actorName: 'name' in actor ? actor.name.slice(0, 300) : null,
      userId: 'id' in actor && actor.kind !== 'share' ? actor.id : null,
      ...(about && {
        entityName: about.entity.name,
        recordId: about.row.id,
        siteId: siteIdOf(about.entity, about.row),
        studyId: studyIdOf(about.entity, about.row),
        patientId: patientKeyOf(about.entity, about.row) ?? null,
      }),
    }),
  );
  await addPatientKeys(tables, rows);
  await tables.insert(Audit, rows);
}

async function addPatientKeys(tables: Tables, rows: StoredRow[]): Promise<void> {
  const lacking = rows.filter((row) => row.studyId && !row.patientId);
  if (lacking.length === 0) return;
  const ids = [...new Set(lacking.map((row) => row.studyId))];
  const studies = await tables.select(Study, { where: { id: { $in: ids } }, fields: ['patientId'] });
  const patientKeys = new Map<unknown, unknown>(studies.map((study) => [study.id, study.patientId]));
  for (const row of lacking) row.patientId = patientKeys.get(row.studyId) ?? null;
}

/** One entry for each study, or else each row, that holds a patient's data. */
export function exportEntries(entity: Entity, rows: StoredRow[], eventDetail: string): AuditEntry[] {
  if (!entity.patientData) return [];
  const distinct = new Map(rows.map((row) => [studyIdOf(entity, row) ?? row.id, row]));
  return [...distinct.values()].map((row) => ({ eventType: 'EXPORT', eventDetail, about: { entity, row } }));
}

export function describeChange(entity: Entity, before: Values, changes: Values): string {
  const parts = Object.entries(changes).map(([name, value]) => {
    const field = entity.fields[name];
    const [from, to] = [JSON.stringify(before[name]), JSON.stringify(value)];
    return field?.secret || from.length + to.length > 600 ? name : `${name} from ${from} to ${to}`;
  });
  return `${entity.label}: ${parts.join('; ')}`;
}

const VIEW_INTERVAL_MS = 5 * 60_000;

/** Spares the trail an entry for every frame and refresh: one view per user, kind and study in five minutes. */
export class RecentViews {
  #seen = new Set<string>();
  #since = Date.now();

  async record(tables: Tables, actor: Actor, entity: Entity, rows: StoredRow[]): Promise<void> {
    if (!('id' in actor) || !entity.patientData) return;
    if (Date.now() - this.#since > VIEW_INTERVAL_MS) [this.#seen, this.#since] = [new Set(), Date.now()];
    const byKey = new Map(rows.map((row) => [`${actor.id} ${entity.name} ${studyIdOf(entity, row) ?? row.id}`, row]));
    const fresh = [...byKey].filter(([key]) => !this.#seen.has(key));
    const entries = fresh.map(([, row]): AuditEntry => ({
      eventType: 'VIEW',
      eventDetail: entity.label,
      about: { entity, row },
    }));
    await writeAudit(tables, actor, entries);
    // A transaction can still roll its entries back.
    if (!tables.em.isInTransaction()) for (const [key] of fresh) this.#seen.add(key);
  }
}
