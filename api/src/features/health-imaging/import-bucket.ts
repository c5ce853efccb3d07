import { AhiDatastore } from '@chordae/domain/entities/outside-services.ts';
import { s3At, uploadBody } from '../../adapters/s3.ts';
import type { Platform } from '../../platform/feature.ts';
import type { Spooled } from '../images/moving.ts';
import { datastoreAccess } from './datastore.ts';

/** One import's place in the bucket that HealthImaging reads from and reports to. */
export interface ImportFolder {
  request: { dataAccessRoleArn: string; inputS3Uri: string; outputS3Uri: string };
  put: (name: string, file: Spooled) => Promise<unknown>;
  /** Those that the import made or added to, as its manifest lists them. */
  imageSetIds: () => Promise<string[]>;
  remove: () => Promise<void>;
}

interface Manifest {
  jobSummary: { imageSetsSummary?: { imageSetId: string }[] };
}

export async function importFolder(platform: Platform, datastoreKey: string, batch: string): Promise<ImportFolder> {
  const { importBucket, importRoleArn, s3Endpoint } = await platform.system.get(AhiDatastore, datastoreKey);
  const address = { ...(await datastoreAccess(platform, datastoreKey)), endpoint: s3Endpoint };
  const { client, ...s3 } = await s3At(address, platform.config);
  const [Bucket, Prefix] = [importBucket!, `chordae-import/${batch}/`];

  async function keys(): Promise<string[]> {
    const pages = await Array.fromAsync(s3.paginateListObjectsV2({ client }, { Bucket, Prefix }));
    return pages.flatMap(({ Contents = [] }) => Contents.map(({ Key }) => Key!));
  }

  return {
    request: {
      dataAccessRoleArn: importRoleArn!,
      inputS3Uri: `s3://${Bucket}/${Prefix}in/`,
      outputS3Uri: `s3://${Bucket}/${Prefix}out/`,
    },
    put: async (name, { path, size, md5 }) =>
      client.send(
        new s3.PutObjectCommand({
          Bucket,
          Key: `${Prefix}in/${name}.dcm`,
          Body: await uploadBody({ path, size }),
          ContentLength: size,
          ContentMD5: Buffer.from(md5, 'hex').toString('base64'),
        }),
      ),
    async imageSetIds() {
      const Key = (await keys()).find((key) => key.endsWith('/job-output-manifest.json'));
      if (!Key) return [];
      const { Body } = await client.send(new s3.GetObjectCommand({ Bucket, Key }));
      const { jobSummary } = JSON.parse(await Body!.transformToString()) as Manifest;
      return jobSummary.imageSetsSummary?.map(({ imageSetId }) => imageSetId) ?? [];
    },
    async remove() {
      for (const Key of await keys()) await client.send(new s3.DeleteObjectCommand({ Bucket, Key }));
    },
  };
}
