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

/** A recipient files by patient id, so messages under two ids do not replace each other. */
async function underPatientIdOf(store: Store, reportId: string, deliveries: DeliveryRow[]): Promise<DeliveryRow[]> {
  const where = { id: { $in: [reportId, ...deliveries.map((each) => each.reportId)] } };
  const reports = await store.list(Report, { where });
  const patientIds = new Map(reports.map((report) => [report.id, documentOf(report).patient.patientId]));
  return deliveries.filter((each) => patientIds.get(each.reportId) === patientIds.get(reportId));
}

async function queue(store: Store, fields: Fields): Promise<DeliveryRow> {
  const { studyId, reportId, recipient, hL7ProviderId } = fields;
  const earlier = await deliveriesOf(store, studyId);
  for (const each of await underPatientIdOf(store, reportId, earlier)) {
    const wasMisaddressed = each.status === 'FAILED' && nameKey(each.recipient) === nameKey(recipient);
    if (!isSameDoctor(each.recipient, recipient) && !wasMisaddressed) continue;
    if (each.withdrawalReason && fields.withdrawalReason && each.hL7ProviderId !== hL7ProviderId) continue;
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

function queueCopy(store: Store, delivery: DeliveryRow): Promise<DeliveryRow> {
  const { studyId, reportId, recipient, correction, details, withdrawalReason, hL7ProviderId } = delivery;
  return queue(store, { studyId, reportId, recipient, correction, details, withdrawalReason, hL7ProviderId });
}

const currentTo = async (store: Store, studyId: string, recipient: DoctorName): Promise<DeliveryRow[]> =>
  (await deliveriesOf(store, studyId)).filter((each) => each.current && isSameDoctor(each.recipient, recipient));

/** The same message under a new control id: a report by the site's present provider, and a withdrawal by its own. */
export async function queueAgain(caller: Store, delivery: DeliveryRow): Promise<DeliveryRow[]> {
  const store = caller.elevated();
  if (!delivery.withdrawalReason) {
    const hL7ProviderId = (await store.get(Site, delivery.siteId)).hL7ProviderId ?? delivery.hL7ProviderId;
    return [await queueCopy(store, { ...delivery, hL7ProviderId })];
  }
  const withdrawal = await queueCopy(store, delivery);
  // The right patient's report has the same identity, and must have the last word.
  const report = (await currentTo(store, delivery.studyId, delivery.recipient)).find((each) => !each.withdrawalReason);
  return [withdrawal, ...(report ? await queueAgain(store, report) : [])];
}

const isRejected = ({ status, acknowledged }: DeliveryRow): boolean => status === 'FAILED' && acknowledged !== null;
const hasArrived = ({ history }: DeliveryRow): boolean =>
  history.some(({ status }) => ['AWAITING', 'RECEIVED', 'DELIVERED'].includes(status));

/** The providers by which the recipient may hold the report. One that was given up while it was down is left out. */
async function carriersOf(store: Store, { studyId, reportId, recipient }: DeliveryRow): Promise<Set<string>> {
  const filed = await underPatientIdOf(store, reportId, await deliveriesOf(store, studyId));
  const taken = filed.filter(
    (each) => isSameDoctor(each.recipient, recipient) && !each.withdrawalReason && !isRejected(each),
  );
  return new Set(taken.filter((each) => each === taken.at(-1) || hasArrived(each)).map((each) => each.hL7ProviderId));
}

/** Tells a recipient to discard the report. One who rejected every message has nothing to discard. */
export async function queueWithdrawal(caller: Store, delivery: DeliveryRow, reason: string): Promise<DeliveryRow[]> {
  const store = caller.elevated();
  const { id, studyId } = delivery;
  const withdrawals: DeliveryRow[] = [];
  for (const hL7ProviderId of await carriersOf(store, delivery))
    withdrawals.push(await queueCopy(store, { ...delivery, hL7ProviderId, withdrawalReason: reason }));
  if (withdrawals.length > 0) return withdrawals;
  const history = withEvent(delivery, 'WITHDRAWN', reason);
  await store.update(Delivery, id, { status: 'WITHDRAWN', withdrawalReason: reason, problem: null, history });
  await refreshDeliveryStatus(store, studyId);
  return [];
}

/** What went out under another patient's number is withdrawn, since a correction would be filed elsewhere. */
async function withdrawMisfiled(store: Store, report: SignedReport, earlier: DeliveryRow[]): Promise<void> {
  const wellFiled = await underPatientIdOf(store, report.id, earlier);
  for (const delivery of earlier) {
    if (delivery.current && !delivery.withdrawalReason && !wellFiled.includes(delivery))
      await queueWithdrawal(store, delivery, 'It was issued under the wrong patient identifier.');
  }
}

export const isFailedWithdrawal = ({ current, status, withdrawalReason }: DeliveryRow): boolean =>
  current && status === 'FAILED' && withdrawalReason !== null;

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

  const failed = current.filter(isFailedWithdrawal);
  const replaced = await underPatientIdOf(store, reportId, failed);
  const owed = failed.filter((each) => !replaced.includes(each));

  const deliveries: DeliveryRow[] = [];
  for (const recipient of hL7ProviderId ? distinctDoctors(sending.recipients ?? named) : []) {
    for (const each of owed) if (isSameDoctor(each.recipient, recipient)) await queueCopy(store, each);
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
