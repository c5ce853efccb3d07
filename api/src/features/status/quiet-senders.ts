import { Device, SiteSender } from '@chordae/domain/entities/devices.ts';
import { STATUS_PATH, type QuietSender } from '@chordae/domain/status.ts';
import { DAY_MS, fromNow, HOUR_MS } from '@chordae/domain/time.ts';
import type { Store } from '../../data/store.ts';
import type { Platform } from '../../platform/feature.ts';
import { route, type Route } from '../../platform/route.ts';
import { quietDevices } from '../devices/quiet.ts';

/** A cart that has been gone so long is taken to be retired. */
const RETIRED_MS = 30 * DAY_MS;

/** Carts that used to send, and gateways that used to report in. */
export async function quietSenders(
  { system, config }: Platform,
  siteNames: Map<string, string>,
): Promise<QuietSender[]> {
  const where = { accepted: true, lastHeard: { $gt: fromNow(-RETIRED_MS) } };
  const senders = await system.list(SiteSender, { where, orderBy: { lastHeard: 'asc' } });
  // A cart keeps its title when its address changes.
  const latest = new Map(senders.map((sender) => [`${sender.siteId} ${sender.callingAETitle}`, sender]));
  const carts = [...latest.values()]
    .filter(
      ({ lastHeard }) => config.QUIET_SENDER_HOURS > 0 && lastHeard < fromNow(-config.QUIET_SENDER_HOURS * HOUR_MS),
    )
    .map(({ id, siteId, callingAETitle, lastHeard }) => ({ id, siteId, lastHeard, name: callingAETitle }));
  const gateways = (
    await system.list(Device, { where: quietDevices(), fields: ['deviceName', 'siteId', 'lastContact'] })
  ).map(({ id, siteId, deviceName, lastContact }) => ({ id, siteId, lastHeard: lastContact!, name: deviceName }));
  return [
    ...carts.map((cart) => ({ ...cart, kind: 'cart' as const })),
    ...gateways.map((gateway) => ({ ...gateway, kind: 'gateway' as const })),
  ].map(({ siteId, ...sender }) => ({ ...sender, siteName: siteNames.get(siteId ?? '') ?? 'no site' }));
}

async function forgetCart(store: Store, id: string): Promise<void> {
  const row = await store.get(SiteSender, id);
  const { siteId, callingAETitle } = row;
  for (const each of await store.ids(SiteSender, { where: { siteId, callingAETitle } }))
    await store.remove(SiteSender, each);
  const eventDetail = `The quiet cart ${callingAETitle} was forgotten`;
  await store.audit({ eventType: 'DELETE', eventDetail, about: { entity: SiteSender, row } });
}

export const forgetCartRoute: Route = route({
  method: 'DELETE',
  path: `${STATUS_PATH}/senders/:id`,
  access: 'superAdmin',
  documented: { summary: 'Stop expecting a cart, until it sends again' },
  handle: ({ store, params }) => store.elevated().transaction((tx) => forgetCart(tx, params.id)),
});
