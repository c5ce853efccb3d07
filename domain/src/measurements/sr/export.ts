import { CATALOGUE, type Group, type MeasurementKey } from '../catalogue.ts';
import type { MeasurementValue } from '../derive.ts';
import type { Stage } from '../readings.ts';
import { UCUM_CODES } from '../units.ts';
import { PRECOORDINATED_RULES } from './precoordinated-rules.ts';
import type { Rule } from './rule.ts';
import { RULES } from './rules.ts';
import { codeFor, MODIFIERS, PRIVATE_SCHEME, STRESS_STAGES, type Code, type Term } from './terms.ts';

/** Attributes by DICOM keyword. */
export type Attributes = Record<string, unknown>;

type Exported = Pick<MeasurementValue, 'key' | 'value' | 'stage'>;

const SHORT_CODE_LENGTH = 16;
const SITES: Record<Exclude<Group, 'General'>, Term> = {
  'Left Ventricle M-Mode': 'lv',
  'Left Ventricle 2D': 'lv',
  'Left Ventricle Volumes / Strain': 'lv',
  'Right Ventricle': 'rv',
  Atria: 'la',
  Aorta: 'aorta',
  'Aortic Valve': 'av',
  'Mitral Valve': 'mv',
  'Pulmonary Veins': 'pulmonaryVeins',
  'Tricuspid Valve': 'tv',
  'Pulmonary Valve': 'pv',
};

function siteOf(key: MeasurementKey): Term | undefined {
  const { group } = CATALOGUE[key];
  if (group === 'Atria' && !key.startsWith('la')) return key.startsWith('ivc') ? 'venaCava' : 'ra';
  return group === 'General' ? undefined : SITES[group];
}

function sequenceOf({ code, meaning }: Code): Attributes[] {
  const divide = code.indexOf(':');
  const value = code.slice(divide + 1);
  const keyword = value.length > SHORT_CODE_LENGTH ? 'LongCodeValue' : 'CodeValue';
  return [{ [keyword]: value, CodingSchemeDesignator: code.slice(0, divide), CodeMeaning: meaning }];
}

function contentItem(RelationshipType: string, ValueType: string, concept: Code, rest: Attributes): Attributes {
  return { RelationshipType, ValueType, ConceptNameCodeSequence: sequenceOf(concept), ...rest };
}

export function containerItem(concept: Code, ContentSequence: Attributes[]): Attributes {
  return contentItem('CONTAINS', 'CONTAINER', concept, { ContinuityOfContent: 'SEPARATE', ContentSequence });
}

export function codeItem(concept: Code, value: Code, relationship: string = 'HAS CONCEPT MOD'): Attributes {
  return contentItem(relationship, 'CODE', concept, { ConceptCodeSequence: sequenceOf(value) });
}

export function numberItem(concept: Code, value: number, unit: string, modifiers: Attributes[] = []): Attributes {
  const measured = {
    // A decimal string has 16 characters, too few to give the value back unchanged.
    NumericValue: Number(value.toPrecision(8)),
    FloatingPointValue: value,
    MeasurementUnitsCodeSequence: sequenceOf({ code: `UCUM:${unit}`, meaning: unit }),
  };
  return contentItem('CONTAINS', 'NUM', concept, {
    MeasuredValueSequence: [measured],
    ...(modifiers.length > 0 && { ContentSequence: modifiers }),
  });
}

/** An index has a code of its own where the standard gives one, and another vendor's private codes are not ours to write. */
function ruleFor(key: MeasurementKey): Rule {
  const rules = CATALOGUE[key].unit.endsWith('/m2') ? [...PRECOORDINATED_RULES, ...RULES] : RULES;
  return rules.find((rule) => rule.key === key && !rule.concepts[0]?.startsWith('99GEMS')) as Rule;
}

function measurementItem({ key, value }: Exported): Attributes {
  const {
    concepts: [code = ''],
    conditions,
  } = ruleFor(key);
  const { label, unit } = CATALOGUE[key];
  const modifiers = MODIFIERS.flatMap((modifier) => {
    const term = conditions[modifier]?.[0];
    return term && term !== siteOf(key) ? [codeItem(codeFor(modifier), codeFor(term))] : [];
  });
  return numberItem({ code, meaning: label }, value, UCUM_CODES[unit], modifiers);
}

function stageItems(stage: Stage): Attributes[] {
  if (stage === null) return [];
  const standard = STRESS_STAGES.find((name) => name === stage);
  const code = standard ? codeFor(standard) : { code: `${PRIVATE_SCHEME}:stage`, meaning: stage };
  return [codeItem(codeFor('stage'), code, 'HAS ACQ CONTEXT')];
}

function findingsOf(site: Term | undefined, values: Exported[]): Attributes {
  const groups = [...Map.groupBy(values, ({ stage }) => stage)].map(([stage, staged]) =>
    containerItem({ code: 'DCM:125007', meaning: 'Measurement Group' }, [
      ...stageItems(stage),
      ...staged.map(measurementItem),
    ]),
  );
  const siteItems = site ? [codeItem(codeFor('site'), codeFor(site))] : [];
  return containerItem({ code: 'LN:59776-5', meaning: 'Findings' }, [...siteItems, ...groups]);
}

/** The content tree of an Echocardiography Procedure Report (TID 5200) with one item for each value. */
export function reportContent(values: Exported[]): Attributes {
  const describesPatient = ({ key, stage }: Exported): boolean => stage === null && !siteOf(key);
  const characteristics = values.filter(describesPatient).map(measurementItem);
  const bySite = Map.groupBy(
    values.filter((value) => !describesPatient(value)),
    ({ key }) => siteOf(key),
  );
  const { RelationshipType: _none, ...root } = containerItem(
    { code: 'DCM:125200', meaning: 'Adult Echocardiography Procedure Report' },
    [
      ...(characteristics.length > 0
        ? [containerItem({ code: 'DCM:121118', meaning: 'Patient Characteristics' }, characteristics)]
        : []),
      ...[...bySite].map(([site, found]) => findingsOf(site, found)),
    ],
  );
  return { ...root, ContentTemplateSequence: [{ MappingResource: 'DCMR', TemplateIdentifier: '5200' }] };
}
