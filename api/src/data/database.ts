import { ENTITIES } from '@chordae/domain/entities/all.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { isNullable, type Field } from '@chordae/domain/entities/model/field.ts';
import { isShort, listedFields } from '@chordae/domain/entities/model/wording.ts';
import { EntitySchema, MikroORM, type Options } from '@mikro-orm/mariadb';
import { Migrator } from '@mikro-orm/migrations';
import { join } from 'node:path';
import { databaseAddress } from './address.ts';
import { columnOf } from './columns.ts';
import { searchKeyColumn } from './search-key.ts';

export const MIGRATIONS_FOLDER = join(import.meta.dirname, '../migrations');

const schemas = new Map(ENTITIES.filter(({ view }) => !view).map((entity) => [entity.name, buildSchema(entity)]));

function sortIndexes(entity: Entity): string[][] {
  const leading = [...(entity.indexes ?? []), ...uniqueKeys(entity).map(({ fields }) => fields)].map(
    ([first]) => first,
  );
  // Ids are issued in order, and stand in for `created`.
  const sorted = listedFields(entity).filter((name) => {
    const field = entity.fields[name] as Field;
    return name !== 'created' && isShort(field) && !field.target;
  });
  return entity.large ? sorted.filter((name) => !leading.includes(name)).map((name) => [name]) : [];
}

function buildSchema(entity: Entity): EntitySchema {
  const properties = Object.entries(entity.fields).map(([name, field]) => [
    name,
    {
      ...columnOf(field),
      ...(field.target && { entity: () => schemas.get(field.target as string) }),
      fieldName: name,
      primary: name === 'id',
      nullable: isNullable(field),
    },
  ]);
  return new EntitySchema({
    name: entity.name,
    tableName: entity.table,
    properties: { ...Object.fromEntries(properties), ...(entity.large && { searchKey: searchKeyColumn(entity) }) },
    indexes: [...(entity.indexes ?? []), ...sortIndexes(entity)].map((fields) => ({ properties: fields })),
    uniques: uniqueKeys(entity).map(({ name, fields }) => ({ name, properties: fields })),
  });
}

export function uniqueKeys(entity: Entity): { name: string; fields: string[] }[] {
  const single = Object.keys(entity.fields).filter((name) => entity.fields[name]?.unique);
  return [...single.map((name) => [name]), ...(entity.uniques ?? [])].map((fields) => ({
    name: `one_${fields.join('_')}`.slice(0, 64),
    fields,
  }));
}

export async function connect(databaseUrl: string): Promise<MikroORM> {
  const { host, port, user, password, database: dbName, ...transport } = databaseAddress(databaseUrl);
  const options: Options = {
    entities: [...schemas.values()],
    dbName,
    host,
    port,
    user,
    password,
    driverOptions: { ...transport, dateStrings: true },
    charset: 'utf8mb4',
    collate: 'utf8mb4_unicode_ci',
    pool: { max: 20 },
    extensions: [Migrator],
    migrations: { path: MIGRATIONS_FOLDER, pathTs: MIGRATIONS_FOLDER, snapshot: false, silent: true },
  };
  const orm = await MikroORM.init(options);
  await orm.schema.ensureDatabase();
  return orm;
}
