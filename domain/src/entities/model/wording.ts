import { plural } from '../../counts.ts';
import { formatDate, formatDateTime } from '../../dates.ts';
import type { Entity } from './entity.ts';
import type { Field } from './field.ts';

export const DEFAULT_TIME_ZONE = 'Australia/Brisbane';
/** Ends the title of a deleted record, which has no page. */
export const DELETED_MARK = ' (deleted)';

const SPELLINGS: [RegExp, string][] = [
  [/^A ETitle/, 'AE Title'],
  [/\bE Signature/, 'Signature'],
  [/\b(First|Last)name/, '$1 Name'],
];
const ABBREVIATIONS = /\b(Ahi|Hl7|Api|Arn|Asar|Dicom|Ecg|Html|Ip|Mac|Pdf|Rwma|Scp|Sop|Txt|Uid|Url)\b/g;

/** `primaryContactEmail` as "Primary Contact Email". */
export function inWords(name: string): string {
  const spaced = name.replace(/^hL7/, 'Hl7').replaceAll(/(?<=[a-z\d])(?=[A-Z])|(?<=AE)(?=T)/g, ' ');
  const capitalised = spaced.charAt(0).toUpperCase() + spaced.slice(1);
  const spelt = SPELLINGS.reduce((words, [pattern, spelling]) => words.replace(pattern, spelling), capitalised);
  return spelt.replaceAll(ABBREVIATIONS, (word) => word.toUpperCase());
}

export function fieldLabel(name: string, field: Field): string {
  return field.label ?? inWords(field.target || field.names ? name.replace(/Id$/, '') : name);
}

/** "Site Group", for a heading. */
export function entityHeading({ label }: Entity): string {
  return label.replaceAll(/(?<= )[a-z]/g, (letter) => letter.toUpperCase());
}

/** `siteGroup`, for a name in GraphQL. */
export function camelName({ name }: Entity): string {
  return name.charAt(0).toLowerCase() + name.slice(1, -'Entity'.length);
}

/** `SiteGroups`, as in `saveSiteGroups`. */
export const pluralName = ({ name }: Entity): string => plural(name.slice(0, -'Entity'.length));

export const isShort = (field: Field): boolean =>
  !field.secret && !field.file && field.kind !== 'json' && field.kind !== 'longText';

/** The fields that name one of its rows to a person. */
export function titleFields(entity: Entity): string[] {
  if (entity.title) return entity.title;
  const required = Object.entries(entity.fields).filter(([, field]) => field.required && isShort(field));
  const names = required.map(([name]) => name);
  const ownName = names.find((name) => /^(name|email)$|Name$/.test(name));
  return ownName ? [ownName] : names.slice(0, 3);
}

/** The columns of its list. */
export function listedFields(entity: Entity): string[] {
  const own = Object.entries(entity.fields).filter(([, field]) => isShort(field) && !field.filled);
  const site = entity.siteFrom ? ['siteId'] : [];
  return entity.columns ?? [...own.slice(0, 7 - site.length).map(([name]) => name), ...site, 'created'];
}

/** A value as people read it. */
export function displayValue(field: Field, value: unknown, timeZone: string): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value !== 'string') return JSON.stringify(value);
  if (field.kind === 'date') return formatDate(value);
  if (field.kind === 'instant') return formatDateTime(value, timeZone);
  return field.choices?.[value] ?? value;
}
