import { Device, quietBefore, QUIET_AFTER_MINUTES } from '@chordae/domain/entities/devices.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { deviceIsQuiet } from '@chordae/templates/mail/devices.ts';
import type { Where } from '../../data/query.ts';
import { SUPER_ADMIN_ROWS } from '../../platform/identity/actors.ts';
import type { Platform } from '../../platform/feature.ts';
import { defineJob } from '../../platform/job.ts';
import { repeat, type Repeating } from '../../platform/repeat.ts';
import { linkTo, queueMail } from '../mail/queue-mail.ts';

const CHECK_MS = 60_000;

export const quietDevices = (): Where<typeof Device> => ({
  tokenIssued: { $ne: null },
  lastContact: { $lt: quietBefore() },
});

/** Mails the super admins and the site's contact, once for each silence. */
export const warnOfQuiet = defineJob<string>({
  kind: 'warnOfQuiet',
  run: (id, { platform: { system, config } }) =>
    system.transaction(async (store) => {
      const device = await store.find(Device, { ...quietDevices(), id, warnedQuiet: false }, { lock: true });
      if (!device?.siteId) return;
      await store.update(Device, id, { warnedQuiet: true });
      const { siteName, primaryContactEmail } = await store.get(Site, device.siteId);
      const admins = await store.list(User, { where: { ...SUPER_ADMIN_ROWS, status: 'ACTIVE' }, fields: ['email'] });
      const mail = deviceIsQuiet(device.deviceName, siteName, QUIET_AFTER_MINUTES, linkTo(config, '/devicedashboard'));
      for (const address of new Set([primaryContactEmail, ...admins.map(({ email }) => email)]))
        if (address) await queueMail(store, config, address, mail);
    }),
});

export function watchForQuiet(platform: Platform): Repeating {
  let hasJustStarted = true;
  return repeat('Looking for quiet devices', CHECK_MS, platform.log, async () => {
    // While this server was down, no device could report in.
    if (hasJustStarted) return void (hasJustStarted = false);
    const where = { ...quietDevices(), warnedQuiet: false };
    for (const id of await platform.system.ids(Device, { where })) await platform.system.enqueue(warnOfQuiet, id);
  });
}
