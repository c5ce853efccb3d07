import type { DeliveryStatus } from '@chordae/domain/entities/choices.ts';
import { Delivery, type DeliveryEvent } from '@chordae/domain/entities/deliveries.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { formatName } from '@chordae/domain/names.ts';
import type { Store } from '../../data/store.ts';
import type { Platform } from '../../platform/feature.ts';
import type { Acknowledgement } from './acknowledgement.ts';
import { ALERT_AT_ATTEMPT, alertStaff } from './alert.ts';
import { refreshDeliveryStatus } from './study-status.ts';
import type { Outcome } from './transports/transport.ts';

export type DeliveryRow = Row<typeof Delivery>;

const STATUS_AFTER: Record<Ending['result'], DeliveryStatus> = {
  accepted: 'DELIVERED',
  received: 'RECEIVED',
  left: 'AWAITING',
  rejected: 'FAILED',
  abandoned: 'FAILED',
  unanswered: 'RETRYING',
  unreachable: 'RETRYING',
};

export type Ending = Outcome | { result: 'abandoned'; reason: string };

/** The message has left, and its receiver has neither accepted nor rejected it. */
export const UNANSWERED: DeliveryStatus[] = ['AWAITING', 'RECEIVED'];

export const isPending = ({ status }: Pick<DeliveryRow, 'status'>): boolean =>
  status === 'QUEUED' || status === 'RETRYING';

/** Answers can cross with each other and with our own attempts. None may undo a later step. */
function stillMatters(delivery: DeliveryRow, { result }: Ending): boolean {
  if (delivery.acknowledged) return result === 'accepted' && delivery.status === 'FAILED';
  if (result === 'accepted' || result === 'rejected') return true;
  if (isPending(delivery)) return true;
  if (result === 'received') return delivery.history.every(({ status }) => status !== 'RECEIVED');
  return result === 'abandoned' && UNANSWERED.includes(delivery.status);
}

/** A run of like attempts is one line. */
export function withEvent(
  { history }: Pick<DeliveryRow, 'history'>,
  status: DeliveryStatus,
  detail: string | null,
): DeliveryEvent[] {
  const last = history.at(-1);
  const event = { at: new Date().toISOString(), status, detail, times: 1 };
  const repeats = last?.status === status && last.detail === detail;
  return repeats ? history.with(-1, { ...event, times: last.times + 1 }) : [...history, event];
}

async function countDelivered(store: Store, delivery: DeliveryRow): Promise<void> {
  const eventDetail = `HL7 message ${delivery.controlId} for ${formatName(delivery.recipient)}`;
  await store.audit({ eventType: 'DELIVER', eventDetail, about: { entity: Delivery, row: delivery } });
  const site = await store.get(Site, delivery.siteId, { lock: true });
  await store.update(Site, site.id, { messageCount: site.messageCount + 1 });
}

export function recordOutcome(
  { system, config }: Platform,
  { id, studyId }: DeliveryRow,
  ending: Ending,
  { attempted = false } = {},
): Promise<void> {
  return system.transaction(async (store) => {
    const study = await store.get(Study, studyId, { lock: true });
    const delivery = await store.get(Delivery, id);
    const attempts = delivery.attempts + Number(attempted);
    if (!stillMatters(delivery, ending)) {
      await store.update(Delivery, id, { attempts });
      return;
    }

    const isAccepted = ending.result === 'accepted';
    const status = isAccepted && delivery.withdrawalReason ? 'WITHDRAWN' : STATUS_AFTER[ending.result];
    const problem = 'reason' in ending ? ending.reason.slice(0, 1000) : null;
    await store.update(Delivery, id, {
      status,
      attempts,
      problem,
      history: withEvent(delivery, status, problem),
      acknowledged: isAccepted || ending.result === 'rejected' ? new Date().toISOString() : null,
    });
    await refreshDeliveryStatus(store, studyId);
    if (isAccepted) await countDelivered(store, delivery);
    const hasFailed = status === 'FAILED' && study.deliveryStatus !== 'FAILED';
    const isLate = status === 'RETRYING' && attempts === ALERT_AT_ATTEMPT;
    const isWithdrawal = delivery.withdrawalReason !== null;
    if (delivery.current && (hasFailed || isLate))
      await alertStaff(store, config, delivery, { hasFailed, isWithdrawal });
  });
}

/** An answer that came by itself: in a file, or after a commit. False if it is to no message of ours. */
export async function recordAcknowledgement(
  platform: Platform,
  { controlId, answer }: Acknowledgement,
): Promise<boolean> {
  const delivery = await platform.system.find(Delivery, { controlId });
  if (delivery) await recordOutcome(platform, delivery, answer);
  return delivery !== undefined;
}
