import { ucumOf } from '@chordae/domain/measurements/units.ts';
import type { DocumentMeasurement } from '@chordae/domain/reports/document.ts';
import { components, escapeText, formattedText } from './hl7-text.ts';

/** An OBX's fields by their numbers. */
type Observation = Record<number, string>;

export const textDisplay = (text: string): Observation => ({
  2: 'FT',
  3: 'TXT^Display format in text^AUSPDI',
  5: formattedText(text),
});

export const pdfDisplay = (pdf: Buffer): Observation => ({
  2: 'ED',
  3: 'PDF^Display format in PDF^AUSPDI',
  5: `^application^pdf^Base64^${pdf.toString('base64')}`,
});

/** The number as the report prints it. A stress stage is part of the code, so that no receiver takes it for rest. */
export function atomicObservation(measurement: DocumentMeasurement): Observation {
  const { key, label, stage, display, unit, normalRange, abnormal } = measurement;
  return {
    2: 'NM',
    3: components(stage ? `${key}.${stage}` : key, stage ? `${label} (${stage})` : label, 'L'),
    5: escapeText(display),
    6: unit ? components(ucumOf(unit), unit, 'UCUM') : '',
    7: escapeText(normalRange),
    8: abnormal ? 'A' : '',
  };
}
