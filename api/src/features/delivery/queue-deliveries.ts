import { Delivery, type MessageDetails } from '@chordae/domain/entities/deliveries.ts';
import type { NewRow, Row } from '@chordae/domain/entities/model/entity.ts';
import { Report } from '@chordae/domain/entities/reports.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { distinctDoctors, isSameDoctor, nameKey } from '@chordae/domain/referrers.ts';
import type { DoctorName, ReportDocument } from '@chordae/domain/reports/document.ts';
import { hash, randomBytes } from 'node:crypto';
import type { Store } from '../../data/store.ts';
import { deliverReport } from './deliver-job.ts';
import { isPending, withEvent, type DeliveryRow } from './record-outcome.ts';
import { refreshDeliveryStatus } from './study-status.ts';

// Call these inside the transaction that holds the study's lock.

type SignedReport = Row<typeof Report>;
type Fields = Omit<NewRow<typeof Delivery>, 'controlId' | 'issuedAt'>;

export interface Sending {
  /** By default the report's referrer and copies, and whoever holds an earlier version. */
  recipients?: DoctorName[];
  /** By default the site's. */
  hL7ProviderId?: string | null;
  /** By default, whether an earlier version or a withdrawal has gone out. */
  correction?: boolean;
  details?: MessageDetails;
}

function documentOf({ signedDocument }: SignedReport): ReportDocument {
  if (!signedDocument) throw new Error('Only a signed report can be sent.');
  return signedDocument;
}

export const deliveriesOf = (store: Store, studyId: string): Promise<DeliveryRow[]> =>
  store.list(Delivery, { where: { studyId }, orderBy: { id: 'asc' } });

export const followsAnotherVersion = (earlier: DeliveryRow[], reportId: string): boolean =>
  earlier.some((each) => each.reportId !== reportId || each.withdrawalReason !== null);

/** A receiver keeps the message with the latest time, which HL7 gives in whole seconds. */
function issueTime(fields: Fields, earlier: DeliveryRow[], signedAt: string): string {
  const last = earlier.findLast(({ recipient }) => isSameDoctor(recipient, fields.recipient));
  if (!last) return signedAt;
  const saysTheSame = (['reportId', 'correction', 'withdrawalReason'] as const).every(
    (name) => last[name] === (fields[name] ?? null),
  );
  if (saysTheSame) return last.issuedAt;
  const time = last.reportId === fields.reportId ? Date.now() : Date.parse(signedAt);
  return new Date(Math.max(time, Date.parse(last.issuedAt) + 1000)).toISOString();
}

export async function stop(store: Store, delivery: DeliveryRow, problem: string): Promise<void> {
  const history = withEvent(delivery, 'FAILED', problem);
  await store.update(Delivery, delivery.id, { status: 'FAILED', problem, history });
}

async function queue(store: Store, fields: Fields): Promise<DeliveryRow> {
  const { studyId, reportId, recipient, hL7ProviderId } = fields;
  const earlier = await deliveriesOf(store, studyId);
  for (const each of earlier) {
    const wasMisaddressed = each.status === 'FAILED' && nameKey(each.recipient) === nameKey(recipient);
    if (!isSameDoctor(each.recipient, recipient) && !wasMisaddressed) continue;
    await store.update(Delivery, each.id, { current: false });
    if (!isPending(each) || each.withdrawalReason) continue;
    if (fields.withdrawalReason) await stop(store, each, 'Stopped, since the report was withdrawn.');
    else if (each.hL7ProviderId !== hL7ProviderId) await stop(store, each, 'Stopped, and sent by another provider.');
  }
  const { signature } = documentOf(await store.get(Report, reportId));
  const delivery = await store.create(Delivery, {
    ...fields,
    controlId: randomBytes(10).toString('hex').toUpperCase(),
    issuedAt: issueTime(fields, earlier, signature?.signedAt ?? new Date().toISOString()),
  });
  // A doctor whose name has been respelt keeps their place in line. The hash keeps names out of the job table.
  const firstNamed = earlier.find((each) => isSameDoctor(each.recipient, recipient))?.recipient ?? recipient;
  const orderKey = `delivery ${studyId} ${hL7ProviderId} ${hash('sha1', nameKey(firstNamed))}`;
  await store.enqueue(deliverReport, { deliveryId: delivery.id }, { orderKey, lane: hL7ProviderId });
  await store.update(Study, studyId, { distributed: false });
  await refreshDeliveryStatus(store, studyId);
  return delivery;
}

