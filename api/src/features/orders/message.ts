import { parseClockTime, toInstant } from '@chordae/domain/arrivals/dicom-time.ts';
import { Hl7Message, type Hl7Segment } from '@medplum/core';

/** Why a message is not taken, in words for its sender. AR says that it never can be; AE, that its content is at fault. */
export class Refusal extends Error {
  readonly code: 'AE' | 'AR';

  constructor(message: string, code: 'AE' | 'AR' = 'AE') {
    super(message);
    this.code = code;
  }
}

const CHARACTER_SETS: Record<string, string> = { '8859/1': 'latin1', '8859/15': 'iso-8859-15' };

/** Each takes a few hundred bytes once it is parsed. */
const MOST_PARTS = 100_000;

function parse(text: string): Hl7Message {
  const [, ...delimiters] = /MSH(.)(.)(.)/.exec(text) ?? [];
  if ([...delimiters, '\r', '\n'].some((mark) => text.split(mark, MOST_PARTS + 1).length > MOST_PARTS))
    throw new Refusal(`The message has more than ${MOST_PARTS} segments, fields, components or repeats.`, 'AR');
  const lines = text
    .replace(/^(\xEF\xBB\xBF|\uFEFF)/, '')
    .split(/[\r\n]+/)
    .filter((line) => line.trim());
  if (!/^MSH[^\w\s]{5}/.test(lines[0] ?? ''))
    throw new Refusal('The message does not begin with an MSH segment.', 'AR');
  return Hl7Message.parse(lines.join('\r'));
}

/** Enough to address an answer, whatever the character set. */
export const readHeader = (bytes: Buffer): Hl7Message => parse(bytes.toString('latin1'));

export function readMessage(bytes: Buffer, header: Hl7Message): Hl7Message {
  const decoder = new TextDecoder(CHARACTER_SETS[valueOf(header.header, 18)] ?? 'utf-8', { fatal: true });
  try {
    return parse(decoder.decode(bytes));
  } catch {
    throw new Refusal('The text is not UTF-8. Name its character set in MSH-18, such as 8859/1.');
  }
}

export const repeatsOf = (segment: Hl7Segment | undefined, field: number): number[] => [
  ...(segment?.getField(field)?.components.keys() ?? []),
];

/** One value as plain text: empty where it is absent, or is HL7's explicit null. */
export function valueOf(segment: Hl7Segment | undefined, field: number, component = 1, repeat = 0): string {
  if (!segment) return '';
  const { fieldSeparator, componentSeparator, subcomponentSeparator, repetitionSeparator, escapeCharacter } =
    segment.context;
  const [encoded = ''] = (segment.getField(field)?.components[repeat]?.[component - 1] ?? '').split(
    subcomponentSeparator,
  );
  const meanings: Record<string, string> = {
    F: fieldSeparator,
    S: componentSeparator,
    T: subcomponentSeparator,
    R: repetitionSeparator,
    E: escapeCharacter,
    '.br': '\n',
  };
  const parts = encoded.split(escapeCharacter);
  const unescape = (code: string): string =>
    /^X[\dA-F]+$/i.test(code) ? Buffer.from(code.slice(1), 'hex').toString('latin1') : (meanings[code] ?? '');
  // An escape character without its partner is an ordinary one.
  const text = parts.length % 2 === 0 ? encoded : parts.map((part, at) => (at % 2 ? unescape(part) : part)).join('');
  return text === '""' ? '' : text.trim();
}

/** A time without an offset is the site's. */
export function instantOf(value: string, timeZone: string, place: string): string {
  const [, date = null, time = null, offset = null] =
    /^(\d{8})((?:[01]\d|2[0-3])(?:[0-5]\d){0,2})?(?:\.\d+)?([+-]\d{4})?$/.exec(value) ?? [];
  const clock = parseClockTime(date, time, offset);
  if (!clock) throw new Refusal(`${place} is not a date and time.`);
  return toInstant(clock, timeZone);
}
