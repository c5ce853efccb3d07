import type { NewRow } from '@chordae/domain/entities/model/entity.ts';
import { PacsTransfer, type PacsContent } from '@chordae/domain/entities/pacs.ts';
import { Report } from '@chordae/domain/entities/reports.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import type { Store } from '../../data/store.ts';
import { isPending, withEvent } from '../delivery/record-outcome.ts';
import type { SignedVersion } from '../delivery/signed-version.ts';
import { hasMeasurementReport, signedUid, type SignedContent } from './signed-objects.ts';
import { sendToPacs, type TransferRow } from './transfer-job.ts';

// Call these with an elevated store, inside the transaction that holds the study's lock.

async function supersede(store: Store, studyId: string, contents: PacsContent[]): Promise<void> {
  const where = { studyId, content: { $in: contents }, current: true };
  for (const earlier of await store.list(PacsTransfer, { where })) {
    const history = withEvent(earlier, 'FAILED', 'Stopped, since a newer one has taken its place.');
    const stopped = isPending(earlier) && { status: 'FAILED' as const, history };
    await store.update(PacsTransfer, earlier.id, { current: false, ...stopped });
  }
}

export async function queueTransfer(store: Store, fields: NewRow<typeof PacsTransfer>): Promise<TransferRow> {
  const { studyId, content } = fields;
  await supersede(store, studyId, [content]);
  const transfer = await store.create(PacsTransfer, fields);
  // No order is kept, so that a newer one never waits out the delay of the one that it stopped.
  await store.enqueue(sendToPacs, { transferId: transfer.id }, { lane: transfer.siteId });
  return transfer;
}

/** C-STORE cannot take anything back, so a person has to. */
async function misfiledNotice(store: Store, { studyId, signedDocument }: SignedVersion): Promise<string | undefined> {
  const where = { studyId, content: 'REPORT' as const, status: 'DELIVERED' as const };
  const last = await store.find(PacsTransfer, where, { orderBy: { id: 'desc' } });
  const sentAs = last?.reportId && (await store.get(Report, last.reportId)).signedDocument?.patient.patientId;
  if (!sentAs || sentAs === signedDocument.patient.patientId) return undefined;
  return `The PACS holds an earlier version under patient id ${sentAs}. Ask its administrator to remove that one.`;
}

export async function queueSigned(
  store: Store,
  report: SignedVersion,
  content: SignedContent,
  requestedBy?: string,
): Promise<TransferRow> {
  const { id: reportId, studyId } = report;
  const notice = content === 'REPORT' && (await misfiledNotice(store, report));
  const history = notice ? withEvent({ history: [] }, 'QUEUED', notice) : [];
  const sopInstanceUid = signedUid(reportId, content);
  return queueTransfer(store, { studyId, content, reportId, sopInstanceUid, requestedBy, history });
}

/** What confirming sends to the site's PACS. */
export async function queueForPacs(store: Store, report: SignedVersion): Promise<void> {
  const { scpIpAddress, scpTakesMeasurements } = await store.get(Site, report.siteId);
  await supersede(store, report.studyId, ['REPORT', 'MEASUREMENTS']);
  if (!scpIpAddress) return;
  await queueSigned(store, report, 'REPORT');
  if (scpTakesMeasurements && hasMeasurementReport(report.signedDocument))
    await queueSigned(store, report, 'MEASUREMENTS');
}
