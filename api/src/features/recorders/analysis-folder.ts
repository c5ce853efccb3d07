import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Recording } from '@chordae/domain/entities/recorders.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { join } from 'node:path';
import type { Store } from '../../data/store.ts';
import type { Config } from '../../platform/config.ts';

export const analysisRoot = ({ ANALYSIS_DIR, DATA_DIR }: Config): string => ANALYSIS_DIR ?? join(DATA_DIR, 'analysis');

/** Named by the file's id, so that the name says nothing of the patient and the answer can be told by it. */
export const placedPath = (config: Config, folder: string, studyFileId: string): string =>
  join(analysisRoot(config), folder, `${studyFileId}.edf`);

/** Notes how a recording fared, and shows it on a study that still waits for its analysis. */
export function noteOutcome(
  system: Store,
  { id, studyFileId }: Pick<Row<typeof Recording>, 'id' | 'studyFileId'>,
  problem: string | null,
): Promise<void> {
  return system.transaction(async (store) => {
    const file = await store.find(StudyFile, { id: studyFileId });
    if (!file) return;
    const { procedureStatus } = await store.get(Study, file.studyId, { lock: true });
    await store.update(Recording, id, { problem: problem?.slice(0, 255) ?? null });
    if (procedureStatus === 'ANALYSED' || procedureStatus === 'DEVICE_ON_PATIENT') return;
    const files = store.valuesOf(StudyFile, 'id', { studyId: file.studyId });
    const hasProblem = await store.count(Recording, { studyFileId: { $in: files }, problem: { $ne: null } });
    await store.update(Study, file.studyId, {
      procedureStatus: hasProblem ? 'ERROR_PROCESSING_DATA' : 'DATA_PROCESSED',
    });
  });
}
