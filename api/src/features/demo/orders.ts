import { HL7Sender } from '@chordae/domain/entities/orders.ts';
import { DAY_MS, fromNow } from '@chordae/domain/time.ts';
import { Hl7Message } from '@medplum/core';
import type { Store } from '../../data/store.ts';
import { timestamp } from '../delivery/hl7-text.ts';
import { takeOrders } from '../orders/take-order.ts';

const ORDERS = [
  { patient: 'DEMO1201^^^DEMO^MR||Bookedin^Beryl||19490311|F', test: 'Transthoracic echo', reason: 'New murmur.' },
  { patient: 'DEMO1202^^^DEMO^MR||Pencilled^Omar||19680923|M', test: 'Stress echo', reason: 'Chest pain on hills.' },
  { patient: 'DEMO1203^^^DEMO^MR||Notional^Ivy||19910702|F', test: '24 hour Holter', reason: 'Palpitations.' },
];

/** A practice's orders for the coming days, taken as its messages would be. */
export async function addOrders(store: Store, siteId: string, sendingFacility: string): Promise<void> {
  const sender = await store.create(HL7Sender, { siteId, sendingApplication: 'PRACTICE', sendingFacility });
  for (const [index, { patient, test, reason }] of ORDERS.entries()) {
    const day = timestamp(fromNow((index + 1) * DAY_MS), 'UTC').slice(0, 8);
    const segments = [
      `MSH|^~\\&|PRACTICE|${sendingFacility}`,
      `PID|1||${patient}`,
      `ORC|NW|DO${7001 + index}|||||^^^${day}0930`,
      `OBR|1|||^${test}|||||||||${reason}|||0000021F^Example^Gene^^^Dr`,
    ];
    await takeOrders(store, sender, Hl7Message.parse(segments.join('\r')));
  }
}
