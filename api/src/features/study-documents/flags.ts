import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { DOCUMENT_FLAGS, isDocumentType } from '@chordae/domain/study-documents.ts';
import type { Store } from '../../data/store.ts';
import { beforeRemove, beforeWrite, type WriteHook } from '../../data/write-hook.ts';

async function leave(store: Store, { id, studyId, fileType }: Row<typeof StudyFile>): Promise<void> {
  if (!isDocumentType(fileType)) return;
  const others = await store.count(StudyFile, { studyId, fileType, id: { $ne: id } });
  await store.update(Study, studyId, { [DOCUMENT_FLAGS[fileType]]: others > 0 });
}

/** A study's `…Exist` fields follow its files, whichever workflow adds, moves or removes one. */
export const flagHooks: WriteHook[] = [
  beforeWrite(StudyFile, async ({ changes, before, store }) => {
    if (!changes.studyId && !changes.fileType) return;
    if (before) await leave(store, before);
    const { studyId, fileType } = { ...before, ...changes };
    if (studyId && fileType && isDocumentType(fileType)) {
      await store.update(Study, studyId, { [DOCUMENT_FLAGS[fileType]]: true });
    }
  }),
  beforeRemove(StudyFile, ({ before, store }) => leave(store, before)),
];
