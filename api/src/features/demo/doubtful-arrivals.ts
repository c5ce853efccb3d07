import { Site } from '@chordae/domain/entities/sites.ts';
import type { StudyOptions } from '@chordae/phantom/study.ts';
import { join } from 'node:path';
import { scratchFolder } from '../../adapters/programs.ts';
import { defineJob } from '../../platform/job.ts';
import { uploadFile } from '../arrivals/upload.ts';
import { painter } from './case-jobs.ts';
import { SITES } from './cast.ts';

export const RESTARTED = { id: 'DEMO4001', name: 'Placeholder^Petra', birthDate: '1957-08-23', sex: 'F' };

/** An exam in two halves, to merge, and two that wait in reconciliation. */
const ARRIVALS: (StudyOptions & { time: string })[] = [
  { time: '08:05', patient: RESTARTED, protocol: ['plax', 'psax'] },
  { time: '08:20', patient: RESTARTED, protocol: ['a4c', 'a4cColour'] },
  { time: '08:40', patient: { ...RESTARTED, name: 'Plaseholder^Petra' }, protocol: ['a4c', 'mitralPw'] },
  { time: '07:30', patient: { id: undefined, name: 'Emergency^Bed4', birthDate: undefined }, protocol: ['plax'] },
];

export const addDoubtfulArrivals = defineJob<{ today: string }>({
  kind: 'addDoubtfulArrivals',
  async run({ today }, { platform }) {
    const { system, config } = platform;
    const site = await system.find(Site, { aETitle: SITES.harbour.aETitle });
    if (!site) return;
    for (const [index, { time, ...arrival }] of ARRIVALS.entries()) {
      await using scratch = await scratchFolder();
      const options = {
        ...arrival,
        report: false,
        studyDate: `${today}T${time}`,
        studyInstanceUid: `2.25.${Date.parse(today)}${4000 + index}`,
        cacheDir: join(config.DATA_DIR, 'phantom'),
      };
      for (const path of await painter.run('paintStudy', { folder: scratch.file('.'), options }))
        await uploadFile(platform, system, { site, path });
    }
  },
});
