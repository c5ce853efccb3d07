import type { Selector } from '@chordae/domain/entities/model/conditions.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { Readable } from 'node:stream';
import type { Call } from '../../platform/route.ts';
import { csvLines } from './csv.ts';
import { shownFields } from './record-schemas.ts';
import { whereOf } from './selector.ts';

/** Streams the selected records as CSV, no faster than the caller reads. */
export function answerExport(
  { store, ctx }: Pick<Call, 'store' | 'ctx'>,
  entity: Entity,
  selector: Selector,
): Readable {
  const columns = shownFields(entity).map(([name]) => name);
  const batches = store.exported(entity, whereOf(store, entity, selector), `${entity.label} list as CSV`);
  async function* lines(): AsyncGenerator<string> {
    yield csvLines([columns], { first: true });
    for await (const rows of batches) yield csvLines(rows.map((row) => columns.map((name) => row[name])));
  }
  ctx.attachment(`export-${entity.name}.csv`);
  return Readable.from(lines(), { highWaterMark: 1 });
}
