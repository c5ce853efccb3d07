import type { StudyType } from '@chordae/domain/entities/choices.ts';
import type { MeasurementKey } from '@chordae/domain/measurements/catalogue.ts';
import { deriveValues } from '@chordae/domain/measurements/derive.ts';
import type { Subject } from '@chordae/domain/measurements/subject.ts';
import { checkReport } from '@chordae/domain/reports/checks.ts';
import { EMPTY_CONTENT, observationsOf, type ReportContent } from '@chordae/domain/reports/content.ts';
import { refresh } from '@chordae/domain/reports/draft.ts';
import { chooseOption, mergeSentences } from '@chordae/domain/reports/edits.ts';
import { readerOf, type ReportContext } from '@chordae/domain/reports/reader.ts';
import { TEMPLATES } from '@chordae/domain/reports/templates.ts';
import { reportBody, reportData } from '@chordae/domain/reports/text.ts';

/** In the catalogue's units. A computed value given without its inputs stands as a cart's own would. */
export type Numbers = Partial<Record<MeasurementKey, number>>;

export const MAN: Subject = { gender: 'MALE', age: 60 };
export const WOMAN: Subject = { gender: 'FEMALE', age: 60 };

interface Setting {
  subject?: Subject;
  type?: StudyType;
  previous?: Numbers;
  /** The patient as they were at the previous study. */
  earlier?: Subject;
  cartScores?: ReportContext['cartScores'];
  atPeak?: Numbers;
}

function derived(numbers: Numbers, subject: Subject, atPeak: Numbers = {}) {
  const cart = { source: 'CART', isPrimary: false, cartSelected: false, discs: null } as const;
  const readings = (of: Numbers, stage: string | null) =>
    Object.entries(of).map(([name, value]) => ({ id: name, name, value, stage, ...cart }));
  return deriveValues([...readings(numbers, null), ...readings(atPeak, 'Peak')], {}, subject);
}

function contextOf(
  numbers: Numbers,
  { subject = MAN, type = 'ECHO', previous, earlier = subject, atPeak, cartScores = {} }: Setting = {},
): ReportContext {
  return {
    template: TEMPLATES[type]!,
    subject,
    ...derived(numbers, subject, atPeak),
    previous: previous ? { date: '2025-02-03', subject: earlier, values: derived(previous, earlier).values } : null,
    cartScores,
  };
}

/** A report being written, with no server. Each step answers a new one. */
export class Draft {
  readonly context: ReportContext;
  readonly content: ReportContent;

  constructor(context: ReportContext, content: ReportContent = EMPTY_CONTENT) {
    this.context = context;
    this.content = refresh(content, context);
  }

  edit(change: (content: ReportContent, context: ReportContext) => ReportContent) {
    return new Draft(this.context, change(this.content, this.context));
  }
  with(parts: Partial<ReportContent>) {
    return this.edit((content) => ({ ...content, ...parts }));
  }
  choose(choices: Record<string, string | null>): Draft {
    return Object.entries(choices).reduce<Draft>(
      (draft, [id, value]) => draft.edit((content, context) => chooseOption(content, context, id, value)),
      this,
    );
  }
  calledNormal() {
    const name = 'Normal study';
    return this.edit((content, context) =>
      mergeSentences(content, context, name, context.template.sentenceTemplates[name]!),
    );
  }
  remeasured(numbers: Numbers, setting?: Setting) {
    return new Draft(contextOf(numbers, setting), this.content);
  }

  option = (id: string) => observationsOf(this.content).get(id)?.value ?? null;
  sentence = (id: string) => observationsOf(this.content).get(id)?.sentence;
  outcome = (id: string) => readerOf(this.content, this.context).outcome(id);
  get body() {
    return reportBody(this.content, this.context.template);
  }
  get text() {
    return reportData(this.content, this.context.template);
  }
  get warnings() {
    return checkReport(this.content, this.context).warnings.map(({ message }) => message);
  }
  get blocking() {
    return checkReport(this.content, this.context).blocking.map(({ message }) => message);
  }
}

export const draftOf = (numbers: Numbers, setting?: Setting) => new Draft(contextOf(numbers, setting));
export const SINUS = { 'study.rhythm': 'sinus', 'lv.diastolicExclusions': 'none' };
