import { zonedIso } from '@chordae/domain/dates.ts';
import anyAscii from 'any-ascii';

const ESCAPES: Record<string, string> = { '|': '\\F\\', '^': '\\S\\', '&': '\\T\\', '~': '\\R\\', '\\': '\\E\\' };
const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;

type Text = string | null | undefined;

/** Text as one value of a field: ASCII, on one line, with the delimiters escaped. */
export function escapeText(text: Text): string {
  const oneLine = (text ?? '').split(LINE_BREAK).join(' ');
  // The general table would turn micro into the m of milli, 1½ into 11/2 and 10⁹ into 109.
  const spelt = oneLine
    .replaceAll(/[µμ]/g, 'u')
    .replaceAll('±', '+/-')
    .replaceAll(/(?<=\d)(?=[¼-¾⅐-⅞])/g, ' ')
    .replaceAll(/(?<=\d)(?=[⁻⁰¹²³⁴-⁹])/g, '^');
  return anyAscii(spelt)
    .replaceAll(/[^ -~]/g, ' ')
    .replaceAll(/[|^&~\\]/g, (delimiter) => ESCAPES[delimiter] as string);
}

/** Text that keeps its lines, for a value of type FT. */
export function formattedText(text: string): string {
  return text.split(LINE_BREAK).map(escapeText).join('\\.br\\');
}

function joinTrimmed(parts: string[], separator: string): string {
  return parts.slice(0, parts.findLastIndex(Boolean) + 1).join(separator);
}

export const components = (...parts: Text[]): string => joinTrimmed(parts.map(escapeText), '^');
export const subcomponents = (...parts: Text[]): string => joinTrimmed(parts.map(escapeText), '&');

/** A segment from its already encoded fields, by their numbers in the standard. */
export function segment(name: string, fields: Record<number, string>): string {
  // MSH-1 is the field separator itself.
  const first = name === 'MSH' ? 2 : 1;
  const last = Math.max(...Object.keys(fields).map(Number));
  return joinTrimmed(
    [name, ...Array.from({ length: last - first + 1 }, (_, index) => fields[first + index] ?? '')],
    '|',
  );
}

/** `20260302111500+1000`. */
export function timestamp(instant: string, timeZone: string): string {
  const zoned = zonedIso(instant, timeZone);
  return zoned.slice(0, 19).replaceAll(/\D/g, '') + zoned.slice(-6).replace(':', '');
}
