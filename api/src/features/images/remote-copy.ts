import { StudyFile } from '@chordae/domain/entities/files.ts';
import type { Stores } from '../../platform/feature.ts';
import { bucketOf } from '../archive/bucket.ts';
import { causeOf } from './moving.ts';
import { streamOriginal } from './originals.ts';

/** What is wrong with a file that is kept in the archive or in HealthImaging, if anything. */
export async function checkRemoteCopy(platform: Stores, { id }: { id: string }): Promise<string | undefined> {
  const { store, storeKey, archiveId, archiveHash } = await platform.system.get(StudyFile, id);
  try {
    if (store !== 'ARCHIVE') return await streamOriginal(platform, { id }).then(() => undefined);
    const hash = await (await bucketOf(platform, archiveId!)).hashOf(storeKey);
    return hash === archiveHash ? undefined : `Its copy in the archive is ${hash ? 'damaged' : 'missing'}.`;
  } catch (error) {
    return causeOf(error);
  }
}
