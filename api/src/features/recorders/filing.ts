import type { UnmatchedReason } from '@chordae/domain/recorders/matching.ts';
import { folderOf } from '@chordae/domain/recorders/recorders.ts';
import type { RecordingFacts } from '@chordae/domain/ecg/recording.ts';
import { Asset } from '@chordae/domain/entities/assets.ts';
import type { NewRow, Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Recording, UnmatchedFile } from '@chordae/domain/entities/recorders.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import type { Store } from '../../data/store.ts';
import { processRecording } from './process-job.ts';

/** A checked EDF file that is safely on disk. */
export interface StoredRecording {
  fileName: string;
  contentType: string;
  byteSize: number;
  storeKey: string;
  facts: RecordingFacts;
}

/** In an elevated transaction. The same file sent again is kept once. */
export async function fileRecording(
  store: Store,
  { fileName, contentType, byteSize, storeKey, facts }: StoredRecording,
  { studyId, assetId }: { studyId: string; assetId: string | null },
): Promise<Row<typeof StudyFile>> {
  const study = await store.get(Study, studyId, { lock: true });
  const earlier = await store.list(StudyFile, { where: { studyId, fileType: 'RAW_EDF' } });
  const same = earlier.find((file) => file.storeKey === storeKey);
  if (same) return same;
  const file = await store.create(StudyFile, {
    studyId,
    fileType: 'RAW_EDF',
    store: 'DISK',
    fileName,
    contentType,
    byteSize,
    storeKey,
  });
  // Test data that came first was made from this recording, which then needs no analysis.
  const isAnalysed = study.procedureStatus === 'ANALYSED' && earlier.length === 0;
  const folder = assetId && !isAnalysed ? folderOf(await store.get(Asset, assetId)) : null;
  await store.create(Recording, { studyFileId: file.id, facts, folder });
  await store.update(Study, studyId, {
    studyFilesCount: study.studyFilesCount + 1,
    ecgId: file.id,
    ...(!isAnalysed && { procedureStatus: 'DATA_UPLOADED' }),
  });
  for (const id of await store.ids(UnmatchedFile, { where: { siteId: study.siteId, storeKey } }))
    await store.remove(UnmatchedFile, id);
  await store.enqueue(processRecording, { studyFileId: file.id });
  return file;
}

/** Puts a file on the reconciliation list, once however often it comes. The store is elevated. */
export async function holdFile(
  store: Store,
  file: Omit<NewRow<typeof UnmatchedFile>, 'reason'>,
  reason: UnmatchedReason,
): Promise<Row<typeof UnmatchedFile>> {
  const held = await store.find(UnmatchedFile, { siteId: file.siteId, storeKey: file.storeKey });
  return held
    ? store.update(UnmatchedFile, held.id, { reason, dismissal: null })
    : store.create(UnmatchedFile, { ...file, reason });
}
