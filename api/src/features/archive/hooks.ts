import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Archive } from '@chordae/domain/entities/outside-services.ts';
import { ShareLink } from '@chordae/domain/entities/shares.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import { beforeRemove, beforeWrite, type WriteHook } from '../../data/write-hook.ts';
import { checkAwsAccess } from '../../platform/outbound/aws-keys.ts';
import { eraseArchived } from './archive-study.ts';
import { objectKey } from './bucket.ts';
import { startRestore } from './restore.ts';
import { queueArchiving } from './site-rule.ts';

const checkArchive = beforeWrite(Archive, async ({ changes, before, store, platform: { config } }) => {
  const archive = { ...before, ...changes };
  await checkAwsAccess(config, archive, { endpoint: archive.endpoint });
  if (archive.storageClass === 'DEEP_ARCHIVE' && archive.restoreTier === 'EXPEDITED')
    throw invalidField('restoreTier', 'Deep Archive has no Expedited tier.');
  if (before && changes.bucket && (await store.find(StudyFile, { archiveId: before.id, store: 'ARCHIVE' })))
    throw invalidField('bucket', 'Images are kept in this bucket. Add another archive for a new one.');
});

const applyRule = beforeWrite(Site, async ({ changes, before, store }) => {
  const { archiveId, archiveAfterDays } = { ...before, ...changes };
  if (changes.archiveAfterDays && !archiveId) throw invalidField('archiveAfterDays', 'This site has no archive.');
  if (before && archiveId && archiveAfterDays && (changes.archiveId ?? changes.archiveAfterDays))
    await queueArchiving(store, before.id);
});

/** A link's visitor cannot restore, so making or extending a link does. */
const restoreForLink = beforeWrite(ShareLink, async ({ changes, before, store }) => {
  if (changes.expiryDate && !changes.revoked) await startRestore(store, (changes.studyId ?? before?.studyId) as string);
});

const eraseWithFile = beforeRemove(StudyFile, async ({ before: file, store }) => {
  if (file.archiveId) await store.enqueue(eraseArchived, { archiveId: file.archiveId, key: objectKey(file) });
});

export const archiveHooks: WriteHook[] = [checkArchive, applyRule, restoreForLink, eraseWithFile];
