import { paginateListObjectsV2, S3 } from '@aws-sdk/client-s3';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../../../scripts/installation/ports.ts';
import { S3_SERVER } from '../../../scripts/setup/test-servers.ts';
import { eventually } from '../eventually.ts';

export const hasS3Server = () => existsSync(S3_SERVER);

/** A real MinIO on loopback, with one empty bucket. */
export async function startS3Server(bucket = 'clinic') {
  const folder = mkdtempSync(join(tmpdir(), 'chordae-s3-'));
  const address = `127.0.0.1:${await freePort()}`;
  const credentials = { accessKeyId: 'tester', secretAccessKey: 'a-test-secret-key' };
  const server = spawn(
    S3_SERVER,
    ['server', '--quiet', '--address', address, '--certs-dir', join(folder, 'certs'), join(folder, 'data')],
    {
      stdio: 'ignore',
      env: {
        MINIO_ROOT_USER: credentials.accessKeyId,
        MINIO_ROOT_PASSWORD: credentials.secretAccessKey,
        MINIO_BROWSER: 'off',
        MINIO_UPDATE: 'off',
        HOME: folder,
      },
    },
  );
  const ended = once(server, 'exit');
  const settings = { endpoint: `http://${address}`, region: 'us-east-1' };
  const client = new S3({ ...settings, credentials: { ...credentials }, forcePathStyle: true });
  await eventually(() => client.createBucket({ Bucket: bucket }));
  async function close() {
    server.kill('SIGKILL');
    await ended;
    rmSync(folder, { recursive: true, force: true });
  }
  return { client, settings: { ...settings, ...credentials, bucket }, close };
}

export type S3Server = Awaited<ReturnType<typeof startS3Server>>;

export async function keysIn({ client, settings }: S3Server, Prefix: string) {
  const pages = await Array.fromAsync(paginateListObjectsV2({ client }, { Bucket: settings.bucket, Prefix }));
  return pages.flatMap(({ Contents = [] }) => Contents.map(({ Key }) => Key!));
}

/** The settings with which an installation keeps its files there. */
export const filesIn = ({ settings }: S3Server) => ({
  FILES_BUCKET: settings.bucket,
  FILES_REGION: settings.region,
  FILES_ENDPOINT: settings.endpoint,
  FILES_ACCESS_KEY_ID: settings.accessKeyId,
  FILES_SECRET_ACCESS_KEY: settings.secretAccessKey,
});
