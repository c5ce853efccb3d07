import type { StudyType } from '../entities/choices.ts';
import { itemsOf, textOf, type DicomDataset } from '../images/dataset.ts';
import { documentTypesOf, type DocumentType } from '../study-documents.ts';

export const isEncapsulatedPdf = (sopClassUid: string | null): boolean =>
  sopClassUid === '1.2.840.10008.5.1.4.1.1.104.1';

/** The first that fits, and that the study takes, wins: a "Holter diary" is a diary. */
const WORDS: [RegExp, ...DocumentType[]][] = [
  [/diary/i, 'HOLTER_DIARY'],
  [/referral|request|\border\b|consent/i, 'HOLTER_REFERRAL', 'ECHO_REFERRAL'],
  [/\b(rest(ing)?|baseline)\b/i, 'HOLTER_ECG'],
  [/stress|exercise|treadmill|ergomet|dobutamine/i, 'STRESS_ECG_REPORT', 'HOLTER_REPORT'],
  [/holter|ambulatory|\babpm?\b|event (monitor|record)|test data/i, 'HOLTER_REPORT'],
  [/\be[ck]g\b|electrocardio|12.?lead/i, 'HOLTER_ECG'],
];

export function titleOf(dataset: DicomDataset): string | null {
  const [concept = {}] = itemsOf(dataset, 'ConceptNameCodeSequence');
  return textOf(dataset, 'DocumentTitle') ?? textOf(concept, 'CodeMeaning') ?? textOf(dataset, 'SeriesDescription');
}

/**
 * By what the PDF calls itself. Only a PDF from an ECG machine is also judged by the study's description, which a scanned
 * letter shares. Undefined where it names nothing that the study takes.
 */
export function slotOfPdf(dataset: DicomDataset, studyType: StudyType): DocumentType | undefined {
  const ofMachine = textOf(dataset, 'Modality') === 'ECG' ? [textOf(dataset, 'StudyDescription'), 'ECG'] : [];
  const texts = [titleOf(dataset), textOf(dataset, 'SeriesDescription'), ...ofMachine];
  const named = texts.flatMap((text) =>
    WORDS.flatMap(([words, ...slots]) => (words.test(text?.replaceAll('_', ' ') ?? '') ? slots : [])),
  );
  return named.find((slot) => documentTypesOf(studyType).includes(slot));
}
