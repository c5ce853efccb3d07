import type { S3Client } from '@aws-sdk/client-s3';
import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import type { Config } from '../platform/config.ts';
import { guardedAgents } from '../platform/outbound/connections.ts';

export interface S3Address {
  region: string | null;
  /** Of a server other than Amazon's. */
  endpoint: string | null;
  /** Without keys, the SDK takes the machine's own credentials. */
  accessKeyId: string | null;
  secretAccessKey: string | null;
}

export type S3 = typeof import('@aws-sdk/client-s3') & { client: S3Client };

export const TIME_LIMITS = { connectionTimeout: 10_000, socketTimeout: 60_000 };

const clients = new Map<string, S3Client>();

/**
 * The SDK and a client for this address. Loaded on first use, so that an installation without S3 starts sooner.
 * `guardedBy` is given for any address that an administrator entered.
 */
export async function s3At(
  { region, endpoint, accessKeyId, secretAccessKey }: S3Address,
  guardedBy?: Config,
): Promise<S3> {
  const sdk = await import('@aws-sdk/client-s3');
  const settings = {
    region: region ?? 'ap-southeast-2',
    ...(endpoint && { endpoint, forcePathStyle: true }),
    ...(accessKeyId && secretAccessKey && { credentials: { accessKeyId, secretAccessKey } }),
  };
  const key = JSON.stringify([settings, Boolean(guardedBy)]);
  const client =
    clients.get(key) ??
    new sdk.S3Client({ ...settings, requestHandler: { ...TIME_LIMITS, ...(guardedBy && guardedAgents(guardedBy)) } });
  clients.set(key, client);
  return { ...sdk, client };
}

const LARGEST_IN_MEMORY = 64 << 20;

/** The SDK tries a failed upload again only if its body is not a stream. */
export const uploadBody = async ({ path, size }: { path: string; size: number }): Promise<Buffer | Readable> =>
  size <= LARGEST_IN_MEMORY ? readFile(path) : createReadStream(path);

/** S3's own word for a failure, such as `NoSuchBucket`, or the network's. */
export const s3Cause = (error: unknown): string =>
  (error as NodeJS.ErrnoException).code ?? (error as NodeJS.ErrnoException).name;
