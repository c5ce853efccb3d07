import { StudyFile } from '@chordae/domain/entities/files.ts';
import { AhiDatastore } from '@chordae/domain/entities/outside-services.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import type { Store } from '../../data/store.ts';
import { beforeRemove, beforeWrite, type WriteHook } from '../../data/write-hook.ts';
import { checkAwsAccess } from '../../platform/outbound/aws-keys.ts';
import { regionOf } from './datastore.ts';
import { queueWithdrawal } from './withdraw.ts';

/** Why images cannot be sent to a site's data store. The store is elevated. */
export async function whatIsLacking(
  store: Store,
  datastoreKey: string | null | undefined,
): Promise<string | undefined> {
  if (!datastoreKey) return 'This site has no AHI datastore.';
  const { arn, importBucket, importRoleArn } = await store.get(AhiDatastore, datastoreKey);
  if (!regionOf(arn)) return 'The datastore’s ARN must begin arn:aws:medical-imaging: and its region.';
  return importBucket && importRoleArn ? undefined : 'The datastore needs an import bucket and an import role.';
}

const checkDatastore = beforeWrite(AhiDatastore, async ({ changes, before, store, platform: { config } }) => {
  const { endpoint, s3Endpoint, ...keys } = { ...before, ...changes };
  await checkAwsAccess(config, keys, { endpoint, s3Endpoint });
  if (before && changes.datastoreId && (await store.find(StudyFile, { ahiDatastoreId: before.id })))
    throw invalidField('datastoreId', 'Images are kept in this datastore. Add another for a new one.');
});

/** HealthImaging takes a second file of the same UIDs in place of the first, and two sites may use the same UIDs. */
const checkSite = beforeWrite(Site, async ({ changes, before, store }) => {
  const { ahiDatastoreId } = changes;
  const other = { $ne: before?.id ?? '' };
  const isTaken =
    ahiDatastoreId &&
    ((await store.count(Site, { ahiDatastoreId, id: other })) ||
      (await store.find(StudyFile, { ahiDatastoreId, siteId: other })));
  if (isTaken) throw invalidField('ahiDatastoreId', 'Another site uses this datastore. Each needs one of its own.');
  const site = { ...before, ...changes };
  const isChosen = site.healthImaging && ('healthImaging' in changes || 'ahiDatastoreId' in changes);
  const lacking = isChosen && (await whatIsLacking(store, site.ahiDatastoreId));
  if (lacking) throw invalidField('healthImaging', lacking);
});

/** HealthImaging cannot change the UIDs of a primary image set, so its images are imported anew. */
const followUid = beforeWrite(StudyFile, async ({ changes, before, store }) => {
  if (before && changes.studyInstanceUid) await queueWithdrawal(store, before, true);
});

const eraseWithFile = beforeRemove(StudyFile, ({ before, store }) => queueWithdrawal(store, before, true));

export const healthImagingHooks: WriteHook[] = [checkDatastore, checkSite, followUid, eraseWithFile];
