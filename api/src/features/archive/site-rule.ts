import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Job } from '@chordae/domain/entities/platform.ts';
import { ShareLink } from '@chordae/domain/entities/shares.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { isRefusal } from '@chordae/domain/errors.ts';
import { RESTORED_DAYS } from '@chordae/domain/archive.ts';
import { DAY_MS, fromNow } from '@chordae/domain/time.ts';
import type { Store } from '../../data/store.ts';
import { defineJob } from '../../platform/job.ts';
import { archivable, archiveStudy, liveLinks } from './archive-study.ts';
import { bucketOf } from './bucket.ts';

const daysAgo = (days: number): string => fromNow(-days * DAY_MS);

/** Archives the site's studies that are due, oldest first. One that fails says why, and is tried again the next day. */
export const archiveDue = defineJob<{ siteId: string }>({
  kind: 'archiveDue',
  concurrency: 1,
  async run({ siteId }, { platform, signal }) {
    const { system: store } = platform;
    const site = await store.find(Site, { id: siteId });
    if (!site?.archiveId || !site.archiveAfterDays) return;
    const due = await store.ids(Study, {
      where: {
        siteId,
        firstSignedAt: { $lt: daysAgo(site.archiveAfterDays) },
        amending: false,
        $or: [{ restoredAt: null }, { restoredAt: { $lt: daysAgo(RESTORED_DAYS) } }],
        id: {
          $in: store.valuesOf(StudyFile, 'studyId', archivable(store, { siteId })),
          $nin: store.valuesOf(ShareLink, 'studyId', { siteId, ...liveLinks() }),
        },
      },
      orderBy: { firstSignedAt: 'asc' },
    });
    for (const studyId of due) {
      if ((await store.get(Site, siteId)).archiveAfterDays !== site.archiveAfterDays) return;
      // An archive that is down fails the job, and not each study in turn.
      await (await bucketOf(platform, site.archiveId)).reach();
      await archiveStudy({ store, platform, signal, progress: async () => {} }, studyId).catch((error: unknown) => {
        if (!isRefusal(error)) throw error;
      });
    }
  },
});

export async function queueArchiving(store: Store, siteId: string): Promise<void> {
  const lane = `archive ${siteId}`;
  if (await store.count(Job, { lane, status: 'WAITING', running: false })) return store.hasten(lane);
  await store.enqueue(archiveDue, { siteId }, { lane, orderKey: lane });
}

export async function queueEverySite(system: Store): Promise<void> {
  const where = { archiveId: { $ne: null }, archiveAfterDays: { $ne: null } };
  for (const siteId of await system.ids(Site, { where })) await queueArchiving(system, siteId);
}
