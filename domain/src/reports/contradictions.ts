import { CATALOGUE } from '../measurements/catalogue.ts';
import type { MeasurementValue } from '../measurements/derive.ts';
import { formatWithUnit } from '../measurements/format.ts';
import { observationsOf } from './content.ts';
import type { Phrase } from './phrase.ts';
import type { Reader } from './reader.ts';
import { elementsOf, excludes, labelOf, optionOf } from './template.ts';
import { reportData } from './text.ts';

export interface Problem {
  message: string;
  /** Where to put it right: an element's id, or `conclusions`. */
  field: string;
}

function describeValue({ key, value }: MeasurementValue, { subject }: Reader): string {
  return `${CATALOGUE[key].label} ${formatWithUnit(key, value, subject)}`;
}

function evidenceFor(reader: Reader, id: string): string {
  const values = (elementsOf(reader.template).get(id)?.measures ?? []).flatMap((name) => reader.measured(name) ?? []);
  return values.length > 0 ? ` (${values.map((each) => describeValue(each, reader)).join(', ')})` : '';
}

const named = ({ template }: Reader, id: string, value: string | null | undefined): string =>
  `“${optionOf(template, id, value)?.label ?? 'empty'}”`;

/** A value that makes this option untrue of any patient, whatever their age or sex. */
export function unexpectedValue(reader: Reader, id: string, value: string | null): MeasurementValue | undefined {
  const outside = Object.entries(optionOf(reader.template, id, value)?.expects ?? {}).find(
    ([name, { low = -Infinity, high = Infinity }]) => {
      const number = reader.number(name);
      return number !== undefined && (number < low || number > high);
    },
  );
  return outside && reader.measured(outside[0]);
}

/** Such values, where no rule grades them and the report neither quotes them nor finds anything in their section. */
export function passedOver(reader: Reader): Problem[] {
  const { content, template, subject } = reader;
  const observations = observationsOf(content);
  const sectionOf = (id: string): string => id.slice(0, id.indexOf('.'));
  const abnormal = [...observations]
    .filter(([id, { value, edited }]) => edited || (optionOf(template, id, value)?.weight ?? 0) >= 1)
    .map(([id]) => sectionOf(id));
  const suspects = [...elementsOf(template)].flatMap(([id, { options = {} }]) =>
    Object.keys(options).flatMap((option) => {
      const value = unexpectedValue(reader, id, option);
      return value ? { id, value } : [];
    }),
  );
  return [...Map.groupBy(suspects, ({ value }) => value)].flatMap(([value, places]) => {
    const addressed =
      places.some(({ id }) => observations.has(id) || abnormal.includes(sectionOf(id))) ||
      reportData(content, template).includes(formatWithUnit(value.key, value.value, subject));
    const message = `${describeValue(value, reader)} is abnormal, and the report does not mention it.`;
    return addressed ? [] : { field: places[0]?.id ?? 'conclusions', message };
  });
}

function againstTheNumbers(reader: Reader, id: string, value: string | null): string | undefined {
  if (value === null) return undefined;
  const says = `${labelOf(reader.template, id)}: the report says ${named(reader, id, value)}`;
  const unexpected = unexpectedValue(reader, id, value);
  if (unexpected) return `${says} beside ${describeValue(unexpected, reader)}.`;
  const { option } = reader.outcome(id);
  const fits = option === null || option === value || optionOf(reader.template, id, option)?.covers?.includes(value);
  return fits ? undefined : `${says}, but the findings give ${named(reader, id, option)}${evidenceFor(reader, id)}.`;
}

function betweenFindings(reader: Reader): Problem[] {
  const choices = [...observationsOf(reader.content)].map(([id, { value }]): [string, string | null] => [id, value]);
  const describe = ([id, value]: [string, string | null]): string =>
    `${labelOf(reader.template, id)} ${named(reader, id, value)}`;
  return choices.flatMap((first, index) =>
    choices
      .slice(index + 1)
      .filter((second) => excludes(reader.template, first, second))
      .map((second) => ({ field: first[0], message: `${describe(first)} contradicts ${describe(second)}.` })),
  );
}

const QUOTED_EF =
  /\b(?<!RV ?)(?:LV ?)?(?:EF|ejection fraction)\b[^.;\d\n]{0,25}(\d{1,2})(?:\s?(?:[-–]|to)\s?(\d{1,2}))?\s?%/gi;

/** Reads what a person typed for claims that the measurements or the other findings deny. */
function inOwnWords(reader: Reader, field: string, { sentence }: Phrase): Problem[] {
  const { claims, limits } = reader.template.rules;
  const ownSection = (element: string): boolean => !field.startsWith('rv.') || element.startsWith('rv.');
  const messages = claims.flatMap(({ element, means, pattern }) => {
    const words = ownSection(element) && new RegExp(pattern, 'i').exec(sentence)?.[0];
    if (!words) return [];
    const unexpected = unexpectedValue(reader, element, means[0] ?? null);
    if (unexpected) return `“${words}” stands beside ${describeValue(unexpected, reader)}.`;
    const denial = [reader.outcome(element).option, reader.choice(element)].find(
      (value) => value && !means.includes(value),
    );
    if (!denial) return [];
    return `“${words}” contradicts ${labelOf(reader.template, element)} ${named(reader, element, denial)}${evidenceFor(reader, element)}.`;
  });
  const ef = reader.measured('ef');
  const known = [ef, reader.before('ef'), ...reader.values.filter(({ key }) => key.startsWith('ef'))];
  for (const [words, from, to = from] of sentence.matchAll(QUOTED_EF)) {
    const [low, high] = [Number(from) - limits.quotedEfTolerance, Number(to) + limits.quotedEfTolerance];
    if (ef && !known.some((each) => each && each.value >= low && each.value <= high)) {
      messages.push(`“${words}” differs from the measured ${describeValue(ef, reader)}.`);
    }
  }
  return [...new Set(messages)].map((message) => ({ field, message }));
}

export function contradictions(reader: Reader): Problem[] {
  const { content, template } = reader;
  const observations = observationsOf(content);
  const ofFindings = [...observations].flatMap(([field, each]): Problem[] => {
    const message = againstTheNumbers(reader, field, each.value);
    if (message) return [{ field, message }];
    return each.edited ? inOwnWords(reader, field, each) : [];
  });
  const ofConclusions = content.conclusions.flatMap((each): Problem[] => {
    if (!each.edited) return [];
    const now = observations.get(each.id)?.value ?? null;
    if (!each.writtenFor || each.writtenFor === now) return inOwnWords(reader, 'conclusions', each);
    const was = `${labelOf(template, each.id)} was ${named(reader, each.id, each.writtenFor)}`;
    return [
      {
        field: 'conclusions',
        message: `“${each.sentence}” was written when ${was}; it is now ${named(reader, each.id, now)}.`,
      },
    ];
  });
  const ofText = content.plainText ? inOwnWords(reader, 'plainText', content.plainText) : ofConclusions;
  return [...ofFindings, ...betweenFindings(reader), ...ofText];
}
