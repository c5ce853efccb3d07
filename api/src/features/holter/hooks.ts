import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { isHolterLike, statusFor } from '@chordae/domain/holter/status.ts';
import { namesSomeoneElse } from '@chordae/domain/holter/test-data.ts';
import { beforeWrite, type WriteHook } from '../../data/write-hook.ts';
import { storedFiles } from '../documents/stored-files.ts';
import { openAmendment } from '../reports/save.ts';
import { openingText } from './pdf-text.ts';
import { recordStep } from './steps.ts';

/** Workflows speak of any report as provisional or confirmed, and the study shows that in its own family's words. */
const keepStatusInFamily = beforeWrite(Study, ({ changes, before }) => {
  if (!changes.studyType && !changes.reportStatus && changes.distributed === undefined) return;
  const after = { reportStatus: 'NOT_REPORTED', distributed: false, ...before, ...changes } as Row<typeof Study>;
  const status = statusFor(after, before?.reportStatus);
  if (status !== after.reportStatus) changes.reportStatus = status;
});

/** However test data reaches a study, a doctor must then confirm it. A signed version stays current until they do. */
const awaitConfirmation = beforeWrite(StudyFile, async ({ changes, before, store, platform }) => {
  const { studyId, fileType, storeKey, fileName } = { ...before, ...changes };
  if (!changes.studyId || !studyId || !storeKey || fileType !== 'HOLTER_REPORT') return;
  const study = await store.get(Study, studyId, { lock: true });
  if (!isHolterLike(study.studyType)) return;
  const text = await openingText(await storedFiles(platform).fetch(storeKey));
  changes.namesSomeoneElse = namesSomeoneElse(text, await store.get(Patient, study.patientId));
  if (study.reportingDoctorId !== null && !study.amending) await openAmendment(store, studyId);
  await store.update(Study, studyId, { reportStatus: 'AWAITING_CARDIOLOGIST_CONFIRMATION' });
  await recordStep(store, studyId, 'TEST_DATA', { fileName });
});

export const holterHooks: WriteHook[] = [keepStatusInFamily, awaitConfirmation];
