import { Archive } from '@chordae/domain/entities/outside-services.ts';
import { archiveBucket, type ArchiveBucket } from '../../adapters/archive-bucket.ts';
import type { Stores } from '../../platform/feature.ts';
import { openedKeys } from '../../platform/outbound/aws-keys.ts';

/** It names no patient, and stays right through a merge or a split. */
export const objectKey = ({ id, siteId }: { id: string; siteId: string }): string => `images/${siteId}/${id}.dcm`;

export async function bucketOf({ system, config }: Stores, archiveId: string): Promise<ArchiveBucket> {
  const archive = await system.get(Archive, archiveId);
  return archiveBucket(config, { ...archive, ...openedKeys(config, archive) });
}
