import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempDisposable, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Clip } from '@chordae/domain/images/clip.ts';
import type { ApiClient } from './api-client.ts';
import { eventually } from './eventually.ts';

const run = promisify(execFile);

/** A path, a file's bytes, or a file of the phantom. */
export type DicomFile = string | Uint8Array | { bytes: Uint8Array };

export const newUid = () => `2.25.${BigInt(`0x${randomBytes(16).toString('hex')}`)}`;

export async function bytesOf(file: DicomFile): Promise<Buffer> {
  return typeof file === 'string' ? readFile(file) : Buffer.from(file instanceof Uint8Array ? file : file.bytes);
}

async function withPaths<Result>(files: DicomFile[], use: (paths: string[]) => Promise<Result>): Promise<Result> {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'chordae-send-'));
  const paths = files.map((_, index) => join(folder.path, `${index}.dcm`));
  for (const [index, file] of files.entries()) await writeFile(paths[index]!, await bytesOf(file));
  return await use(paths);
}

/** A copy with attributes set by keyword, or removed where null. DCMTK does it, so it cannot take JPEG XL. */
export function withTags(file: DicomFile, tags: Record<string, string | number | null>): Promise<Buffer> {
  const edits = Object.entries(tags).flatMap(([name, value]) =>
    value === null ? ['-e', name] : ['-i', `${name}=${value}`],
  );
  return withPaths([file], async ([path]) => {
    await run('dcmodify', ['--no-backup', '--ignore-missing-tags', ...edits, path!]);
    return readFile(path!);
  });
}

// storescu must be told which compression to offer.
const OFFERS: Record<string, string> = {
  '': '-xi',
  '.2': '-xb',
  '.1.99': '-xd',
  '.5': '-xr',
  '.4.50': '-xy',
  '.4.51': '-xx',
  '.4.70': '-xs',
  '.4.80': '-xt',
  '.4.81': '-xu',
  '.4.90': '-xv',
  '.4.91': '-xw',
  '.4.100': '-xm',
  '.4.102': '-xn',
};

/** Sends by C-STORE as a cart would, and resolves once Orthanc has accepted every file. */
export async function storescu(
  { dicomPort }: { dicomPort: number },
  calledAETitle: string,
  files: DicomFile[],
  callingAETitle = 'TESTCART',
  tlsOptions: string[] = [],
): Promise<void> {
  const all = await Promise.all(files.map(bytesOf));
  const offerFor = (bytes: Buffer) => {
    const meta = bytes.toString('latin1', 132, 1000);
    return OFFERS[/1\.2\.840\.10008\.1\.2((?:\.\d+)*)/.exec(meta)?.[1] ?? ''] ?? '-xe';
  };
  for (const [offer, group] of Map.groupBy(all, offerFor))
    await withPaths(group, (paths) =>
      storescuPaths({ dicomPort }, calledAETitle, paths, [...tlsOptions, offer, '-aet', callingAETitle]),
    );
}

export async function storescuPaths(
  { dicomPort }: { dicomPort: number },
  calledAETitle: string,
  paths: string[],
  options: string[] = [],
) {
  const to = ['-aec', calledAETitle, '127.0.0.1', String(dicomPort)];
  // Without this, each file waits for a delayed acknowledgement.
  await run('storescu', ['-R', ...options, ...to, ...paths], { env: { ...process.env, TCP_NODELAY: '1' } });
}

/** Sends by STOW-RS and answers whatever the status. When it resolves, the files are in their study. */
export async function stow(api: ApiClient, siteId: string, files: DicomFile[]) {
  const boundary = randomBytes(16).toString('hex');
  const head = Buffer.from(`\r\n--${boundary}\r\nContent-Type: application/dicom\r\n\r\n`);
  const parts = (await Promise.all(files.map(bytesOf))).flatMap((bytes) => [head, bytes]);
  return api.send(
    'POST',
    `/dicom-web/studies?siteId=${siteId}`,
    Buffer.concat([...parts, Buffer.from(`\r\n--${boundary}--`)]),
    {
      'Content-Type': `multipart/related; type="application/dicom"; boundary=${boundary}`,
    },
  );
}

/** The study with this UID, once it has that many files, reports included. */
export function studyWithFiles(api: ApiClient, studyInstanceUid: string, fileCount: number) {
  return eventually(async () => {
    const { data } = await api.get(`/api/entity/StudyEntity?studyInstanceUID=${studyInstanceUid}`);
    if (data[0]?.studyFilesCount !== fileCount)
      throw new Error(`The study has ${data[0]?.studyFilesCount} of ${fileCount} files`);
    return data[0];
  });
}

export function clipsOf(api: ApiClient, studyId: string) {
  return api.get<Clip[]>(`/api/entity/StudyFileEntity/StudyDicomFileByStudy/${studyId}`);
}

/** Resolves once every clip's frames are prepared, for a benchmark that must not time that. */
export async function preparedClipsOf(api: ApiClient, studyId: string) {
  const clips = await clipsOf(api, studyId);
  for (const clip of clips) if (!clip.problem) await api.get(clip.thumbnail);
  return clips;
}

/** The pictures in an answer of `/api/files/{id}/frames`. */
export function splitPictures(stream: Buffer): Buffer[] {
  const pictures = [];
  for (let at = 0; at < stream.length; at += 4 + stream.readUInt32LE(at)) {
    pictures.push(stream.subarray(at + 4, at + 4 + stream.readUInt32LE(at)));
  }
  return pictures;
}
