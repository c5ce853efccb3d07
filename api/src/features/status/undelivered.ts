import { Delivery } from '@chordae/domain/entities/deliveries.ts';
import { HL7Provider } from '@chordae/domain/entities/hl7-providers.ts';
import { PacsTransfer } from '@chordae/domain/entities/pacs.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import type { Facts, Undelivered } from '@chordae/domain/status.ts';
import { fromNow, HOUR_MS } from '@chordae/domain/time.ts';
import type { Store } from '../../data/store.ts';

const STALLED_MS = HOUR_MS;
const LISTED = 8;
const FIELDS = ['studyId', 'siteId', 'status', 'created'] as const;

/** What has failed, or has been tried for an hour. A study that was deleted, or marked as sent by hand, is settled. */
export async function undelivered(system: Store, siteNames: Map<string, string>): Promise<Facts['undelivered']> {
  const inTrouble = {
    current: true,
    status: { $in: ['FAILED' as const, 'RETRYING' as const] },
    $or: [{ status: 'FAILED' as const }, { created: { $lt: fromNow(-STALLED_MS) } }],
  };
  // Every provider and every site is named for the sake of an index.
  const messages = {
    ...inTrouble,
    hL7ProviderId: { $in: await system.ids(HL7Provider, {}) },
    ...system.pointsTo('studyId', Study, { deletedAt: null, distributed: false }),
  };
  const transfers = {
    ...inTrouble,
    siteId: { $in: [...siteNames.keys()] },
    ...system.pointsTo('studyId', Study, { deletedAt: null }),
  };
  const newest = { fields: FIELDS, orderBy: { created: 'desc' }, limit: LISTED } as const;
  const rows = [
    ...(await system.list(Delivery, { ...newest, where: messages })).map((row) => ({ ...row, to: 'HL7' as const })),
    ...(await system.list(PacsTransfer, { ...newest, where: transfers })).map((row) => ({
      ...row,
      to: 'PACS' as const,
    })),
  ];
  const latest = rows
    .toSorted((a, b) => b.created.localeCompare(a.created))
    .slice(0, LISTED)
    .map(({ studyId, siteId, status, created, to }): Undelivered => {
      return { studyId, siteName: siteNames.get(siteId) ?? '', to, hasFailed: status === 'FAILED', since: created };
    });
  return { count: (await system.count(Delivery, messages)) + (await system.count(PacsTransfer, transfers)), latest };
}
