import { AhiDatastore } from '@chordae/domain/entities/outside-services.ts';
import type { DatastoreAccess } from '../../adapters/health-imaging.ts';
import type { Stores } from '../../platform/feature.ts';
import { openedKeys } from '../../platform/outbound/aws-keys.ts';

export const regionOf = (arn: string): string | null =>
  /^arn:aws[\w-]*:medical-imaging:([a-z\d-]+):/.exec(arn)?.[1] ?? null;

export async function datastoreAccess({ system, config }: Stores, id: string): Promise<DatastoreAccess> {
  const datastore = await system.get(AhiDatastore, id);
  const { datastoreId, arn, endpoint } = datastore;
  return { config, datastoreId, endpoint, region: regionOf(arn), ...openedKeys(config, datastore) };
}

/** Of the jobs that take a study's images to HealthImaging. */
export const importLane = (studyId: string): string => `import ${studyId}`;

/** Rows come to point to a data store's image sets, and those are deleted, one job at a time. */
export const imageSetOrder = (id: string): string => `image sets ${id}`;
