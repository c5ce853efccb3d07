import { StudyFile } from '@chordae/domain/entities/files.ts';
import { conflict } from '@chordae/domain/errors.ts';
import { inAcquisitionOrder } from '@chordae/domain/images/acquisition-order.ts';
import type { Mask } from '@chordae/domain/images/masks.ts';
import { randomBytes, randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { unfinishedFolder } from '../../adapters/file-store/disk-store.ts';
import { fileStore } from '../../adapters/file-store/file-store.ts';
import { scratchFolder } from '../../adapters/programs.ts';
import { threadsFor } from '../../adapters/threads.ts';
import { defineTask } from '../../platform/task.ts';
import { sourceOf } from '../images/originals.ts';
import { discZip, type DiscFile } from './disc-zip.ts';
import { outgoingFiles } from './outgoing-files.ts';

/** Apart from the decoding that readers wait for. */
export const deidentifier = threadsFor<typeof import('./deidentify-thread.ts')>(
  new URL('./deidentify-thread.ts', import.meta.url),
  { count: 1, limitMs: 10 * 60_000 },
);

export interface Deidentified {
  studyId: string;
  url: string;
  imageCount: number;
}

/** It goes with the leftovers of uploads, after a day. */
export const exportKey = (taskId: string): string => `uploads/${taskId}.zip`;

export const deidentifyStudy = defineTask<{ studyId: string; masks: Record<string, Mask[]> }, Deidentified>({
  kind: 'deidentifyStudy',
  concurrency: 1,
  async run({ studyId, masks }, { store, platform, progress, taskId }) {
    const where = { studyId, id: { $in: Object.keys(masks) } };
    const files = inAcquisitionOrder(await store.list(StudyFile, { where, orderBy: { id: 'asc' } }));
    const outgoing = await outgoingFiles(platform, files);
    await using scratch = await scratchFolder(await unfinishedFolder(platform.config.DATA_DIR));
    const pseudonym = `ANON${randomBytes(4).toString('hex').toUpperCase()}`;
    const shared = { secret: randomUUID(), pseudonym, path: scratch.file('image') };

    async function* images(): AsyncGenerator<DiscFile> {
      for (const [index, file] of files.entries()) {
        await progress(index, files.length);
        const own = {
          source: await sourceOf(platform, file),
          attributes: outgoing[index]!.attributes,
          masks: masks[file.id]!,
        };
        const written = await deidentifier.run('deidentify', { ...shared, ...own }).catch((error: Error) => {
          throw 'status' in error
            ? error
            : conflict('CANNOT_BE_SHOWN', `Image ${index + 1} could not be masked. ${error.message}`);
        });
        yield { ...written, body: createReadStream(shared.path) };
      }
    }
    await pipeline(discZip(images()), createWriteStream(scratch.file('zip'), { flush: true }));
    await fileStore(platform).adopt(exportKey(taskId), scratch.file('zip'));
    return { studyId, url: `/api/files/deidentified/${taskId}`, imageCount: files.length };
  },
});
