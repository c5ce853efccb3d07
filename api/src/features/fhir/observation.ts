import { PRECOORDINATED_RULES } from '@chordae/domain/measurements/sr/precoordinated-rules.ts';
import { ucumOf } from '@chordae/domain/measurements/units.ts';
import type { DocumentMeasurement } from '@chordae/domain/reports/document.ts';
import type { Coding, Observation } from '@medplum/fhirtypes';

type Shared = Pick<Observation, 'status' | 'subject' | 'effectiveDateTime' | 'issued'>;

const ABNORMAL = { system: 'http://terminology.hl7.org/CodeSystem/v3-ObservationInterpretation', code: 'A' };

/** Only a code that says everything by itself, and never for a value under stress, which would be taken for rest. */
function loincOf({ key, stage }: DocumentMeasurement): Coding[] {
  const rule = PRECOORDINATED_RULES.find((each) => each.key === key && Object.keys(each.conditions).length === 0);
  const [scheme, code] = rule?.concepts[0]?.split(':') ?? [];
  return !stage && scheme === 'LN' ? [{ system: 'http://loinc.org', code }] : [];
}

/** The number as the report prints it. */
export function observationOf(measurement: DocumentMeasurement, id: string, shared: Shared): Observation {
  const { key, label, stage, display, unit, normalRange, abnormal, zScore } = measurement;
  const text = stage ? `${label} (${stage})` : label;
  const code = stage ? `${key}.${stage.trim().replaceAll(/\s+/g, ' ')}` : key;
  return {
    resourceType: 'Observation',
    id,
    ...shared,
    code: { coding: [...loincOf(measurement), { system: 'urn:chordae:measurement', code, display: text }], text },
    valueQuantity: {
      // The report prints a typographic minus, which is no number.
      value: Number(display.replace('−', '-')),
      unit: unit || undefined,
      system: 'http://unitsofmeasure.org',
      code: ucumOf(unit),
    },
    interpretation: abnormal ? [{ coding: [ABNORMAL] }] : undefined,
    note: zScore ? [{ text: `Z-score ${zScore}` }] : undefined,
    referenceRange: normalRange ? [{ text: normalRange }] : undefined,
  };
}
