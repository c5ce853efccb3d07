import type { FileHeader } from '@chordae/domain/arrivals/file-header.ts';
import { HOLD_REASONS } from '@chordae/domain/arrivals/holds.ts';
import type { UploadLine } from '@chordae/domain/uploads.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { fileStore } from '../../adapters/file-store/file-store.ts';
import { defineTask, type TaskContext } from '../../platform/task.ts';
import { uploadFile } from '../arrivals/upload.ts';
import type { Declared } from './staging.ts';
import { unzip } from './unzip.ts';
import { isZip, missingTags, verdictOnUnreadable } from './verdicts.ts';

type Verdict = Omit<UploadLine, 'name'>;

async function takeFile({ platform, store }: TaskContext, path: string, declared: Declared): Promise<Verdict> {
  const { siteId, dob, studyInstanceUid, sopInstanceUid } = declared;
  function objection(header: FileHeader): string | undefined {
    if (studyInstanceUid && studyInstanceUid !== header.study.uid) return 'Study Instance UID mismatch across files.';
    if (sopInstanceUid && sopInstanceUid !== header.file.sopInstanceUid)
      return 'Its SOP Instance UID is not the one that the upload began with.';
    return missingTags(header);
  }
  const upload = await uploadFile(platform, store, { site: await store.get(Site, siteId), path, objection, dob });
  if ('refusal' in upload)
    return upload.header ? { outcome: 'REFUSED', message: upload.refusal } : verdictOnUnreadable(upload.refusal);
  if (upload.outcome !== 'FILED')
    return { outcome: 'HELD', message: `${HOLD_REASONS[upload.outcome]}. It waits in Reconciliation.` };
  const { studyId } = (await store.find(StudyFile, { siteId, sopInstanceUid: upload.header.file.sopInstanceUid }))!;
  return upload.isRepeat
    ? { outcome: 'DUPLICATE', message: 'The site already has this file.', studyId }
    : { outcome: 'FILED', message: '', studyId };
}

async function takeAll(context: TaskContext, path: string, declared: Declared): Promise<UploadLine[]> {
  if (!isZip(await buffer(createReadStream(path, { end: 3 })))) {
    const verdict = await takeFile(context, path, declared);
    if (verdict.outcome === 'REFUSED' || verdict.outcome === 'SKIPPED')
      throw new ApiError(422, 'REFUSED', verdict.message);
    return [{ name: declared.fileName, ...verdict }];
  }
  // A zip may hold several patients, so nothing that was said of one file holds for its contents.
  const { uploaderId, siteId, fileName } = declared;
  const lines: UploadLine[] = [];
  for await (const { name, index, count, ...entry } of unzip(path)) {
    await context.progress(index, count);
    const verdict: Verdict =
      'path' in entry
        ? await takeFile(context, entry.path, { uploaderId, siteId, fileName })
        : { outcome: 'REFUSED', message: entry.refusal };
    lines.push({ name: `${fileName}/${name}`, ...verdict });
  }
  if (lines.length === 0) throw new ApiError(422, 'REFUSED', 'The zip is empty.');
  return lines;
}

export const takeInUpload = defineTask<{ key: string; declared: Declared }, { files: UploadLine[] }>({
  kind: 'takeInUpload',
  concurrency: 4,
  async run({ key, declared }, context) {
    const path = await fileStore(context.platform).fetch(key);
    if (!path) throw new ApiError(410, 'EXPIRED', 'The upload waited for more than a day. Upload the file again.');
    return { files: await takeAll(context, path, declared) };
  },
  cleanUp: ({ key }, platform) => fileStore(platform).remove(key),
});
