import { tooLarge } from '@chordae/domain/errors.ts';
import { LARGEST_DOCUMENT_BYTES } from '@chordae/domain/study-documents.ts';
import type { Context } from 'koa';
import { createHash } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { unfinishedPath } from '../../adapters/file-store/disk-store.ts';
import type { Platform } from '../../platform/feature.ts';
import { storedFiles } from '../documents/stored-files.ts';
import { judge } from './judge.ts';

/** A judged file that is safely on disk, and in no study yet. */
export interface ReceivedDocument {
  fileName: string;
  contentType: string;
  byteSize: number;
  pageCount: number;
  storeKey: string;
}

export type Content = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** A saved copy opens by its ending, so the name is made to end as the content does. */
function nameFor(given: string, endings: string[]): string {
  const name =
    (given.split(/[\\/]/).at(-1) ?? '').replaceAll(/\p{C}/gu, '').trim().slice(-240).toWellFormed() || 'document';
  return endings.some((ending) => name.toLowerCase().endsWith(`.${ending}`)) ? name : `${name}.${endings[0]}`;
}

/** The file that is a request's body. It is left open when reading stops early, so that a refusal can be answered. */
export async function* bodyOf(ctx: Context, limit = LARGEST_DOCUMENT_BYTES): AsyncGenerator<Uint8Array> {
  try {
    if (ctx.request.length > limit) throw tooLarge(limit);
    yield* ctx.req.iterator({ destroyOnReturn: false });
  } finally {
    ctx.req.resume();
  }
}

/** Streams a file to disk, and keeps it unless `judgeFile` refuses it. Call it before a transaction, not inside one. */
export async function receiveFile<Verdict extends { endings: string[] }>(
  platform: Platform,
  content: Content,
  { fileName, limit }: { fileName: string; limit: number },
  judgeFile: (path: string) => Promise<Verdict>,
): Promise<Omit<Verdict, 'endings'> & Pick<ReceivedDocument, 'fileName' | 'byteSize' | 'storeKey'>> {
  const path = await unfinishedPath(platform.config.DATA_DIR);
  const hash = createHash('sha256');
  let byteSize = 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of content) {
      byteSize += chunk.length;
      if (byteSize > limit) throw tooLarge(limit);
      hash.update(chunk);
      yield chunk;
    }
  }
  try {
    await writeFile(path, counted(), { flush: true });
    const { endings, ...verdict } = await judgeFile(path);
    const storeKey = await storedFiles(platform).adopt(path, hash.digest('hex'));
    return { ...verdict, fileName: nameFor(fileName, endings), byteSize, storeKey };
  } finally {
    await rm(path, { force: true });
  }
}

/** A PDF or a picture, judged by its content. */
export function receiveDocument(
  platform: Platform,
  content: Content,
  { fileName, onlyPdf = false }: { fileName: string; onlyPdf?: boolean },
): Promise<ReceivedDocument> {
  return receiveFile(platform, content, { fileName, limit: LARGEST_DOCUMENT_BYTES }, (path) => judge(path, onlyPdf));
}