/** The same message under a new control id, by the site's present provider. */
export async function queueAgain(caller: Store, delivery: DeliveryRow): Promise<DeliveryRow> {
  const store = caller.elevated();
  const { studyId, reportId, recipient, correction, details, withdrawalReason } = delivery;
  const hL7ProviderId = (await store.get(Site, delivery.siteId)).hL7ProviderId ?? delivery.hL7ProviderId;
  return queue(store, { studyId, reportId, recipient, correction, details, withdrawalReason, hL7ProviderId });
}

/** Tells a recipient to discard the report. One who rejected every message has nothing to discard. */
export async function queueWithdrawal(caller: Store, delivery: DeliveryRow, reason: string): Promise<DeliveryRow[]> {
  const store = caller.elevated();
  const { id, studyId, recipient } = delivery;
  const theirs = (await deliveriesOf(store, studyId)).filter((each) => isSameDoctor(each.recipient, recipient));
  if (!theirs.every(({ status, acknowledged }) => status === 'FAILED' && acknowledged))
    return [await queueAgain(store, { ...delivery, withdrawalReason: reason })];
  const history = withEvent(delivery, 'WITHDRAWN', reason);
  await store.update(Delivery, id, { status: 'WITHDRAWN', withdrawalReason: reason, problem: null, history });
  await refreshDeliveryStatus(store, studyId);
  return [];
}

/** What went out under another patient's number is withdrawn, since a correction would be filed elsewhere. */
async function withdrawMisfiled(store: Store, report: SignedReport, earlier: DeliveryRow[]): Promise<void> {
  for (const delivery of earlier) {
    if (!delivery.current || delivery.withdrawalReason || delivery.reportId === report.id) continue;
    const { patient } = documentOf(await store.get(Report, delivery.reportId));
    if (patient.patientId !== documentOf(report).patient.patientId)
      await queueWithdrawal(store, delivery, 'It was issued under the wrong patient identifier.');
  }
}

/** Queues a signed version, one message for each recipient. Without a provider nothing is sent. */
export async function queueDeliveries(
  caller: Store,
  report: SignedReport,
  sending: Sending = {},
): Promise<DeliveryRow[]> {
  const store = caller.elevated();
  const { id: reportId, studyId } = report;
  const { referrer, copies } = documentOf(report);
  const before = await deliveriesOf(store, studyId);
  await withdrawMisfiled(store, report, before);
  const current = (await deliveriesOf(store, studyId)).filter((each) => each.current);
  const holders = current.filter(({ withdrawalReason }) => !withdrawalReason);
  // Sending a version again passes over those from whom that very version was withdrawn.
  const isWanted = (doctor: DoctorName): boolean =>
    !current.some(
      (each) => each.reportId === reportId && each.withdrawalReason && isSameDoctor(each.recipient, doctor),
    );
  const named = [referrer ?? [], copies, holders.map(({ recipient }) => recipient)].flat().filter(isWanted);
  const hL7ProviderId = sending.hL7ProviderId ?? (await store.get(Site, report.siteId)).hL7ProviderId;
  const correction = sending.correction ?? followsAnotherVersion(before, reportId);

  const deliveries: DeliveryRow[] = [];
  for (const recipient of hL7ProviderId ? distinctDoctors(sending.recipients ?? named) : []) {
    const details = sending.details ?? holders.find((each) => isSameDoctor(each.recipient, recipient))?.details;
    const fields = { studyId, reportId, recipient, correction, details, hL7ProviderId: hL7ProviderId as string };
    deliveries.push(await queue(store, fields));
  }
  if (deliveries.length > 0) return deliveries;
  for (const { id, reportId: sent } of holders)
    if (sent !== reportId) await store.update(Delivery, id, { current: false });
  await store.update(Study, studyId, { distributed: false });
  await refreshDeliveryStatus(store, studyId);
  return [];
}
