import { formatDate, formatDateTime, localDate } from '@chordae/domain/dates.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { ShareLink } from '@chordae/domain/entities/shares.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { DAY_MS, fromNow, nowIso } from '@chordae/domain/time.ts';
import { shareExpiring, studyShared } from '@chordae/templates/mail/shares.ts';
import type { Store } from '../../data/store.ts';
import type { Config } from '../../platform/config.ts';
import { defineJob } from '../../platform/job.ts';
import { queueMail } from '../mail/queue-mail.ts';

type Link = Row<typeof ShareLink>;

const NOTICE_MS = 7 * DAY_MS;

async function wordsOf(
  store: Store,
  link: Link,
): Promise<Record<'sharedBy' | 'siteName' | 'expires' | 'sent', string>> {
  const { siteName, timeZone } = await store.elevated().get(Site, link.siteId);
  const expires = `${formatDateTime(link.expiryDate, timeZone)} (${timeZone} time)`;
  return {
    sharedBy: link.sharedBy ?? siteName,
    siteName,
    expires,
    sent: formatDate(localDate(link.created, timeZone)),
  };
}

export async function mailLink(store: Store, config: Config, link: Link, url: string): Promise<void> {
  await queueMail(store, config, link.emailAddress, studyShared(await wordsOf(store, link), url, link.hasPasscode));
}

/** Tells the recipients of a study's links that expire within a week, once for each expiry date. */
export const noticeExpiry = defineJob<{ studyId: string }>({
  kind: 'noticeShareExpiry',
  run: ({ studyId }, { platform: { system, config } }) =>
    system.transaction(async (store) => {
      if (!(await store.count(Study, { id: studyId, deletedAt: null }))) return;
      const expiryDate = { $gt: nowIso(), $lte: fromNow(NOTICE_MS) };
      const where = { studyId, expiryDate, revoked: false, expirynotificationsent: false };
      for (const link of await store.list(ShareLink, { where, lock: true })) {
        const words = await wordsOf(store, link);
        await queueMail(store, config, link.emailAddress, shareExpiring(words, words.sent));
        await store.update(ShareLink, link.id, { expirynotificationsent: true });
      }
    }),
});

/** A link that is given less than a week gets no notice. */
export async function planNotice(store: Store, studyId: string, expiryDate: string): Promise<void> {
  const delayMs = Date.parse(expiryDate) - NOTICE_MS - Date.now();
  if (delayMs > 0) await store.enqueue(noticeExpiry, { studyId }, { delayMs: delayMs + 1000 });
}
