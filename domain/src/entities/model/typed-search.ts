import { instantAt } from '../../dates.ts';
import type { Comparison, Condition } from './conditions.ts';
import type { Entity } from './entity.ts';
import type { Field } from './field.ts';
import { relationsOf } from './relations.ts';
import { listedFields, titleFields } from './wording.ts';

export const MOST_SEARCH_WORDS = 8;

const ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** The start of a UID, or enough of a hash or an id. A large entity's hidden codes are compared with nothing else. */
const CODE = /^(\d\.[\d.]+|[\da-f-]{12,})$/i;
const INT32 = 2 ** 31;

function realDate(year = '', month = '', day = ''): string | undefined {
  const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  const isReal = /^(?!0000)\d{4}-/.test(date) && new Date(date).toJSON()?.startsWith(date);
  return isReal ? date : undefined;
}

/** Year first, or day first; month first only where the day cannot be. */
function typedDate(word: string): string | undefined {
  const [, a, b, c] = /^(\d{1,4})[/.-](\d{1,2})[/.-](\d{1,4})$/.exec(word) ?? [];
  return realDate(a, b, c) ?? realDate(c, b, a) ?? realDate(c, a, b);
}

/** A search condition may also name a span, which no single comparison does. */
export type SearchCondition = Condition | { path: string; from: string; before: string };

const isBy =
  (comparison: Comparison) =>
  (condition: SearchCondition): boolean =>
    'comparison' in condition && condition.comparison === comparison;

function conditionsOn(path: string, field: Field, word: string, timeZone: string, isShown: boolean): SearchCondition[] {
  const equals = (value: unknown, isValid: unknown): Condition[] => (isValid ? [{ path, value }] : []);
  if (field.secret || field.file) return [];
  if (field.kind === 'reference' || field.names || path === 'id') return equals(word.toLowerCase(), ID.test(word));
  const date = typedDate(word);
  switch (field.kind) {
    case 'text':
    case 'longText': {
      const spellings = field.exact ? new Set([word, word.toUpperCase(), word.toLowerCase()]) : [word];
      // Reading through every report and every UID would cost a search most of its time.
      if (field.kind === 'longText' && !isShown) return [];
      const comparison = field.exact && !isShown ? 'startsWith' : 'contains';
      return [...spellings].map((value) => ({ path, comparison, value }));
    }
    case 'integer':
      return equals(Number(word), /^-?\d+$/.test(word) && Number(word) >= -INT32 && Number(word) < INT32);
    case 'number':
      return equals(Number(word), /^-?\d+(\.\d+)?$/.test(word));
    case 'boolean':
      return equals(/^true$/i.test(word), /^(true|false)$/i.test(word));
    case 'date':
      return equals(date, date);
    case 'instant':
      if (!date) return [];
      return [{ path, from: instantAt(date, '00:00', timeZone), before: instantAt(date, '00:00', timeZone, 1) }];
    case 'choice': {
      // From a word's start, so that "male" does not find "Female".
      const fitting = Object.entries(field.choices ?? {}).filter(([, label]) =>
        ` ${label.toLowerCase()}`.includes(` ${word.toLowerCase()}`),
      );
      return fitting.length > 0 ? [{ path, comparison: 'in', value: fitting.map(([key]) => key) }] : [];
    }
    case 'json':
      return [];
  }
}

/** The entity's own fields in which a word is found anywhere. */
export function searchedTexts(entity: Entity): string[] {
  const shown = listedFields(entity);
  return Object.entries(entity.fields)
    .filter(([name, field]) => conditionsOn(name, field, 'word', 'UTC', shown.includes(name)).some(isBy('contains')))
    .map(([name]) => name);
}

/** The text fields that name the rows which these fields point to, by their paths. */
function namesBehind(entity: Entity, fields: string[]): [string, Field][] {
  const leading = [...relationsOf(entity).values()].filter(({ many, field }) => !many && fields.includes(field));
  return leading.flatMap(({ name, target }) => {
    const titles = titleFields(target);
    const own = Object.entries(target.fields).filter(([key, { kind }]) => titles.includes(key) && kind === 'text');
    return [...own, ...namesBehind(target, titles)].map(([path, field]): [string, Field] => [`${name}.${path}`, field]);
  });
}

export const searchWords = (search: string): string[] => search.match(/[^\s,·]+/g) ?? [];

/** One group for each word: the fields in which that word, read as the field's own type, could be found. */
export function searchConditions(entity: Entity, search: string, timeZone: string): SearchCondition[][] {
  const owners = Object.keys(entity.fields).filter((name) => {
    const field = entity.fields[name];
    return (field?.required && name !== 'siteId') || titleFields(entity).includes(name) || name === 'patientId';
  });
  const fields = [...Object.entries(entity.fields), ...namesBehind(entity, owners)];
  const isShown = (path: string): boolean => path.includes('.') || listedFields(entity).includes(path);
  return searchWords(search).map((word) => {
    const group = fields.flatMap(([path, field]) => conditionsOn(path, field, word, timeZone, isShown(path)));
    return entity.large && !CODE.test(word) ? group.filter((one) => !isBy('startsWith')(one)) : group;
  });
}
