// Since the backup, a receiver may have had what was then on its way, or a later amendment. So none of it goes again
// until a person resends it.
import { Delivery } from '@chordae/domain/entities/deliveries.ts';
import { PacsTransfer } from '@chordae/domain/entities/pacs.ts';
import { withEvent } from '../../api/src/features/delivery/record-outcome.ts';
import { refreshDeliveryStatus } from '../../api/src/features/delivery/study-status.ts';
import type { Store } from '../../api/src/data/store.ts';

const HELD = 'Held after a restore. Ask whether it arrived, or a later version did, before you resend it.';

/** A message of ours that a messaging client had not yet collected. */
export const isOutgoingMessage = (path: string): boolean => /\/\d{17}-[^/]+\.hl7$/.test(path);

/** Answers how many were held. */
export function holdSendings(system: Store): Promise<number> {
  return system.transaction(async (store) => {
    const messages = await store.list(Delivery, { where: { status: { $in: ['QUEUED', 'RETRYING', 'AWAITING'] } } });
    for (const row of messages) {
      await store.update(Delivery, row.id, {
        status: 'FAILED',
        problem: HELD,
        history: withEvent(row, 'FAILED', HELD),
      });
      await refreshDeliveryStatus(store, row.studyId);
    }
    const transfers = await store.list(PacsTransfer, { where: { status: { $in: ['QUEUED', 'RETRYING'] } } });
    for (const row of transfers)
      await store.update(PacsTransfer, row.id, { status: 'FAILED', history: withEvent(row, 'FAILED', HELD) });
    return messages.length + transfers.length;
  });
}
