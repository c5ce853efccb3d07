import { Delivery } from '@chordae/domain/entities/deliveries.ts';
import { HL7Provider } from '@chordae/domain/entities/hl7-providers.ts';
import { Order } from '@chordae/domain/entities/orders.ts';
import { Report } from '@chordae/domain/entities/reports.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { conflict } from '@chordae/domain/errors.ts';
import { isSameDoctor } from '@chordae/domain/referrers.ts';
import { related } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';
import { defineJob, type JobContext, type JobDefinition } from '../../platform/job.ts';
import { outlasting } from '../../platform/outage.ts';
import { signedDocuments } from '../documents/signed-documents.ts';
import { oruMessage } from './oru-message.ts';
import { transportOf } from './providers.ts';
import { isPending, recordOutcome, withEvent, type DeliveryRow, type Ending } from './record-outcome.ts';
import { reasonToStop } from './signed-version.ts';
import { refreshDeliveryStatus } from './study-status.ts';
import type { Outcome, Transport } from './transports/transport.ts';

const fileNameOf = ({ created, controlId }: DeliveryRow): string => `${created.replaceAll(/\D/g, '')}-${controlId}.hl7`;

/** A client takes the files of a folder in any order, so a later message is not put beside an earlier one. */
async function isBehindAFile(system: Store, delivery: DeliveryRow, { isUncollected }: Transport): Promise<boolean> {
  if (!isUncollected) return false;
  const { studyId, id, issuedAt } = delivery;
  const where = { studyId, id: { $lt: id }, issuedAt: { $lt: issuedAt }, acknowledged: null };
  const earlier = (await system.list(Delivery, { where })).filter(
    ({ recipient, status }) => status !== 'RECEIVED' && isSameDoctor(recipient, delivery.recipient),
  );
  return (await Promise.all(earlier.map((each) => isUncollected(fileNameOf(each))))).includes(true);
}

async function send(delivery: DeliveryRow, { platform, signal }: JobContext): Promise<Ending> {
  const { system } = platform;
  const { signedDocument: document } = await system.get(Report, delivery.reportId);
  if (!document) throw new Error('The report is not signed.');
  const provider = await system.get(HL7Provider, delivery.hL7ProviderId);
  const transport = transportOf(provider, platform);
  if (await isBehindAFile(system, delivery, transport))
    return { result: 'unanswered', reason: 'The earlier version is still in the folder, and must be collected first.' };

  const { pdf, text } = await signedDocuments(platform, delivery.reportId, { forMessage: true });
  // A receiver may file by its order number, so a study that was moved to another patient no longer cites it.
  const patientId = related(Patient, { patientId: document.patient.patientId });
  const order = await system.find(Order, { studyId: delivery.studyId, patientId });
  const { moSiteHD } = await system.get(Site, delivery.siteId);
  const message = oruMessage({ delivery, provider, document, pdf, text, order, moSiteHD });
  // Asked last, since the PDF takes a while. It also holds an addendum, or a job started again, of a flagged report.
  const reason = !delivery.withdrawalReason && reasonToStop(await system.get(Study, delivery.studyId));
  if (reason) return { result: 'abandoned', reason };
  const outcome = await transport.send(
    { text: message, controlId: delivery.controlId, fileName: fileNameOf(delivery) },
    signal,
  );
  // A full disk or a refused write passes the probe. Resuming on it would use up the attempts in minutes.
  if (outcome.result === 'unreachable' && !provider.unreachableSince && (await transport.obstacle()))
    await system.update(HL7Provider, provider.id, { unreachableSince: new Date().toISOString() });
  return outcome;
}

export const deliverReport: JobDefinition<{ deliveryId: string }> = defineJob({
  kind: 'deliverReport',
  // With the delay at its half-hour ceiling, this outlasts a receiver that is down for a long weekend.
  maxAttempts: 200,
  concurrency: 200,
  laneConcurrency: 4,
  async beforeRetry({ deliveryId }, store) {
    const { studyId } = await store.get(Delivery, deliveryId);
    await store.get(Study, studyId, { lock: true });
    const delivery = await store.get(Delivery, deliveryId);
    if (!delivery.current)
      throw conflict('SUPERSEDED', 'The report has since been sent again, and this older message must not follow it.');
    if (delivery.acknowledged) return;
    const history = withEvent(delivery, 'RETRYING', 'Started again by an administrator.');
    await store.update(Delivery, deliveryId, { status: 'RETRYING', history });
    await refreshDeliveryStatus(store, studyId);
  },
  async run({ deliveryId }, context) {
    const { platform } = context;
    const delivery = await platform.system.find(Delivery, { id: deliveryId });
    if (!delivery || !isPending(delivery)) return;
    const outcome = await send(delivery, context).catch((error: unknown): Outcome => {
      platform.log.error({ err: error, deliveryId }, 'A message could not be made');
      return { result: 'unanswered', reason: 'The message could not be made. The server log has the cause.' };
    });
    if (outcome.result !== 'unanswered' && outcome.result !== 'unreachable') {
      await outlasting(context.signal, () => recordOutcome(platform, delivery, outcome, { attempted: true }));
      // A receiver that hung, and took connections all the while, is seen to be back only here.
      if (delivery.attempts > 0) await platform.system.hasten(delivery.hL7ProviderId);
      return;
    }
    context.signal.throwIfAborted();
    const ending = context.isLastAttempt ? { result: 'abandoned' as const, reason: outcome.reason } : outcome;
    await recordOutcome(platform, delivery, ending, { attempted: true });
    throw new Error(outcome.reason);
  },
});
