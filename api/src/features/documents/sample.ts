import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Site } from '@chordae/domain/entities/sites.ts';
import type { ReportTemplate } from '@chordae/domain/entities/templates.ts';
import type { DocumentMeasurement, ReportDocument } from '@chordae/domain/reports/document.ts';
import sample from '../../../../templates/documents/sample-report.json' with { type: 'json' };
import { stationeryOf } from './stationery.ts';

type SampleRow = [label: string, display: string, unit: string, normalRange?: string, abnormal?: boolean];

function measurementsOf(group: string, rows: SampleRow[]): DocumentMeasurement[] {
  return rows.map(([label, display, unit, normalRange = null, abnormal = false]) => {
    return { key: label, label, group, stage: null, value: Number(display), display, unit, normalRange, abnormal };
  });
}

/** A fictional signed echo, on which a site tries its templates. */
export function sampleDocument(changes: Partial<ReportDocument> = {}): ReportDocument {
  const groups = Object.entries(sample.measurements) as [string, SampleRow[]][];
  const measurements = groups.flatMap(([group, rows]) => measurementsOf(group, rows));
  return { ...sample, measurements, ...changes } as ReportDocument;
}

/** The sample as that site would print it. */
export function sampleFor(site: Row<typeof Site>, template: Row<typeof ReportTemplate> | undefined): ReportDocument {
  const { siteName: name, reportHeader: header, streetAddress: address, primaryContactNumber: phone, timeZone } = site;
  return sampleDocument({ site: { name, header, address, phone, timeZone }, stationery: stationeryOf(site, template) });
}
