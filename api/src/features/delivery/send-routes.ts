import { Delivery } from '@chordae/domain/entities/deliveries.ts';
import { HL7Provider } from '@chordae/domain/entities/hl7-providers.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { conflict } from '@chordae/domain/errors.ts';
import { formatName } from '@chordae/domain/names.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';
import { transportOf } from './providers.ts';
import { deliveriesOf, isFailedWithdrawal, queueAgain, queueDeliveries, queueWithdrawal } from './queue-deliveries.ts';
import type { DeliveryRow } from './record-outcome.ts';
import { signedVersionOf, versionToSend } from './signed-version.ts';
import { refreshDeliveryStatus } from './study-status.ts';

export const noProvider = (siteName: string): string =>
  `${siteName} has no HL7 provider. A super admin chooses one in the site’s settings.`;

export const presentAll = (store: Store, deliveries: DeliveryRow[]): object => ({
  data: deliveries.map((delivery) => store.present(Delivery, delivery)),
});

async function sendAgain(store: Store, studyId: string): Promise<object> {
  const report = await versionToSend(store, studyId);
  const site = await store.get(Site, report.siteId);
  if (!site.hL7ProviderId) throw conflict('NO_PROVIDER', noProvider(site.siteName));
  const deliveries = await queueDeliveries(store, report);
  if (deliveries.length === 0) throw conflict('WITHDRAWN', 'This version has been withdrawn from every recipient.');
  return presentAll(store, deliveries);
}

async function latestMessage(store: Store, id: string, action: 'resend' | 'withdraw'): Promise<DeliveryRow> {
  await store.get(Study, (await store.get(Delivery, id, { action })).studyId, { lock: true });
  const delivery = await store.get(Delivery, id);
  if (!delivery.current) throw conflict('SUPERSEDED', 'This recipient has since been sent a newer message.');
  return delivery;
}

async function resend(store: Store, id: string): Promise<object> {
  const delivery = await latestMessage(store, id, 'resend');
  if (!delivery.withdrawalReason && (await versionToSend(store, delivery.studyId)).id !== delivery.reportId)
    throw conflict('SUPERSEDED', 'The report has since been amended.');
  return presentAll(store, await queueAgain(store, delivery));
}

async function withdraw(store: Store, id: string, reason: string): Promise<object> {
  const delivery = await latestMessage(store, id, 'withdraw');
  if (delivery.withdrawalReason) throw conflict('WITHDRAWN', 'It has already been withdrawn from this recipient.');
  const eventDetail = `Report withdrawn from ${formatName(delivery.recipient)}: ${reason}`;
  await store.audit({ eventType: 'UPDATE', eventDetail, about: { entity: Delivery, row: delivery } });
  return presentAll(store, await queueWithdrawal(store, delivery, reason));
}

/** For a report that went by post or by hand. There is no way back. */
async function markDistributed(store: Store, studyId: string): Promise<object> {
  await store.get(Study, studyId, { action: 'send', lock: true });
  await signedVersionOf(store, studyId);
  const elevated = store.elevated();
  // Some receivers take no withdrawal, and are told by a person.
  for (const { id } of (await deliveriesOf(store, studyId)).filter(isFailedWithdrawal))
    await elevated.update(Delivery, id, { current: false });
  await refreshDeliveryStatus(elevated, studyId);
  return store.present(Study, await elevated.update(Study, studyId, { distributed: true }));
}

export const sendRoutes: Route[] = [
  // A signed version keeps the template that it was signed with, so a template in the path changes nothing.
  ...(['/api/entity/StudyEntity/SendReport/:id', '/api/entity/StudyEntity/SendReport/:id/:template'] as const).map(
    (path) =>
      route({
        method: 'POST',
        path,
        access: 'user',
        documented: { summary: 'Send the signed report to all of its recipients again' },
        handle: ({ store, params }) => store.transaction((tx) => sendAgain(tx, params.id)),
      }),
  ),
  route({
    method: 'POST',
    path: '/api/entity/DeliveryEntity/:id/resend',
    access: 'user',
    documented: { summary: 'Send one recipient’s message again, under a new control id' },
    handle: ({ store, params }) => store.transaction((tx) => resend(tx, params.id)),
  }),
  route({
    method: 'POST',
    path: '/api/entity/DeliveryEntity/:id/withdraw',
    access: 'user',
    documented: { summary: 'Tell one recipient to discard the report' },
    body: Type.Object({ reason: Type.String({ pattern: '\\S', maxLength: 500 }) }),
    handle: ({ store, params, body }) => store.transaction((tx) => withdraw(tx, params.id, body.reason.trim())),
  }),
  route({
    method: 'POST',
    path: '/api/entity/StudyEntity/MarkDistributed/:id',
    access: 'user',
    documented: { summary: 'Mark a confirmed report as sent' },
    handle: ({ store, params }) => store.transaction((tx) => markDistributed(tx, params.id)),
  }),
  route({
    method: 'POST',
    path: '/api/entity/HL7ProviderEntity/:id/test',
    access: 'superAdmin',
    documented: { summary: 'Try the connection, folder or bucket, without sending a message' },
    async handle({ params, platform }) {
      const provider = await platform.system.get(HL7Provider, params.id);
      return { problem: (await transportOf(provider, platform).obstacle()) ?? null };
    },
  }),
];
