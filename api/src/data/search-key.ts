// A large table keeps the texts that a search reads in one indexed column, as collation weights: without case or
// accents, and comparable as bytes. Reading through that index is many times quicker than a LIKE on each field.
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { searchedTexts } from '@chordae/domain/entities/model/typed-search.ts';
import { escape } from 'mysql2';
import { Sql } from './sql.ts';

/** An index holds 3,072 bytes. */
const KEY_BYTES = 3000;

// Written as MariaDB reads it back, or the schema would seem to differ from the declarations.
const weights = (text: string): string => `weight_string(${text} collate utf8mb4_unicode_ci,0,0,1)`;

export function searchKeyColumn(entity: Entity): object {
  const texts = searchedTexts(entity).map((name) => `\`${name}\``);
  return {
    type: 'blob',
    columnType: `varbinary(${KEY_BYTES})`,
    fieldName: 'searchKey',
    generated: `(left(${weights(`concat_ws(' ',${texts.join(',')})`)},${KEY_BYTES})) stored`,
    index: true,
  };
}

/** True of every row with the word in one of its searched texts, and of few others. A key that was cut short passes. */
export function mayHold(word: string): object {
  const sought = weights(`convert(${escape(word)} using utf8mb4)`);
  return new Sql(`(instr(searchKey, ${sought}) or length(searchKey) = ${KEY_BYTES})`);
}
