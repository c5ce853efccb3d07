import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { StructuredReport } from '@chordae/domain/entities/measurements.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { isStructuredReport } from '@chordae/domain/images/encodings.ts';
import { readCartItems, UnreadableReport } from '@chordae/domain/measurements/sr/content.ts';
import { parseHeader } from '../../adapters/dicom/parse.ts';
import { defineJob } from '../../platform/job.ts';
import { readOriginal } from '../images/originals.ts';
import { applyImport } from './cart-import.ts';
import { isLocked } from './lock.ts';

function contentOf(file: Uint8Array): Pick<Row<typeof StructuredReport>, 'originalData' | 'problem'> {
  try {
    return { originalData: readCartItems(parseHeader(file).dataset), problem: null };
  } catch (error) {
    // The same bytes would fail on every retry, and the reader needs to hear of it.
    return { originalData: [], problem: error instanceof UnreadableReport ? error.message : 'The file is damaged.' };
  }
}

/** For a structured report, or for an image whose header has a height or weight. */
export const importStructuredReport = defineJob<{ studyFileId: string }>({
  kind: 'importStructuredReport',
  async run({ studyFileId }, { platform }) {
    const file = await platform.system.find(StudyFile, { id: studyFileId });
    if (!file) return;
    const { studyId } = file;
    const content = isStructuredReport(file.sopClassUid ?? '')
      ? contentOf(await readOriginal(platform, file))
      : undefined;

    await platform.system.transaction(async (store) => {
      const study = await store.get(Study, studyId, { lock: true });
      if (content) {
        const report = { ...content, studyId, studyFileId, contentTime: file.contentTime ?? file.created };
        const earlier = await store.find(StructuredReport, { studyFileId });
        await (earlier ? store.update(StructuredReport, earlier.id, report) : store.create(StructuredReport, report));
      }
      if (!isLocked(study)) await applyImport(store, studyId);
    });
  },
});
