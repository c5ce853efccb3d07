import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { isNullable, type Field } from '@chordae/domain/entities/model/field.ts';
import { relationsOf, type Relation } from '@chordae/domain/entities/model/relations.ts';
import { LARGEST_UPLOAD_BYTES } from '@chordae/domain/entities/templates.ts';
import { ApiError, invalidField, tooLarge } from '@chordae/domain/errors.ts';
import { sum } from 'es-toolkit/math';
import type { Where } from '../../data/query.ts';
import type { StoredRow, Values } from '../../data/tables.ts';
import { MOST_RECORDS, tooManyRecords } from '../entities/record-schemas.ts';
import {
  callRoute,
  createRecord,
  deleteRecord,
  pathOf,
  updateRecord,
  writeEach,
  type Writer,
} from '../entities/writes.ts';

const MOST_NESTING = 4;

/** Of a field that holds several files. */
interface FileChanges {
  add?: File[] | null;
  remove?: string[] | null;
}

function countRecords(entity: Entity, inputs: Values[], depth = 1): number {
  if (depth > MOST_NESTING) throw new ApiError(400, 'TOO_DEEP', `Saved records nest at most ${MOST_NESTING} deep.`);
  const nested = inputs.flatMap((input) =>
    listsIn(entity, input).map(([{ target }, list]) => countRecords(target, list, depth + 1)),
  );
  return inputs.length + sum(nested);
}

export function refuseOversized(entity: Entity, inputs: Values[]): void {
  if (countRecords(entity, inputs) > MOST_RECORDS) throw tooManyRecords();
}

function listsIn(entity: Entity, input: Values): [Relation, Values[]][] {
  const given = [...relationsOf(entity).values()].filter(({ name }) => input[name]);
  return given.map((relation) => [relation, input[relation.name] as Values[]]);
}

async function saveFiles(writer: Writer, entity: Entity, id: string, name: string, given: unknown): Promise<void> {
  const path = `${pathOf(entity)}/:id/${name}`;
  const many = entity.fields[name]?.file?.many;
  if (!many && given === null) await callRoute(writer, 'DELETE', path, { id });
  const { add, remove }: FileChanges = many ? (given ?? {}) : { add: given ? [given as File] : [] };
  for (const hash of remove ?? []) await callRoute(writer, 'DELETE', path, { id, query: { hash } });
  for (const file of add ?? []) {
    try {
      if (file.size > LARGEST_UPLOAD_BYTES) {
        throw tooLarge(LARGEST_UPLOAD_BYTES);
      }
      const upload = async (): Promise<Buffer> => Buffer.from(await file.arrayBuffer());
      await callRoute(writer, 'PUT', path, { id, query: { fileName: file.name }, upload });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const message = `${file.name}: ${error.message}`;
      throw new ApiError(error.status, error.code, message, [{ field: name, message }]);
    }
  }
}

/** The owner's other rows leave the list: they point to nothing where they can, and are otherwise deleted. */
async function dropOthers(writer: Writer, { target, field }: Relation, ownerId: string, kept: string[]): Promise<void> {
  const selector = { conditions: [[{ path: field, value: ownerId }]], excludedIds: kept };
  await writeEach(writer, target, selector, (inside, id) =>
    isNullable(target.fields[field] as Field)
      ? updateRecord(inside, target, id, { [field]: null })
      : deleteRecord(inside, target, id),
  );
}

/** Creates a record, or changes the one whose id is given, with its files and the records in its lists. */
export async function saveRecord(
  writer: Writer,
  entity: Entity,
  { id, ...input }: Values,
  merged: string[] = [],
): Promise<StoredRow> {
  const isFile = (name: string): boolean => Boolean(entity.fields[name]?.file);
  const values = Object.fromEntries(Object.entries(input).filter(([name]) => entity.fields[name] && !isFile(name)));
  const saved = id ? { id: id as string } : await createRecord(writer, entity, values);
  if (id && Object.keys(values).length > 0) await updateRecord(writer, entity, saved.id, values);
  else if (id) await writer.store.get(entity, saved.id);
  for (const name of Object.keys(input).filter(isFile)) await saveFiles(writer, entity, saved.id, name, input[name]);
  for (const [relation, list] of listsIn(entity, input)) {
    const { name, target, field } = relation;
    const kept = list.flatMap((member) => (member.id ? [member.id as string] : []));
    const pointing = new Set(
      await writer.store.ids(target, { where: { id: { $in: kept }, [field]: saved.id } as Where<Entity> }),
    );
    if (merged.includes(name)) await dropOthers(writer, relation, saved.id, kept);
    for (const member of list)
      await saveRecord(writer, target, pointing.has(member.id as string) ? member : { ...member, [field]: saved.id });
  }
  return saved;
}

export function refuseUnknownLists(entity: Entity, names: string[]): void {
  const unknown = names.find((name) => !relationsOf(entity).has(name));
  if (unknown) throw invalidField('mergeReferences', `There is no relation ${unknown}`);
}
