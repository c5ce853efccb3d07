import type { ReportDocument } from '@chordae/domain/reports/document.ts';
import { TemplateError } from '../fill.ts';
import { sampleDocument } from '../sample.ts';

/** Each is one word, so that no line break can hide it, with what to say when it is missing. */
const MUST_PRINT = {
  trialpatient: "the patient's name (patient.name)",
  trialconclusion: 'the conclusions (conclusions)',
  trialfinding: 'the findings (findings)',
  trialsigner: 'the signing doctor (signature.doctor)',
  trialaddendum: 'the addenda that Chordae puts at the top',
};

const MOST_TAGS = 2000;

const person = { prefix: null, firstName: null, suffix: null, providerNumber: null };
const signedAt = '2026-03-02T04:40:00.000Z';

/** The sample with every optional part, so that each branch of a template is tried. */
export function trialDocument(): ReportDocument {
  const sample = sampleDocument();
  return {
    ...sample,
    patient: { ...sample.patient, lastName: 'TrialPatient' },
    conclusions: ['TrialConclusion', ...sample.conclusions],
    findings: [{ heading: 'Trial', text: 'TrialFinding' }, ...sample.findings],
    tables: [{ heading: 'Stages', columns: ['Stage', 'Heart rate'], rows: [['Rest', '68']] }],
    keyImages: [{ studyFileId: 'trial', frame: 1, caption: 'Four chambers' }],
    addenda: [{ doctor: { ...person, name: 'Other', lastName: 'Other' }, signedAt, text: 'TrialAddendum' }],
    signature: { doctor: { ...person, name: '', lastName: 'TrialSigner' }, signedAt, amendmentReason: 'Trial' },
  };
}

export function requireEssentials(printed: string): void {
  const missing = Object.entries(MUST_PRINT).filter(([word]) => !printed.toLowerCase().includes(word));
  if (missing.length === 0) return;
  const parts = new Intl.ListFormat('en-GB').format(missing.map(([, part]) => part));
  throw new TemplateError(`The template does not print ${parts}.`);
}

/** Before a template is parsed, which takes memory by the square of its faulty tags. */
export function refuseManyTags(source: string): void {
  if (['{{', '}}'].some((mark) => source.split(mark, MOST_TAGS + 2).length > MOST_TAGS + 1))
    throw new TemplateError(`The template has more than ${MOST_TAGS} tags.`);
}
