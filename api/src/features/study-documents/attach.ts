import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import type { DocumentType } from '@chordae/domain/study-documents.ts';
import type { Store } from '../../data/store.ts';
import type { ReceivedDocument } from './receive.ts';

/** Puts a file in a study that the actor may update. Sent again while it is the slot's newest, it is kept once. */
export function attachDocument(
  caller: Store,
  studyId: string,
  fileType: DocumentType,
  document: ReceivedDocument,
): Promise<Row<typeof StudyFile>> {
  return caller.transaction(async (store) => {
    const { studyFilesCount } = await store.get(Study, studyId, { action: 'update', lock: true });
    const elevated = store.elevated();
    const newest = await elevated.find(StudyFile, { studyId, fileType }, { orderBy: { id: 'desc' } });
    if (newest?.storeKey === document.storeKey) return newest;
    await elevated.update(Study, studyId, { studyFilesCount: studyFilesCount + 1 });
    return elevated.create(StudyFile, { ...document, studyId, fileType, store: 'DISK' });
  });
}

export function discardDocument(caller: Store, id: string): Promise<void> {
  return caller.transaction(async (store) => {
    const { studyId } = await store.get(StudyFile, id, { action: 'discard' });
    const { studyFilesCount } = await store.get(Study, studyId, { lock: true });
    await store.elevated().remove(StudyFile, id);
    await store.elevated().update(Study, studyId, { studyFilesCount: studyFilesCount - 1 });
  });
}
