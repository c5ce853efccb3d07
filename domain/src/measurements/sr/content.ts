import { itemsOf, numberOf, textOf, type DicomDataset } from '../../images/dataset.ts';
import type { Keyword } from '../../images/tags.ts';
import { normaliseStage, type Stage } from '../readings.ts';
import { MODIFIERS, STRESS_STAGES, termOf, type Code, type Modifier, type Term } from './terms.ts';

/** One number or wall finding of a structured report, with everything that it inherits. */
export interface CartItem {
  concept: Code;
  /** What a post-coordinated item measures, where its own code is the vendor's. */
  property?: string;
  modifiers: Partial<Record<Modifier, Code>>;
  stage: Stage;
  /** Null where the report gives no number. */
  value: number | null;
  unit: string;
  /** The cart chose it among its repeats, or it is their mean. */
  preferred?: 'SELECTED' | 'MEAN';
  /** Of a wall segment (TID 5204), which is then the concept. */
  wall?: { motion: Code; morphology?: Code };
}

export class UnreadableReport extends Error {}

export const MAX_ITEMS = 5000;
const MAX_TEXT = 64;
const FETAL_REPORT = 'DCM:125196';
const LEGACY_SNOMED = /^(SNM3|99SDM)$/;

function codeOf(item: DicomDataset, sequence: Keyword): Code | undefined {
  const [entry] = itemsOf(item, sequence);
  const value = entry && (textOf(entry, 'CodeValue') ?? textOf(entry, 'LongCodeValue'));
  if (!entry || !value) return undefined;
  const scheme = (textOf(entry, 'CodingSchemeDesignator') ?? '').replace(LEGACY_SNOMED, 'SRT');
  const meaning = textOf(entry, 'CodeMeaning') ?? value;
  return { code: `${scheme}:${value}`.slice(0, 2 * MAX_TEXT), meaning: meaning.slice(0, 2 * MAX_TEXT) };
}

/** What an item's own coded and text children say about it. */
function statementsOf(item: DicomDataset): Map<Term | undefined, Code> {
  const statements = new Map<Term | undefined, Code>();
  for (const child of itemsOf(item, 'ContentSequence')) {
    const text = textOf(child, 'TextValue')?.slice(0, MAX_TEXT);
    const value = text ? { code: `TEXT:${text}`, meaning: text } : codeOf(child, 'ConceptCodeSequence');
    if (value) statements.set(termOf(codeOf(child, 'ConceptNameCodeSequence')?.code), value);
  }
  return statements;
}

function stageOf({ code, meaning }: Code): Stage {
  const term = termOf(code);
  if (term === 'rest') return null;
  return STRESS_STAGES.find((stage) => stage === term) ?? normaliseStage(meaning)?.slice(0, MAX_TEXT).trim() ?? null;
}

function quantityOf(item: DicomDataset): Pick<CartItem, 'value' | 'unit'> {
  const [measured = {}] = itemsOf(item, 'MeasuredValueSequence');
  const value = numberOf(measured, 'FloatingPointValue') ?? numberOf(measured, 'NumericValue');
  const [units = {}] = itemsOf(measured, 'MeasurementUnitsCodeSequence');
  const unit = textOf(units, 'CodeValue') ?? textOf(units, 'LongCodeValue') ?? '';
  return { value: Number.isFinite(value) ? value : null, unit: unit.slice(0, 2 * MAX_TEXT) };
}

/** Lists the numbers of a report in TID 5200, 5220 or 5300. The three differ in their containers and codes alone. */
export function readCartItems(report: DicomDataset): CartItem[] {
  if (codeOf(report, 'ConceptNameCodeSequence')?.code === FETAL_REPORT) {
    throw new UnreadableReport("It is a fetal report, and its values are not the patient's own.");
  }
  const items: CartItem[] = [];

  function add(item: CartItem): void {
    if (items.length === MAX_ITEMS) throw new UnreadableReport(`It has more than ${MAX_ITEMS} measurements.`);
    items.push(item);
  }

  function visit(node: DicomDataset, inherited: Pick<CartItem, 'modifiers' | 'stage'>): void {
    const statements = statementsOf(node);
    const modifiers = { ...inherited.modifiers };
    for (const modifier of MODIFIERS) {
      const value = statements.get(modifier);
      if (value) modifiers[modifier] = value;
    }
    const staged = statements.get('stage');
    const context = { modifiers, stage: staged ? stageOf(staged) : inherited.stage };

    if (textOf(node, 'ValueType') !== 'NUM') {
      const [segment, motion] = [codeOf(node, 'ConceptCodeSequence'), statements.get('wallMotion')];
      const wall = segment && motion && { motion, morphology: statements.get('morphology') };
      if (wall) add({ concept: segment, ...context, value: null, unit: '', wall });
      for (const child of itemsOf(node, 'ContentSequence')) {
        // A score only repeats the motion, on a scale of the cart's choosing.
        const isScore = wall && termOf(codeOf(child, 'ConceptNameCodeSequence')?.code) === 'score';
        if (!isScore) visit(child, context);
      }
      return;
    }
    const isMean = termOf(statements.get('derivation')?.code) === 'mean';
    add({
      concept: codeOf(node, 'ConceptNameCodeSequence') ?? { code: ':', meaning: 'Unnamed' },
      property: statements.get('property')?.code,
      ...context,
      ...quantityOf(node),
      preferred: statements.has('selection') ? 'SELECTED' : isMean ? 'MEAN' : undefined,
    });
  }

  visit(report, { modifiers: {}, stage: null });
  return items;
}
