import { printedPressure } from '../holter/ambulatory.ts';
import { formatName } from '../names.ts';
import { observationsOf, type ReportContent } from './content.ts';
import type { ReportDocument } from './document.ts';
import { phraseOf, textOf, type Phrase, type Piece } from './phrase.ts';
import { fieldsOf, type Template } from './template.ts';

export type ReportBody = Pick<ReportDocument, 'conclusions' | 'findings' | 'recommendations'>;

const HEADINGS = ['CONCLUSIONS', 'FINDINGS', 'RECOMMENDATIONS'] as const;
const piecesOf = ({ sentence, output }: Phrase): Piece[] => output ?? [sentence];
const said = (phrase: Phrase | undefined): phrase is Phrase => Boolean(phrase?.sentence.trim());

function findingsOf(content: ReportContent, template: Template): { heading: string; pieces: Piece[] }[] {
  const observations = observationsOf(content);
  return Object.entries(template.sections).flatMap(([sectionKey, { label, elements }]) => {
    const pieces = Object.entries(elements).flatMap(([key, { newLine }]) => {
      const observation = observations.get(`${sectionKey}.${key}`);
      return said(observation) ? [newLine ? '\n' : ' ', ...piecesOf(observation)] : [];
    });
    return pieces.length > 0 ? { heading: label, pieces: pieces.slice(1) } : [];
  });
}

/** The structured report as one text, its numbers still live. The plain-text editor starts from it. */
function generatedText(content: ReportContent, template: Template): Phrase {
  const parts: Piece[][] = [
    content.conclusions.filter(said).flatMap((each, index) => [`\n${index + 1}. `, ...piecesOf(each)]),
    findingsOf(content, template).flatMap(({ heading, pieces }) => [`\n${heading}: `, ...pieces]),
    content.recommendations.trim() ? [`\n${content.recommendations.trim()}`] : [],
  ];
  const pieces = parts.flatMap((part, index) => [`${index > 0 ? '\n\n' : ''}${HEADINGS[index]}`, ...part]);
  return phraseOf(pieces, false);
}

/** Keeps every line: what stands under no heading is a finding. */
function parse(text: string, template: Template): ReportBody {
  const parts: Record<(typeof HEADINGS)[number], string[]> = { CONCLUSIONS: [], FINDINGS: [], RECOMMENDATIONS: [] };
  let lines = parts.FINDINGS;
  for (const line of text.split(/\r?\n/).map((each) => each.trim())) {
    const heading = HEADINGS.find((name) => [name, `${name}:`].includes(line.toUpperCase()));
    if (heading) lines = parts[heading];
    else if (line) lines.push(line);
  }
  const labels = Object.values(template.sections).map(({ label }) => label);
  const findings: ReportBody['findings'] = [];
  for (const line of parts.FINDINGS) {
    const heading = labels.find((label) => line.startsWith(`${label}:`));
    const last = findings.at(-1);
    if (last && !heading) last.text += `\n${line}`;
    else findings.push({ heading: heading ?? '', text: line.slice(heading ? heading.length + 1 : 0).trim() });
  }
  return {
    conclusions: parts.CONCLUSIONS.map((line) => line.replace(/^\d{1,2}[.)]\s+/, '')),
    findings,
    recommendations: parts.RECOMMENDATIONS.join('\n') || null,
  };
}

/** The report's own words, as the document prints them. */
export function reportBody(content: ReportContent, template: Template): ReportBody {
  if (content.plainText) return parse(content.plainText.sentence, template);
  return {
    conclusions: content.conclusions.filter(said).map(({ sentence }) => sentence.trim()),
    findings: findingsOf(content, template).map(({ heading, pieces }) => ({ heading, text: textOf(pieces).trim() })),
    recommendations: content.recommendations.trim() || null,
  };
}

/** Everything that a person can change in a report, as text in which a difference can be read. */
export function comparableText(content: ReportContent, template: Template): string {
  const fields = fieldsOf(template);
  const { ambulatory } = content;
  const lines = [
    content.clinicalDetails !== null && `Referral details: ${content.clinicalDetails}`,
    ...Object.entries(content.entries).map(([name, value]) => `${fields.get(name)?.label ?? name}: ${value}`),
    ...Object.entries(content.rwmaPlotData).map(([stage, scores]) => `Wall scores, ${stage}: ${scores.join(' ')}`),
    ambulatory && `Asleep: ${ambulatory.asleepFrom} to ${ambulatory.asleepUntil}`,
    ...(ambulatory?.readings ?? []).map(
      (reading) =>
        `${reading.at.replace('T', ' ')}: ${printedPressure(reading)}${reading.excluded ? ', left out' : ''}`,
    ),
    ...content.ccRecipients.map((doctor) => `Copy to: ${formatName(doctor)} ${doctor.providerNumber ?? ''}`.trim()),
  ];
  return [reportData(content, template), lines.filter(Boolean).join('\n')].join('\n\n').trim();
}

export function reportData(content: ReportContent, template: Template): string {
  return (content.plainText ?? generatedText(content, template)).sentence;
}

/** Takes a person's edit of the whole text. Until the first one, the text follows the structured report. */
export function typeText(content: ReportContent, template: Template, sentence: string): ReportContent {
  return { ...content, plainText: { ...(content.plainText ?? generatedText(content, template)), sentence } };
}
