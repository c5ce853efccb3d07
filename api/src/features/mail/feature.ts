import { Mail } from '@chordae/domain/entities/accounts.ts';
import { notFound } from '@chordae/domain/errors.ts';
import { DAY_MS, fromNow, HOUR_MS } from '@chordae/domain/time.ts';
import type { Feature } from '../../platform/feature.ts';
import { repeat } from '../../platform/repeat.ts';
import { route } from '../../platform/route.ts';
import { unseal } from '../../platform/secrets.ts';
import { sendMail } from './send-job.ts';

const KEPT_MS = 30 * DAY_MS;

export const mail: Feature = {
  jobs: [sendMail],
  routes: [
    route({
      method: 'GET',
      path: '/api/entity/MailEntity/:id/text',
      access: 'superAdmin',
      async handle({ store, params, platform }) {
        const row = await store.elevated().get(Mail, params.id);
        // Mail that goes by SMTP is for its recipient's eyes alone.
        if (row.status !== 'KEPT' || !row.sealedText) throw notFound("The mail's text");
        const eventDetail = `Mail to ${row.recipient}: ${row.subject}`;
        await store.audit({ eventType: 'VIEW', eventDetail, about: { entity: Mail, row } });
        return { text: unseal(platform.config, row.sealedText) };
      },
    }),
  ],
  lead: ({ system, log }) =>
    repeat('Clearing old mail', HOUR_MS, log, async () => {
      const old = await system.list(Mail, { where: { created: { $lt: fromNow(-KEPT_MS) } }, fields: [], limit: 5000 });
      for (const { id } of old) await system.remove(Mail, id);
    }).stop,
};
