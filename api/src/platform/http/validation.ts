import { isProviderNumber, PROVIDER_NUMBER_PROBLEM } from '@chordae/domain/access/provider-number.ts';
import { PROBLEMS } from '@chordae/domain/entities/model/problems.ts';
import { invalid, type FieldError } from '@chordae/domain/errors.ts';
import { isOneLine, NOT_ONE_LINE } from '@chordae/domain/one-line.ts';
import { FILE_NAME_RULE, isFileNameFormat } from '@chordae/domain/reports/file-name.ts';
import { Ajv, type ErrorObject } from 'ajv';
import addFormats from 'ajv-formats';
import { isIP } from 'node:net';
import { isNetwork } from './networks.ts';

const FORMAT_MESSAGES: Record<string, string> = {
  email: PROBLEMS.email,
  date: 'This field must be a date such as 1970-12-31',
  'date-time': 'This field must be a time with its zone, such as 2027-01-02T03:04:05Z',
  'time-zone': 'This field must be a time zone such as Australia/Brisbane',
  'ae-title': 'An AE title has 1 to 16 plain characters, with no backslash',
  'provider-number': PROVIDER_NUMBER_PROBLEM,
  line: NOT_ONE_LINE,
  host: 'This field must be a host name or an IP address',
  networks: 'This field must list IP addresses or networks, such as 10.0.0.0/8,192.168.1.20',
  proxies: 'This field must be 1, or list IP addresses or networks',
  'file-name': FILE_NAME_RULE,
  clock: 'This field must be a time of day such as 14:30',
};

const TYPE_MESSAGES: Record<string, string> = {
  integer: PROBLEMS.integer,
  number: PROBLEMS.number,
  boolean: 'This field must be true or false',
  string: 'This field must be text',
  array: 'This field must be a list',
  object: 'This field must be an object',
};

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const isDateTime: (text: string) => boolean = addFormats
  .default(new Ajv())
  .compile({ type: 'string', format: 'date-time' });

/** RFC 3339 also allows leap seconds and years that neither a Date nor the database can hold. */
const isInstant = (text: string): boolean => isDateTime(text) && /^[1-9]/.test(new Date(text).toJSON() ?? '');

/** A time without a zone is in UTC. */
export const withZone = (value: unknown): unknown =>
  typeof value === 'string' ? value.replace(/^(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)$/, '$1T$2Z') : value;

/** In a filter, a day alone stands for its start. */
export const filterInstant = (value: unknown): unknown => withZone(String(value).replace(/^[\d-]{10}$/, '$& 00:00:00'));

function createAjv(coerceTypes: false | 'array'): Ajv {
  const ajv = new Ajv({ allErrors: true, verbose: true, strict: false, useDefaults: true, coerceTypes });
  addFormats.default(ajv);
  // Ajv's own compares every pair, even in a list that is far too long.
  ajv.removeKeyword('uniqueItems').addKeyword({
    keyword: 'uniqueItems',
    type: 'array',
    error: { message: 'must not hold a value twice' },
    errors: false,
    validate: (isWanted: boolean, items: unknown[]) => !isWanted || new Set(items).size === items.length,
  });
  ajv.addFormat('date-time', isInstant);
  ajv.addFormat('time-zone', isTimeZone);
  ajv.addFormat('ae-title', /^[ -[\]-~]{1,16}$/);
  ajv.addFormat('provider-number', isProviderNumber);
  ajv.addFormat('line', isOneLine);
  ajv.addFormat('file-name', isFileNameFormat);
  ajv.addFormat('networks', (list: string) => list.split(',').every(isNetwork));
  ajv.addFormat('proxies', (list: string) => list === '1' || list.split(',').every(isNetwork));
  ajv.addFormat('clock', /^([01]\d|2[0-3]):[0-5]\d$/);
  ajv.addFormat('host', (host: string) => isIP(host) !== 0 || /^[a-z\d][a-z\d._-]*$/i.test(host));
  return ajv;
}

const forValues = createAjv(false);
const forQueries = createAjv('array');

function messageOf({ keyword, params, data, message }: ErrorObject): string {
  if (keyword === 'required' || data === null) return PROBLEMS.required;
  if (keyword === 'additionalProperties') return 'There is no such field';
  if (keyword === 'enum') return `This field must be one of ${(params.allowedValues as unknown[]).join(', ')}`;
  if (keyword === 'maxLength') return PROBLEMS.length(params.limit, (data as string).length);
  if (keyword === 'minimum') return `This field must be at least ${params.limit}`;
  if (keyword === 'maximum') return `This field must be at most ${params.limit}`;
  const known =
    keyword === 'format' ? FORMAT_MESSAGES[params.format] : keyword === 'type' && TYPE_MESSAGES[params.type];
  return known || `This field ${message}`;
}

function fieldErrors(errors: ErrorObject[]): FieldError[] {
  const byField = new Map<string, string>();
  for (const error of errors.filter(({ keyword }) => keyword !== 'if')) {
    const member: string | undefined = error.params.missingProperty ?? error.params.additionalProperty;
    const field = [...error.instancePath.split('/').slice(1), ...(member ? [member] : [])].join('.');
    if (!byField.has(field)) byField.set(field, messageOf(error));
  }
  return [...byField].slice(0, 100).map(([field, message]) => ({ field, message }));
}

function check(ajv: Ajv, schema: object, value: unknown): void {
  // Ajv keeps each compiled schema, so this compiles on first use only.
  const validate = ajv.compile(schema);
  if (!validate(value)) throw invalid(fieldErrors(validate.errors ?? []));
}

/** Throws with every invalid field named. Fills in the schema's defaults. */
export function validate(schema: object, value: unknown): void {
  check(forValues, schema, value);
}

/** The same, turning a query string's texts into the schema's types in place. */
export function validateQuery(schema: object, query: object): void {
  const { properties = {} } = schema as { properties?: Record<string, { format?: string }> };
  for (const [name, value] of Object.entries(query)) {
    if (properties[name]?.format === 'date-time') Reflect.set(query, name, filterInstant(value));
  }
  check(forQueries, schema, query);
}
