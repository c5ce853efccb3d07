import { SiteSender } from '@chordae/domain/entities/devices.ts';
import { DAY_MS, fromNow } from '@chordae/domain/time.ts';
import type { Store } from '../../data/store.ts';

const WEEK_MS = 7 * DAY_MS;

/** Something for the status page to show. */
export async function addQuietCart(store: Store, siteId: string): Promise<void> {
  const cart = { callingAETitle: 'PORTABLE2', callingAddress: '192.0.2.14' };
  await store.create(SiteSender, { siteId, ...cart, lastHeard: fromNow(-WEEK_MS) });
}
