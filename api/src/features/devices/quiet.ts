import { Device, quietBefore, QUIET_AFTER_MINUTES } from '@chordae/domain/entities/devices.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { deviceIsQuiet } from '@chordae/templates/mail/devices.ts';
import type { Where } from '../../data/query.ts';
import type { Platform } from '../../platform/feature.ts';
import { defineJob } from '../../platform/job.ts';
import { repeat, type Repeating } from '../../platform/repeat.ts';
import { queueMail } from '../mail/queue-mail.ts';

const CHECK_MS = 60_000;

export const quietDevices = (): Where<typeof Device> => ({
  tokenIssued: { $ne: null },
  lastContact: { $lt: quietBefore() },
});

/** Mails the site's contact, once for each silence. The super admins hear of it by the status page's alert. */
export const warnOfQuiet = defineJob<string>({
  kind: 'warnOfQuiet',
  run: (id, { platform: { system, config } }) =>
    system.transaction(async (store) => {
      const device = await store.find(Device, { ...quietDevices(), id, warnedQuiet: false }, { lock: true });
      if (!device?.siteId) return;
      await store.update(Device, id, { warnedQuiet: true });
      const { siteName, primaryContactEmail } = await store.get(Site, device.siteId);
      const mail = deviceIsQuiet(device.deviceName, siteName, QUIET_AFTER_MINUTES);
      if (primaryContactEmail) await queueMail(store, config, primaryContactEmail, mail);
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
