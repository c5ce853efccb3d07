import { ApiError } from '@chordae/domain/errors.ts';
import Handlebars from 'handlebars';
import { readFileSync } from 'node:fs';
import { isTimeUp, runFor } from '../../adapters/time-limit.ts';
import { alignedTable } from './text-layout.ts';
import type { View } from './view.ts';

const TIME_LIMIT_MS = 2000;
const LONGEST_RESULT = { html: 60_000_000, text: 1_000_000 };
const WIDEST_PADDING = 200;

/** A fault of a site's template, in words for the person who wrote it. */
export class TemplateError extends ApiError {
  constructor(message: string) {
    super(400, 'BAD_TEMPLATE', message, [{ field: 'file', message }]);
  }
}

export function builtIn(name: string): string {
  return readFileSync(new URL(`../../../../templates/documents/${name}`, import.meta.url), 'utf8');
}

/** Keeps each number on one line with its unit. */
function unbroken(text: string): Handlebars.SafeString {
  const parts = text.split(/(\d [a-zA-Z/²]{1,9})/).map((part) => Handlebars.escapeExpression(part));
  return new Handlebars.SafeString(parts.map((part, at) => (at % 2 ? `<nobr>${part}</nobr>` : part)).join(''));
}

const engine = Handlebars.create();
engine.unregisterHelper('log');
engine.registerHelper({
  upper: (text: unknown) => String(text).toUpperCase(),
  left: (text: unknown, width: number) => String(text).padEnd(Math.min(width, WIDEST_PADDING)),
  right: (text: unknown, width: number) => String(text).padStart(Math.min(width, WIDEST_PADDING)),
  alignedTable,
  unbroken,
});

/** Templates hold no code, but loops within loops could still keep the server busy for ever. */
export function withinLimits<Result>(work: () => Result): Result {
  try {
    return runFor(TIME_LIMIT_MS, work);
  } catch (error) {
    const { message } = error as Error;
    if (isTimeUp(error)) throw new TemplateError('The template takes too long to fill in.');
    const field = /^"(.+)" not defined in .* - (\d+):\d+$/.exec(message);
    throw new TemplateError(field ? `Line ${field[2]}: there is no field "${field[1]}" here.` : message);
  }
}

export type Fill = (view: View) => string;

/** Strict filling refuses a field that does not exist; it is for trying a template out. */
export function compile(source: string, format: 'html' | 'text', { strict = false } = {}): Fill {
  return engine.compile(source, { noEscape: format === 'text', knownHelpers: { log: false }, strict });
}

export function fillSiteTemplate(template: Fill, view: View, format: 'html' | 'text'): string {
  const result = withinLimits(() => template(view));
  if (result.length > LONGEST_RESULT[format])
    throw new TemplateError('The template makes a report that is far too long.');
  return result;
}
