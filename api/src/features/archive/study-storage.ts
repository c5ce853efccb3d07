import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import type { Store } from '../../data/store.ts';

/** Makes the study's status follow its files'. The store is elevated, and holds the study's lock. */
export async function refreshStorage(store: Store, studyId: string): Promise<void> {
  const has = async (status: 'ARCHIVED' | 'RESTORING'): Promise<boolean> =>
    (await store.find(StudyFile, { studyId, status })) !== undefined;
  const before = await store.get(Study, studyId);
  const storage = (await has('RESTORING')) ? 'RESTORING' : (await has('ARCHIVED')) ? 'ARCHIVED' : 'AVAILABLE';
  const isBack = storage === 'AVAILABLE' && before.storage !== storage;
  await store.update(Study, studyId, { storage, ...(isBack && { archiveDate: null, storageProblem: null }) });
}
