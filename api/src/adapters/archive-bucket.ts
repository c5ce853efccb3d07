import type { StorageClass, Tier } from '@aws-sdk/client-s3';
import type { Readable } from 'node:stream';
import type { Config } from '../platform/config.ts';
import type { Original } from './orthanc/originals.ts';
import { s3At, s3Cause, uploadBody, type S3Address } from './s3.ts';

const TIERS = { STANDARD: 'Standard', EXPEDITED: 'Expedited', BULK: 'Bulk' } satisfies Record<string, Tier>;

export interface ArchiveAddress extends S3Address {
  bucket: string;
  storageClass: StorageClass;
  restoreTier: keyof typeof TIERS;
}

export interface ArchiveBucket {
  /** Throws unless the bucket answers. */
  reach: () => Promise<unknown>;
  /** The server's own SHA-256 of what it holds, in hex. Even a cold object tells it. */
  hashOf: (key: string) => Promise<string | undefined>;
  put: (key: string, file: { path: string; size: number; sha256: string }) => Promise<unknown>;
  /** Undefined while it is in cold storage, which has then been asked for it. */
  get: (key: string) => Promise<Original | undefined>;
  remove: (key: string) => Promise<unknown>;
}

/** How long S3 keeps a thawed copy: enough to outlast a weekend's outage of ours. */
const THAWED_DAYS = 3;

const unless =
  (cause: string) =>
  (error: unknown): undefined => {
    if (s3Cause(error) !== cause) throw error;
  };

export async function archiveBucket(config: Config, address: ArchiveAddress): Promise<ArchiveBucket> {
  const { client, ...s3 } = await s3At(address, config);
  const { bucket: Bucket } = address;

  const thaw = (Key: string, Tier: Tier): Promise<unknown> =>
    client
      .send(
        new s3.RestoreObjectCommand({
          Bucket,
          Key,
          RestoreRequest: { Days: THAWED_DAYS, GlacierJobParameters: { Tier } },
        }),
      )
      .catch(unless('RestoreAlreadyInProgress'));

  return {
    reach: () => client.send(new s3.HeadBucketCommand({ Bucket })),
    async hashOf(Key) {
      const head = await client
        .send(new s3.HeadObjectCommand({ Bucket, Key, ChecksumMode: 'ENABLED' }))
        .catch(unless('NotFound'));
      return head?.ChecksumSHA256 && Buffer.from(head.ChecksumSHA256, 'base64').toString('hex');
    },
    put: async (Key, { path, size, sha256 }) =>
      client.send(
        new s3.PutObjectCommand({
          Bucket,
          Key,
          Body: await uploadBody({ path, size }),
          ContentLength: size,
          ContentType: 'application/dicom',
          ChecksumSHA256: Buffer.from(sha256, 'hex').toString('base64'),
          StorageClass: address.storageClass,
        }),
      ),
    async get(Key) {
      const object = await client.send(new s3.GetObjectCommand({ Bucket, Key })).catch(unless('InvalidObjectState'));
      if (object) return { length: object.ContentLength!, body: object.Body as Readable };
      // The fastest tier is given only while Amazon has room for it.
      await thaw(Key, TIERS[address.restoreTier]).catch(
        (error: unknown) => unless('GlacierExpeditedRetrievalNotAvailable')(error) ?? thaw(Key, 'Standard'),
      );
      return undefined;
    },
    remove: (Key) => client.send(new s3.DeleteObjectCommand({ Bucket, Key })),
  };
}
