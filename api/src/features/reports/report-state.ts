import { localDate } from '@chordae/domain/dates.ts';
import { Doctor } from '@chordae/domain/entities/doctors.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Report } from '@chordae/domain/entities/reports.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, type Study } from '@chordae/domain/entities/studies.ts';
import { isHolterLike } from '@chordae/domain/holter/status.ts';
import type { TestData } from '@chordae/domain/holter/test-data.ts';
import type { MeasurementValue } from '@chordae/domain/measurements/derive.ts';
import { wallScoresIn } from '@chordae/domain/measurements/sr/wall-scores.ts';
import { checkReport, type Checks } from '@chordae/domain/reports/checks.ts';
import { doctorName, EMPTY_CONTENT, mapValues, type ReportContent } from '@chordae/domain/reports/content.ts';
import type { DoctorName, ReportDocument } from '@chordae/domain/reports/document.ts';
import { refresh } from '@chordae/domain/reports/draft.ts';
import { missingDetails } from '@chordae/domain/reports/signing.ts';
import { stageLabels } from '@chordae/domain/reports/stages.ts';
import type { Template } from '@chordae/domain/reports/template.ts';
import { TEMPLATES } from '@chordae/domain/reports/templates.ts';
import { reportData } from '@chordae/domain/reports/text.ts';
import { translate } from '@chordae/domain/reports/translation.ts';
import type { EditorContext, ReportAction, WorkingReport } from '@chordae/domain/reports/working.ts';
import { hash } from 'node:crypto';
import type { Store } from '../../data/store.ts';
import { currentTestData } from '../holter/current-test-data.ts';
import { cartReportsOf } from '../measurements/cart-import.ts';
import { previousValues, studyValues } from '../measurements/study-values.ts';
import { reportActions } from './policy.ts';

export type ReportRow = Row<typeof Report>;
export type SignedRow = ReportRow & { signedDocument: ReportDocument };

/** A study with all that its report is made from. */
export interface ReportState {
  study: Row<typeof Study>;
  patient: Row<typeof Patient>;
  site: Row<typeof Site>;
  referrer: DoctorName | null;
  context: EditorContext;
  signed: SignedRow | undefined;
  /** The signed version, unless an amendment is open. */
  working: ReportRow | undefined;
  testData: TestData | undefined;
  nextVersion: number;
  actions: ReportAction[];
}

function templateFor({ studyType }: Row<typeof Study>, site: Row<typeof Site>): Template {
  return {
    ...translate(TEMPLATES[studyType], studyType, site.translationFile),
    stages: stageLabels(studyType, site.rwmaPlotLabels),
  };
}

const TEMPLATE_HASHES = mapValues(TEMPLATES, (template) => hash('sha256', JSON.stringify(template)));

const numbersOf = (values: MeasurementValue[] = []): unknown[] =>
  values.map(({ key, stage, value }) => [key, stage, value]);

export async function reportState(store: Store, studyId: string): Promise<ReportState> {
  const { study, subject, values, withheld } = await studyValues(store, studyId);
  const patient = await store.get(Patient, study.patientId);
  const site = await store.get(Site, study.siteId);
  const referrer = await store.find(Doctor, { studyId, doctorType: 'REFERRING' }, { orderBy: { id: 'desc' } });
  const isHolter = isHolterLike(study.studyType);
  const earlier = isHolter ? null : await previousValues(store, study);
  const { testData, namesSomeoneElse = false } = (isHolter && (await currentTestData(store, studyId))) || {};
  const newest = (statuses: ReportRow['reportStatus'][]): Promise<ReportRow | undefined> =>
    store.find(Report, { studyId, reportStatus: { $in: statuses } }, { orderBy: { version: 'desc' } });
  const signed = (await newest(['CONFIRMED'])) as SignedRow | undefined;
  const draft = await newest(['NOT_REPORTED', 'PROVISIONAL']);

  const template = templateFor(study, site);
  const previous = earlier && { date: earlier.day, subject: earlier.subject, values: earlier.values };
  const cartItems = (await cartReportsOf(store.elevated(), studyId)).map(({ originalData }) => originalData);
  const cartScores = wallScoresIn(cartItems, template.stages);
  const { id: _id, created: _created, modified: _modified, ...identity } = patient;
  const seen = [
    identity,
    study.studyDate,
    numbersOf(values),
    numbersOf(previous?.values),
    cartScores,
    [TEMPLATE_HASHES[study.studyType], site.translationFile, template.stages],
    signed?.signedDocument.addenda,
    testData,
  ];
  const basis = hash('sha256', JSON.stringify(seen), 'base64url');
  return {
    study,
    patient,
    site,
    referrer: referrer ? doctorName(referrer) : null,
    context: {
      template,
      subject,
      values,
      withheld,
      previous,
      cartScores,
      ...(isHolter && {
        holter: { hasTestData: Boolean(testData), namesSomeoneElse, day: localDate(study.studyDate, site.timeZone) },
      }),
      basis,
      advancedReportBuilder: site.advancedReportBuilder,
    },
    signed,
    working: signed && !study.amending ? signed : draft,
    testData,
    nextVersion: Math.max(signed?.version ?? 0, draft?.version ?? 0) + 1,
    actions: reportActions(store, study),
  };
}

/** A signed version stays as it was signed. Any other follows the measurements. */
export function workingContent({ working, context }: ReportState): ReportContent {
  if (working?.signedDocument) return working.reportDataGenerated;
  return refresh(working?.reportDataGenerated ?? EMPTY_CONTENT, context);
}

export function signingChecks({ referrer, patient, context }: ReportState, content: ReportContent): Checks {
  const { blocking, warnings } = checkReport(content, context);
  return { blocking: [...missingDetails(referrer, patient.dob), ...blocking], warnings };
}

export function workingReport(state: ReportState): WorkingReport {
  const { study, context, signed, working, actions } = state;
  const content = workingContent(state);
  const isSigned = signed !== undefined && signed === working;
  const text = (isSigned && signed.reportData) || reportData(content, context.template);
  return {
    id: working?.id ?? null,
    studyId: study.id,
    version: working?.version ?? 0,
    created: working?.created ?? null,
    authorName: working?.authorName ?? null,
    reportStatus: working?.reportStatus ?? 'NOT_REPORTED',
    reportDataGenerated: content,
    reportData: text,
    originalReportString: text,
    reportingDoctor: isSigned ? study.reportingDoctorId : null,
    basis: context.basis,
    amending: study.amending,
    signed: signed ? { signature: signed.signedDocument.signature, addenda: signed.signedDocument.addenda } : null,
    checks: isSigned ? { blocking: [], warnings: [] } : signingChecks(state, content),
    actions,
  };
}
