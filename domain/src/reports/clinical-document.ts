import { ambulatoryTable } from '../holter/ambulatory-table.ts';
import { formatZScore } from '../measurements/assess.ts';
import { CATALOGUE } from '../measurements/catalogue.ts';
import type { MeasurementValue } from '../measurements/derive.ts';
import { formatValue } from '../measurements/format.ts';
import { roundTo } from '../measurements/rounding.ts';
import { isAdult } from '../measurements/subject.ts';
import { unitLabel } from '../measurements/units.ts';
import { observationsOf, type ReportContent } from './content.ts';
import type { DocumentMeasurement, DocumentTable, ReportDocument } from './document.ts';
import { readerOf, type Reader, type ReportContext } from './reader.ts';
import { elementsOf, type Grid } from './template.ts';
import { reportBody, type ReportBody } from './text.ts';
import { printedIndex } from './wall-motion.ts';

type ClinicalPart = ReportBody &
  Pick<
    ReportDocument,
    | 'title'
    | 'copies'
    | 'measurements'
    | 'tables'
    | 'ambulatory'
    | 'wallMotion'
    | 'schemes'
    | 'templateVersion'
    | 'rulesVersion'
  >;

function measurementRow(
  { key, stage, value, unit, assessment }: MeasurementValue,
  { subject }: Reader,
): DocumentMeasurement {
  const { label, group } = CATALOGUE[key];
  return {
    key,
    label,
    group,
    stage,
    value,
    display: formatValue(key, value, subject),
    unit: unitLabel(unit),
    normalRange: assessment.range ?? null,
    abnormal: assessment.grade !== undefined && assessment.grade !== 'NORMAL',
    ...(assessment.zScore !== undefined && { zScore: formatZScore(assessment.zScore) }),
  };
}

function tableOf({ heading, rowLabel, rows, columns, total }: Grid, { content, lookup }: Reader): DocumentTable | [] {
  const fields = Object.entries(columns);
  const filled = Object.entries(rows).flatMap(([row, label]) => {
    const cells = fields.map(([column, { decimals }]) => {
      const value = content.entries[`${row}.${column}`];
      return value === undefined ? '' : String(roundTo(value, decimals));
    });
    return cells.some(Boolean) ? [[label, ...cells]] : [];
  });
  const sum = total && lookup(total);
  if (filled.length === 0) return [];
  return {
    heading,
    columns: [rowLabel, ...fields.map(([, { label, unit }]) => (unit ? `${label} (${unit})` : label))],
    rows: sum ? [...filled, ['Total', sum]] : filled,
  };
}

/** The guidelines behind the findings that the rules could grade. */
function schemesOf(reader: Reader): string[] {
  const { content, template } = reader;
  const used = [...observationsOf(content)]
    .filter(([id, { value }]) => value !== null && reader.outcome(id).option !== null)
    .map(([id]) => elementsOf(template).get(id)?.scheme);
  return Object.entries(template.rules.schemes).flatMap(([key, name]) => (used.includes(key) ? name : []));
}

/** Everything in a document that comes from refreshed content and the measurements. */
export function clinicalPart(content: ReportContent, context: ReportContext): ClinicalPart {
  const reader = readerOf(content, context);
  const { template, values, subject } = context;
  const grids = Object.values(template.sections).flatMap(({ grid }) => grid ?? []);
  const readings = grids.some(({ fromReadings }) => fromReadings) ? content.ambulatory : undefined;
  const ambulatory = readings && { ...readings, adult: isAdult(subject) };
  return {
    title: template.title,
    ...reportBody(content, template),
    copies: content.ccRecipients,
    measurements: values.map((value) => measurementRow(value, reader)),
    tables: grids.flatMap((grid) =>
      grid.fromReadings && ambulatory ? ambulatoryTable(ambulatory, ambulatory.adult) : tableOf(grid, reader),
    ),
    ambulatory,
    wallMotion: template.stages.flatMap((stage) => {
      const scores = content.rwmaPlotData[stage];
      return scores?.some((score) => score !== '-') ? { stage, scores, index: printedIndex(scores) } : [];
    }),
    schemes: schemesOf(reader),
    templateVersion: template.version,
    rulesVersion: template.rules.version,
  };
}
