import { Report } from '@chordae/domain/entities/reports.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { User, UserSiteAccess } from '@chordae/domain/entities/users.ts';
import { ApiError, conflict, invalidField } from '@chordae/domain/errors.ts';
import { formatName } from '@chordae/domain/names.ts';
import { doctorName, type ReportContent } from '@chordae/domain/reports/content.ts';
import type { ReportDocument, Signature } from '@chordae/domain/reports/document.ts';
import { REFERRER_MISSING } from '@chordae/domain/reports/signing.ts';
import { reportData } from '@chordae/domain/reports/text.ts';
import type { Store } from '../../data/store.ts';
import { userOf } from '../accounts/current-user.ts';
import { queueDeliveries } from '../delivery/queue-deliveries.ts';
import { renderSignedReport } from '../documents/signed-documents.ts';
import { recordStep } from '../holter/steps.ts';
import { queueForPacs } from '../pacs/queue-transfers.ts';
import { documentOf } from './draft-document.ts';
import { signingChecks, type ReportRow, type ReportState, type SignedRow } from './report-state.ts';

export interface SigningRequest {
  basis?: string;
  acknowledgeWarnings?: boolean;
  amendmentReason?: string | null;
  correspondence?: string;
}

async function signatureOf(store: Store, siteId: string): Promise<Signature> {
  const caller = userOf(store);
  const user = await store.get(User, caller.id);
  const access = await store.find(UserSiteAccess, { userId: user.id, siteId });
  const providerNumber = access?.providerNumber || user.providerNumber;
  const doctor = doctorName({ ...user, firstName: user.firstname, lastName: user.lastname, providerNumber });
  return {
    doctor: { ...doctor, name: formatName({ ...doctor, name: caller.name }) },
    signedAt: new Date().toISOString(),
  };
}

/** Stores a signed version, and in the same transaction queues its PDF and its deliveries. */
async function issue(
  store: Store,
  { study, nextVersion }: ReportState,
  eventDetail: string,
  version: Pick<SignedRow, 'reportDataGenerated' | 'reportData' | 'signedDocument'> & Partial<ReportRow>,
): Promise<void> {
  const { id: reportingDoctor, name: authorName } = userOf(store);
  const report = await store.elevated().create(Report, {
    ...version,
    studyId: study.id,
    version: nextVersion,
    reportStatus: 'CONFIRMED',
    reportingDoctor,
    authorName,
  });
  await store.audit({
    eventType: 'SIGN',
    eventDetail: `${eventDetail}, version ${nextVersion}`,
    about: { entity: Report, row: report },
  });
  await store.enqueue(renderSignedReport, { reportId: report.id });
  await queueDeliveries(store, report);
  await queueForPacs(store.elevated(), { ...report, signedDocument: version.signedDocument });
}

/** The caller holds the study's lock, and has refreshed the content under it. */
export async function sign(
  store: Store,
  state: ReportState,
  content: ReportContent,
  request: SigningRequest,
): Promise<void> {
  const { study, context, signed } = state;
  const document = await documentOf(store, state, content);
  const { blocking, warnings } = signingChecks(state, content);
  if (blocking.length > 0) {
    const message = blocking[0]?.field === 'referrer' ? REFERRER_MISSING : 'The report cannot be confirmed yet.';
    throw new ApiError(400, 'REPORT_INCOMPLETE', message, blocking);
  }
  const amendmentReason = signed ? request.amendmentReason?.trim() : null;
  if (signed && !amendmentReason) throw invalidField('amendmentReason', 'Give the reason for the amendment.');
  if (request.basis !== context.basis) {
    throw conflict(
      'BASIS_CHANGED',
      'The measurements, the test data or the patient’s details have changed. Read the report again before confirming.',
    );
  }
  if (warnings.length > 0 && !request.acknowledgeWarnings) {
    throw new ApiError(409, 'REPORT_WARNINGS', 'The report has warnings to correct or acknowledge.', warnings);
  }

  const signature = { ...(await signatureOf(store, study.siteId)), amendmentReason: amendmentReason ?? null };
  await store.elevated().update(Study, study.id, {
    reportStatus: 'CONFIRMED',
    reportingDoctorId: userOf(store).id,
    amending: false,
    amendmentNeeded: null,
  });
  await issue(store, state, signed ? 'Amendment' : 'Report', {
    reportDataGenerated: { ...content, clinicalDetails: document.study.clinicalDetails },
    reportData: reportData(content, context.template),
    signedDocument: { ...document, signature },
    acknowledgedWarnings: warnings.map(({ message }) => message),
  });
  const correspondence = request.correspondence ?? amendmentReason;
  await recordStep(store, study.id, signed ? 'AMENDED' : 'CONFIRMED', { correspondence });
}

const MAX_ADDENDA = 50;

/** The report's own words and signature stay as they were; the addendum is signed beside them. */
export async function addAddendum(store: Store, state: ReportState, signed: SignedRow, text: string): Promise<void> {
  const { reportDataGenerated, reportData: signedText, signedDocument: before } = signed;
  if (before.addenda.length >= MAX_ADDENDA)
    throw conflict('TOO_MANY_ADDENDA', `A report takes at most ${MAX_ADDENDA} addenda.`);
  const addendum = { text, ...(await signatureOf(store, state.study.siteId)) };
  const signedDocument: ReportDocument = { ...before, addenda: [...before.addenda, addendum] };
  await issue(store, state, 'Addendum', { reportDataGenerated, reportData: signedText, signedDocument });
}
