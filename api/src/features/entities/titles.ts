import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import type { Field } from '@chordae/domain/entities/model/field.ts';
import { targetOf } from '@chordae/domain/entities/model/relations.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { DEFAULT_TIME_ZONE, DELETED_MARK, displayValue, titleFields } from '@chordae/domain/entities/model/wording.ts';
import type { Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';
import type { Values } from '../../data/tables.ts';

/** By id. A row that the caller may not read has none. */
type Titles = Record<string, string>;

const idsIn = (rows: Values[], name: string): string[] =>
  [...new Set(rows.map((row) => row[name]))].filter((id) => typeof id === 'string');

async function timeZonesOf(store: Store, entity: Entity, rows: Values[]): Promise<Map<unknown, string>> {
  if (!titleFields(entity).some((name) => entity.fields[name]?.kind === 'instant')) return new Map();
  const sites = await store.list(Site, { where: { id: { $in: idsIn(rows, 'siteId') } }, fields: ['timeZone'] });
  return new Map(sites.map(({ id, timeZone }) => [id, timeZone]));
}

/** What to call these rows, and the rows that the given fields of theirs point to. */
export async function titlesOf(
  store: Store,
  entity: Entity,
  rows: Values[],
  fields = Object.keys(entity.fields),
): Promise<Titles> {
  const titles: Titles = {};
  const pointedTo = fields.map(async (name) => {
    const field = entity.fields[name] as Field;
    const [target, ids] = [targetOf(field), idsIn(rows, name)];
    if (!target || ids.length === 0) return;
    const naming = [...titleFields(target), ...('deletedAt' in target.fields ? ['deletedAt'] : [])];
    const reader = field.names ? store.withDeleted() : store;
    const targets = await reader.list(target, { where: { id: { $in: ids } } as Where<Entity>, fields: naming });
    Object.assign(titles, await titlesOf(reader, target, targets, naming));
  });
  const [zones] = await Promise.all([timeZonesOf(store, entity, rows), ...pointedTo]);
  for (const row of rows) {
    const parts = titleFields(entity).map((name) => {
      const field = entity.fields[name] as Field;
      if (field.target) return titles[row[name] as string];
      return displayValue(field, row[name], zones.get(row.siteId) ?? DEFAULT_TIME_ZONE);
    });
    titles[row.id as string] = parts.filter(Boolean).join(' · ') + (row.deletedAt ? DELETED_MARK : '');
  }
  return titles;
}
