import { holterChecks } from '../holter/checks.ts';
import { CATALOGUE } from '../measurements/catalogue.ts';
import { observationsOf, type ReportContent } from './content.ts';
import { contradictions, passedOver, type Problem } from './contradictions.ts';
import { blanksIn } from './phrase.ts';
import { readerOf, type Reader, type ReportContext } from './reader.ts';
import { calciumDoubts } from './rules/ct.ts';
import { cartScoreDoubts } from './rules/wall-motion.ts';
import { elementsOf, fieldsOf, labelOf, optionOf } from './template.ts';
import { reportBody } from './text.ts';

export interface Checks {
  /** These stop a signature. */
  blocking: Problem[];
  /** The signer may acknowledge these. */
  warnings: Problem[];
}

function unfilled({ content, template }: Reader): Problem[] {
  const findings = [...observationsOf(content)].filter(([id]) => elementsOf(template).has(id));
  const texts: [field: string, place: string, text: string][] = content.plainText
    ? [['plainText', 'The report', content.plainText.sentence]]
    : [
        ...findings.map(([id, { sentence }]): [string, string, string] => [id, labelOf(template, id), sentence]),
        ...content.conclusions.map(({ sentence }, index): [string, string, string] => [
          'conclusions',
          `Conclusion ${index + 1}`,
          sentence,
        ]),
        ['recommendations', 'Recommendations', content.recommendations],
      ];
  return texts.flatMap(([field, place, text]) => {
    const blanks = [...new Set(blanksIn(text))];
    return blanks.length > 0 ? { field, message: `${place}: ${blanks.join(', ')} is not filled in.` } : [];
  });
}

function missingParts({ content, template }: Reader): Checks {
  const body = reportBody(content, template);
  if (content.plainText) {
    const empty = body.conclusions.length + body.findings.length === 0;
    return { blocking: empty ? [{ field: 'plainText', message: 'The report is empty.' }] : [], warnings: [] };
  }
  const observations = observationsOf(content);
  const required = template.required
    .filter((id) => !observations.get(id)?.sentence.trim())
    .map((field) => ({ field, message: `${labelOf(template, field)} is empty.` }));
  const none =
    body.conclusions.length === 0 ? [{ field: 'conclusions', message: 'The report has no conclusion.' }] : [];
  // A doctor who gives the result in a conclusion of their own is asked about the empty element, not stopped by it.
  const inOwnWords = content.conclusions.some((each) => each.writtenFor === undefined && each.sentence.trim());
  return inOwnWords ? { blocking: [], warnings: required } : { blocking: [...required, ...none], warnings: [] };
}

function impossibleEntries({ content, template }: Reader): Problem[] {
  return [...fieldsOf(template)].flatMap(([name, { label, min, max, unit }]) => {
    const value = content.entries[name];
    if (value === undefined || (value >= min && value <= max)) return [];
    return { field: name, message: `${label} must be from ${min} to ${max} ${unit}`.trim() + '.' };
  });
}

function doubts(reader: Reader): Problem[] {
  const { content, template } = reader;
  const observations = observationsOf(content);
  const ofFindings = [...observations].flatMap(([field, { value, sentence, drafted }]): Problem | [] => {
    if (!elementsOf(template).has(field)) {
      return sentence.trim()
        ? { field: 'conclusions', message: `“${sentence}” belongs to another type of study and will not be printed.` }
        : [];
    }
    const flagged = drafted && optionOf(template, field, value)?.ungraded;
    return flagged
      ? { field, message: `${labelOf(template, field)}: the values are discordant and have not been graded.` }
      : [];
  });
  const leftOut = [...elementsOf(template).keys()].flatMap((field): Problem | [] => {
    const option = optionOf(template, field, reader.outcome(field).option);
    const unsaid =
      (option?.weight ?? 0) >= 2 && !observations.get(field)?.sentence.trim() && !template.required.includes(field);
    return unsaid
      ? {
          field,
          message: `${labelOf(template, field)}: the findings give “${option?.label}”, which the report leaves out.`,
        }
      : [];
  });
  const withheld = reader.withheld.map(({ key, problem }) => ({
    field: 'measurements',
    message: `${CATALOGUE[key].label} is left out because its measurements disagree. ${problem}`,
  }));
  return [
    ...ofFindings,
    ...leftOut,
    ...passedOver(reader),
    ...withheld,
    ...calciumDoubts(reader),
    ...cartScoreDoubts(reader),
  ];
}

/** What stands between refreshed content and a signature. */
export function checkReport(content: ReportContent, context: ReportContext): Checks {
  const reader = readerOf(content, context);
  const missing = missingParts(reader);
  const holter = holterChecks(reader);
  return {
    blocking: [...unfilled(reader), ...missing.blocking, ...impossibleEntries(reader), ...holter.blocking],
    warnings: [...holter.warnings, ...contradictions(reader), ...missing.warnings, ...doubts(reader)],
  };
}
