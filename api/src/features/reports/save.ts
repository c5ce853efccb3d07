import { keysOf, REPORT_STATUSES } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Report } from '@chordae/domain/entities/reports.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { conflict, forbidden, invalidField } from '@chordae/domain/errors.ts';
import { isConfirmed } from '@chordae/domain/holter/status.ts';
import {
  ContentInput,
  contentFrom,
  MAX_SENTENCE,
  MAX_TEXT,
  type ReportContent,
} from '@chordae/domain/reports/content.ts';
import { refresh } from '@chordae/domain/reports/draft.ts';
import { reportData, typeText } from '@chordae/domain/reports/text.ts';
import type { WorkingReport } from '@chordae/domain/reports/working.ts';
import Type, { type Static } from 'typebox';
import type { Store } from '../../data/store.ts';
import { userOf } from '../accounts/current-user.ts';
import { recordStep, requestChanges } from '../holter/steps.ts';
import { reportActions, withStudyLocked } from './policy.ts';
import { reportState, workingReport, type ReportState } from './report-state.ts';
import { sign } from './sign.ts';

export const SaveBody = Type.Object({
  version: Type.Integer({ minimum: 0 }),
  reportDataGenerated: ContentInput,
  reportStatus: Type.Optional(Type.Enum(keysOf(REPORT_STATUSES))),
  /** Of a Holter-like study: a message for its thread. */
  correspondence: Type.Optional(Type.String({ maxLength: MAX_SENTENCE })),
  isAutosave: Type.Optional(Type.Boolean()),
  studyId: Type.Optional(Type.String()),
  reportData: Type.Optional(Type.String({ maxLength: MAX_TEXT })),
  originalReportString: Type.Optional(Type.String()),
  basis: Type.Optional(Type.String()),
  acknowledgeWarnings: Type.Optional(Type.Boolean()),
  amendmentReason: Type.Optional(Type.Union([Type.String({ maxLength: 1000 }), Type.Null()])),
});
type Save = Omit<Static<typeof SaveBody>, 'reportDataGenerated'> & {
  reportDataGenerated: Static<typeof ContentInput> | ReportContent;
};

const PROVISIONAL_STATUSES: Save['reportStatus'][] = [
  'PROVISIONAL',
  'AWAITING_CARDIOLOGIST_CONFIRMATION',
  'CARDIOLOGIST_CHANGES_PENDING',
];

/** A long report, with all its structure, is about 30,000. */
const MAX_CONTENT_CHARACTERS = 400_000;

function withinLimit(content: ReportContent): ReportContent {
  if (JSON.stringify(content).length <= MAX_CONTENT_CHARACTERS) return content;
  throw invalidField('reportDataGenerated', 'The report is too long to be saved. Shorten it.');
}

function contentOf(body: Save, { context }: ReportState): ReportContent {
  const content = withinLimit(contentFrom(body.reportDataGenerated));
  const typed = !context.advancedReportBuilder && body.reportData !== body.originalReportString && body.reportData;
  return withinLimit(refresh(typed ? typeText(content, context.template, typed) : content, context));
}

/** What any save tells the study: the referral details as corrected, and who scanned if nobody is named. */
function studyChanges(
  store: Store,
  { study, working }: ReportState,
  { clinicalDetails }: ReportContent,
): Partial<Row<typeof Study>> {
  const { name, userType } = userOf(store);
  const corrected = clinicalDetails !== null && clinicalDetails !== working?.reportDataGenerated.clinicalDetails;
  return {
    ...(corrected && { clinicalDetails }),
    ...(userType === 'CARDIAC_SCIENTIST' && !study.sonographer && { sonographer: name }),
  };
}

async function saveDraft(store: Store, state: ReportState, content: ReportContent, body: Save): Promise<ReportState> {
  const { study, signed, working, context, nextVersion } = state;
  const provisional = PROVISIONAL_STATUSES.includes(body.reportStatus);
  const reportStatus = signed || provisional ? 'PROVISIONAL' : (working?.reportStatus ?? 'NOT_REPORTED');
  const changes = signed ? { amending: true } : provisional ? { reportStatus } : {};
  const saved = await store.elevated().update(Study, study.id, changes);
  const draft = await store.elevated().create(Report, {
    studyId: study.id,
    version: nextVersion,
    reportStatus,
    isAutosave: body.isAutosave,
    authorName: userOf(store).name,
    reportDataGenerated: content,
    reportData: reportData(content, context.template),
  });
  const { correspondence } = body;
  if (body.reportStatus === 'CARDIOLOGIST_CHANGES_PENDING') await requestChanges(store, study, correspondence);
  else if (saved.reportStatus !== study.reportStatus)
    await recordStep(store, study.id, 'SUBMITTED', { correspondence });
  else if (correspondence?.trim()) await recordStep(store, study.id, 'MESSAGE', { correspondence });
  // An autosave comes every few seconds from every reader, and changes nothing else that the report is made from.
  if (!body.isAutosave || provisional) return reportState(store, study.id);
  return { ...state, study: saved, working: draft, nextVersion: nextVersion + 1, actions: reportActions(store, saved) };
}

/** For a change that comes from outside the editor. Takes an elevated store that holds the signed study's lock. */
export async function openAmendment(store: Store, studyId: string): Promise<void> {
  const { signed, nextVersion } = await reportState(store, studyId);
  if (!signed) return;
  const { reportDataGenerated, reportData: text } = signed;
  await store.update(Study, studyId, { amending: true });
  await store.create(Report, {
    studyId,
    version: nextVersion,
    reportStatus: 'PROVISIONAL',
    authorName: 'name' in store.actor ? store.actor.name : null,
    reportDataGenerated,
    reportData: text,
  });
}

/** Adds a version, and signs it if asked. Saving over a signed report opens an amendment; an autosave never signs. */
export function saveReport(caller: Store, studyId: string, body: Save): Promise<WorkingReport> {
  return withStudyLocked(caller, studyId, ['edit', 'amend'], async (store, study) => {
    const signing = isConfirmed(body.reportStatus ?? 'NOT_REPORTED') && !body.isAutosave;
    if (signing && !store.may(Study, 'sign', study)) throw forbidden('Only a reporting doctor may confirm a report.');
    if ((body.studyId ?? study.id) !== study.id) throw conflict('WRONG_STUDY', 'This report belongs to another study.');
    const state = await reportState(store, studyId);
    if (body.version !== (state.working?.version ?? 0)) {
      const message = 'The report was saved elsewhere after this version was opened.';
      throw conflict('REPORT_OUTDATED', message, { current: workingReport(state), yours: body.reportDataGenerated });
    }
    const content = contentOf(body, state);
    await store.elevated().update(Study, studyId, studyChanges(store, state, content));
    if (!signing) return workingReport(await saveDraft(store, state, content, body));
    await sign(store, state, content, body);
    return workingReport(await reportState(store, studyId));
  });
}
