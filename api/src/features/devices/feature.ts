import type { DeviceActor } from '@chordae/domain/access/actor.ts';
import type { DeviceRecord } from '@chordae/domain/access/records.ts';
import { Device, DEVICE_LOG_LIMIT, quietBefore } from '@chordae/domain/entities/devices.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import Type from 'typebox';
import { beforeWrite } from '../../data/write-hook.ts';
import type { Feature } from '../../platform/feature.ts';
import { route } from '../../platform/route.ts';
import { hashToken, newToken } from '../../platform/secrets.ts';
import { among, dashboardList } from '../accounts/lists/dashboard-list.ts';
import { siteSummaries } from '../accounts/lists/summaries.ts';
import { quietDevices, warnOfQuiet, watchForQuiet } from './quiet.ts';

const TOKEN = '/api/entity/DeviceEntity/:id/token';
const NO_TOKEN = { tokenHash: null, tokenIssued: null };
const Count = Type.Optional(Type.Integer({ minimum: 0, maximum: 1e9 }));

export const devices: Feature = {
  // A token is for one site, so moving the device withdraws it.
  hooks: [
    beforeWrite(Device, async ({ before, changes, store }) => {
      if (before && 'siteId' in changes) Object.assign(changes, NO_TOKEN);
      if (before && changes.lastContact && changes.lastContact < quietBefore())
        await store.enqueue(warnOfQuiet, before.id);
    }),
  ],
  jobs: [warnOfQuiet],
  lead: (platform) => watchForQuiet(platform).stop,
  routes: [
    route({
      method: 'GET',
      path: '/api/entity/DeviceEntity/troubled',
      access: 'superAdmin',
      documented: { summary: 'How many devices are quiet, or hold files that were refused' },
      handle: async ({ store }) => ({
        count: await store.count(Device, {
          $or: [quietDevices(), { tokenIssued: { $ne: null }, filesRefused: { $gt: 0 } }],
        }),
      }),
    }),
    ...dashboardList({
      path: '/api/entity/DeviceEntity/device_list',
      entity: Device,
      access: 'superAdmin',
      where: ({ siteIds, installDateStart, installDateEnd, lastContactStart, lastContactEnd }) => ({
        $and: [
          among('siteId', siteIds),
          installDateStart ? { installDate: { $gte: installDateStart } } : {},
          installDateEnd ? { installDate: { $lte: installDateEnd } } : {},
          lastContactStart ? { lastContact: { $gte: lastContactStart } } : {},
          lastContactEnd ? { lastContact: { $lt: lastContactEnd } } : {},
        ],
      }),
      search: (like) => [{ deviceName: like }, { deviceMacAddress: like }, { version: like }],
      async records(rows, store): Promise<DeviceRecord[]> {
        const site = await siteSummaries(
          store,
          rows.flatMap(({ siteId }) => siteId ?? []),
        );
        return rows.map((row) => ({ ...store.present(Device, row), site: row.siteId ? site(row.siteId) : null }));
      },
    }),
    route({
      method: 'POST',
      path: TOKEN,
      access: 'superAdmin',
      handle: ({ store, params }) =>
        store.elevated().transaction(async (tx) => {
          const device = await tx.get(Device, params.id, { lock: true });
          if (!device.siteId) throw invalidField('siteId', 'Give the device a site first');
          const token = newToken();
          await tx.update(Device, device.id, { tokenHash: hashToken(token), tokenIssued: new Date().toISOString() });
          return { token };
        }),
    }),
    route({
      method: 'DELETE',
      path: TOKEN,
      access: 'superAdmin',
      async handle({ store, params }) {
        await store.elevated().update(Device, params.id, NO_TOKEN);
      },
    }),
    route({
      method: 'POST',
      path: '/api/device/heartbeat',
      access: 'device',
      body: Type.Object({
        version: Type.Optional(Type.String({ maxLength: 64 })),
        recentLogs: Type.Optional(Type.String()),
        filesWaiting: Count,
        filesRefused: Count,
      }),
      handle: ({ store, body }) =>
        store.elevated().transaction(async (tx) => {
          const { id, siteId, command } = await tx.get(Device, (store.actor as DeviceActor).id, { lock: true });
          const { version, filesWaiting, filesRefused, recentLogs } = body;
          const report = { version, filesWaiting, filesRefused, recentLogs: recentLogs?.slice(-DEVICE_LOG_LIMIT) };
          await tx.update(Device, id, {
            ...report,
            lastContact: new Date().toISOString(),
            command: null,
            warnedQuiet: false,
          });
          return { siteId, command };
        }),
    }),
  ],
};
