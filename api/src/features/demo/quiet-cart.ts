import { SiteSender } from '@chordae/domain/entities/devices.ts';
import type { Store } from '../../data/store.ts';
import { inMs } from '../../platform/identity/sign-ins.ts';

const WEEK_MS = 7 * 86_400_000;

/** Something for the status page to show. */
export async function addQuietCart(store: Store, siteId: string): Promise<void> {
  const cart = { callingAETitle: 'PORTABLE2', callingAddress: '192.0.2.14' };
  await store.create(SiteSender, { siteId, ...cart, lastHeard: inMs(-WEEK_MS) });
}
