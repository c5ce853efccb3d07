import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { beforeWrite } from '../../data/write-hook.ts';
import type { Feature } from '../../platform/feature.ts';
import { handoutHooks, handoutRoutes } from './handouts.ts';
import { listRoutes } from './lists.ts';
import { processRecording, surveyor, withdrawCopy, withdrawOnRemoval } from './process-job.ts';
import { reconcileRoutes } from './reconcile.ts';
import { watchForPdfs } from './returned-pdfs.ts';
import { uploadRoutes } from './upload.ts';

/** However test data reaches a study. */
const markAnalysed = beforeWrite(StudyFile, async ({ changes, before, store }) => {
  const { fileType } = { ...before, ...changes };
  if (changes.studyId && fileType === 'HOLTER_REPORT')
    await store.update(Study, changes.studyId, { procedureStatus: 'ANALYSED' });
});

export const recorders: Feature = {
  routes: [...listRoutes, ...handoutRoutes, ...uploadRoutes, ...reconcileRoutes],
  jobs: [processRecording, withdrawCopy],
  hooks: [...handoutHooks, markAnalysed, withdrawOnRemoval],
  start: () => () => surveyor.stop(),
  lead: (platform) => watchForPdfs(platform).stop,
};
