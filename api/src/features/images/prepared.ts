import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import type { ImageFacts } from '@chordae/domain/images/image-facts.ts';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileStore } from '../../adapters/file-store/file-store.ts';
import type { Platform } from '../../platform/feature.ts';
import { cannotBeShown, decoder, resultOf } from './decoder.ts';
import { refuseArchived, sourceOf } from './originals.ts';
import { isPrepared, PREPARED, preparedKey, readFrameIndex, readPicture } from './prepared-folder.ts';

export type FileRow = Row<typeof StudyFile>;

const underWay = new Map<string, Promise<void>>();

export function factsOf(file: FileRow): ImageFacts {
  refuseArchived([file]);
  if (file.problem || !file.image) throw cannotBeShown(file.problem ?? 'This file holds no image.');
  return file.image;
}

export const preparedKeyOf = (file: FileRow): string => preparedKey(file.fingerprint ?? file.id);

async function fetchOrPrepare(platform: Platform, file: FileRow, folder: string): Promise<void> {
  const files = fileStore(platform);
  const keys = Object.values(PREPARED).map((name) => `${preparedKeyOf(file)}/${name}`);
  if ((await Promise.all(keys.map((key) => files.fetch(key)))).every(Boolean)) return;
  const source = await sourceOf(platform, file);
  const decoded = await decoder.run('prepare', { source, folder, pixelAspect: factsOf(file).pixelAspect });
  if ('problem' in decoded) await platform.system.update(StudyFile, file.id, decoded);
  resultOf(decoded);
  for (const key of keys) await files.share(key);
}

/** The folder with a file's playback frames and thumbnail, made now if it is missing. The caller may read the file. */
export async function ensurePrepared(platform: Platform, file: FileRow): Promise<string> {
  factsOf(file);
  const folder = join(fileStore(platform).folder, preparedKeyOf(file));
  if (isPrepared(folder)) return folder;
  const preparing =
    underWay.get(folder) ?? fetchOrPrepare(platform, file, folder).finally(() => underWay.delete(folder));
  underWay.set(folder, preparing);
  await preparing;
  return folder;
}

/** The path of one of a file's prepared parts, which is all that is fetched if another machine has made it. */
export async function preparedPart(platform: Platform, file: FileRow, name: string): Promise<string> {
  factsOf(file);
  const made = await fileStore(platform).fetch(`${preparedKeyOf(file)}/${name}`);
  return made ?? join(await ensurePrepared(platform, file), name);
}

export async function removePrepared(platform: Platform, fingerprint: string): Promise<void> {
  const [files, folder] = [fileStore(platform), preparedKey(fingerprint)];
  for await (const { key } of files.list(folder)) await files.remove(key);
  await rm(join(files.folder, folder), { recursive: true, force: true });
}

/** One frame, from 1, with nothing of the original lost: a JPEG or a PNG. The caller may read the file. */
export async function readExactFrame(platform: Platform, file: FileRow, frameNumber: number): Promise<Buffer> {
  const folder = await ensurePrepared(platform, file);
  const { pictures, exact } = await readFrameIndex(folder);
  const place = pictures[frameNumber - 1];
  if (!place) throw invalidField('frame', `This file has frames 1 to ${pictures.length}.`);
  if (exact) return readPicture(folder, place);
  const source = await sourceOf(platform, file);
  return Buffer.from(resultOf(await decoder.run('exactPicture', { source, frame: frameNumber - 1 })));
}
