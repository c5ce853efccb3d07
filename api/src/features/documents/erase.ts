import { ENTITIES } from '@chordae/domain/entities/all.ts';
import type { StoredFile } from '@chordae/domain/entities/model/field.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { UnmatchedFile } from '@chordae/domain/entities/recorders.ts';
import { Report } from '@chordae/domain/entities/reports.ts';
import { RenderedReport } from '@chordae/domain/entities/templates.ts';
import { dirname } from 'node:path';
import { fileStore } from '../../adapters/file-store/file-store.ts';
import type { Store } from '../../data/store.ts';
import { beforeRemove, beforeWrite, type WriteHook } from '../../data/write-hook.ts';
import type { Platform } from '../../platform/feature.ts';
import { defineJob, type JobDefinition } from '../../platform/job.ts';
import { documentKey, storedFiles } from './stored-files.ts';

interface Unwanted {
  hash: string;
  /** Of a file that someone uploaded. */
  contentType?: string | null;
}

/** A file is stored a moment before its row, so one this new may be on its way into another record. */
const SETTLING_MS = 60_000;

const FILE_FIELDS = ENTITIES.filter(({ view }) => !view).flatMap((entity) =>
  Object.entries(entity.fields).flatMap(([name, { file }]) => (file ? [{ entity, name, many: file.many }] : [])),
);

/** Files are named by their content, so any other record may hold the very same one. */
async function isInUse(system: Store, { hash, contentType }: Unwanted): Promise<boolean> {
  const mentions = { $like: `%${hash}%` };
  const counts = [
    () => system.count(StudyFile, { storeKey: hash }),
    () => system.count(UnmatchedFile, { storeKey: hash }),
    () => system.count(RenderedReport, { $or: [{ pdfHash: hash }, { textHash: hash }, { messagePdfHash: hash }] }),
    ...FILE_FIELDS.map((field) => () => system.count(field.entity, { [field.name]: mentions })),
  ];
  // Signing freezes the logo, signature and letterhead of its day.
  if (contentType?.startsWith('image/') || contentType === 'application/pdf')
    counts.push(() => system.count(Report, { signedDocument: mentions } as object));
  for (const count of counts) if ((await count()) > 0) return true;
  return false;
}

async function isSettling(platform: Platform, hash: string, askedAt: number): Promise<boolean> {
  for await (const { key, modifiedMs } of fileStore(platform).list(dirname(documentKey(hash))))
    if (key === documentKey(hash)) return askedAt - modifiedMs < SETTLING_MS;
  return false;
}

export const eraseDocument: JobDefinition<Unwanted> = defineJob<Unwanted>({
  kind: 'eraseDocument',
  concurrency: 1,
  async run(unwanted, { platform }) {
    // The search can be long, and misses a row that is written meanwhile.
    const askedAt = Date.now();
    if (await isInUse(platform.system, unwanted)) return;
    if (unwanted.contentType && (await isSettling(platform, unwanted.hash, askedAt)))
      return platform.system.enqueue(eraseDocument, unwanted, { delayMs: SETTLING_MS });
    await storedFiles(platform).remove(unwanted.hash);
  },
});

async function eraseAll(store: Store, files: Unwanted[]): Promise<void> {
  for (const { hash, contentType } of files) await store.enqueue(eraseDocument, { hash, contentType });
}

/** A patient's file goes with the last record that holds it. */
export const eraseWithRecords: WriteHook[] = [
  beforeRemove(StudyFile, ({ before: { store: place, storeKey: hash, contentType }, store }) =>
    eraseAll(store, place === 'DISK' ? [{ hash, contentType }] : []),
  ),
  beforeRemove(RenderedReport, ({ before: { pdfHash, textHash, messagePdfHash }, store }) =>
    eraseAll(
      store,
      [pdfHash, textHash, messagePdfHash].flatMap((hash) => (hash ? [{ hash }] : [])),
    ),
  ),
  ...FILE_FIELDS.filter(({ many }) => many).flatMap(({ entity, name }) => [
    beforeRemove(entity, ({ before, store }) => eraseAll(store, before[name] as StoredFile[])),
    beforeWrite(entity, async ({ before, changes, store }) => {
      const [held, kept] = [before?.[name], changes[name]] as (StoredFile[] | undefined)[];
      if (held && kept)
        await eraseAll(
          store,
          held.filter((file) => !kept.some(({ hash }) => hash === file.hash)),
        );
    }),
  ]),
];
