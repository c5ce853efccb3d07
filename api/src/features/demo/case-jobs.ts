import { Measurement } from '@chordae/domain/entities/measurements.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { refresh } from '@chordae/domain/reports/draft.ts';
import { chooseOption, mergeSentences } from '@chordae/domain/reports/edits.ts';
import { DAY_MS } from '@chordae/domain/time.ts';
import type { StudyOptions } from '@chordae/phantom/study.ts';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { threadsFor } from '../../adapters/threads.ts';
import { defineJob } from '../../platform/job.ts';
import { actorOf } from '../../platform/identity/actors.ts';
import { uploadFile } from '../arrivals/upload.ts';
import { reportState, workingReport } from '../reports/report-state.ts';
import { saveReport } from '../reports/save.ts';
import { CASES, type DemoCase } from './cases.ts';
import { CARDIOLOGIST, REFERRERS, SITES } from './cast.ts';
import { addReferral } from './referrals.ts';

const NORMAL_STUDY = 'Normal study';

export const painter = threadsFor<typeof import('./paint-thread.ts')>(new URL('./paint-thread.ts', import.meta.url), {
  count: 1,
  limitMs: 10 * 60_000,
});

function phantomOptions(index: number, today: string): StudyOptions & { studyInstanceUid: string } {
  const { patient, daysAgo, heart, protocol } = CASES[index] as DemoCase;
  const daysBefore = (days: number): string => new Date(Date.parse(today) - days * DAY_MS).toISOString().slice(0, 10);
  const referrer = REFERRERS[index % REFERRERS.length];
  const time = new Date((15 * 60 - (index % 12) * 35) * 60_000).toISOString().slice(11, 16);
  return {
    patient: { ...patient, birthDate: daysBefore(patient.ageInDays) },
    studyDate: `${daysBefore(daysAgo)}T${time}`,
    accessionNumber: `DA${5000 + index}`,
    referrer: `${referrer?.lastName}^${referrer?.firstName}^^${referrer?.prefix}`,
    // The same on a second attempt, which then adds nothing twice.
    studyInstanceUid: `2.25.${Date.parse(today)}${1000 + index}`,
    heart,
    protocol,
  };
}

/** Reports a demo study as its cardiologist, through the same workflow as a person. */
export const reportDemoCase = defineJob<{ index: number; studyId: string }>({
  kind: 'reportDemoCase',
  concurrency: 1,
  async run({ index, studyId }, { platform }) {
    const { system } = platform;
    const plan = CASES[index]?.report;
    const doctor = await system.find(User, { email: CARDIOLOGIST.email });
    const state = await reportState(system, studyId);
    if (!plan || !doctor || state.working) return;
    if (!(await system.count(Measurement, { studyId, name: 'lvidd' })))
      throw new Error('The measurements are not in yet.');

    const { context } = state;
    const report = workingReport(state);
    let content = refresh({ ...report.reportDataGenerated, ...plan.content }, context);
    for (const [id, option] of Object.entries(plan.choices ?? {}))
      content = refresh(chooseOption(content, context, id, option), context);
    const normal = context.template.sentenceTemplates[NORMAL_STUDY];
    if (normal) content = mergeSentences(content, context, NORMAL_STUDY, normal);
    await saveReport(platform.storeFor(await actorOf(system, doctor, true)), studyId, {
      ...report,
      reportDataGenerated: { ...content, ccRecipients: [] },
      reportStatus: plan.status,
      acknowledgeWarnings: true,
    });
  },
});

/** Makes a demo study's images, and takes them in as any upload. */
export const addDemoCase = defineJob<{ index: number; today: string }>({
  kind: 'addDemoCase',
  concurrency: 1,
  async run({ index, today }, { platform }) {
    const { system, config } = platform;
    const demoCase = CASES[index];
    const site = demoCase && (await system.find(Site, { aETitle: SITES[demoCase.site].aETitle }));
    if (!demoCase || !site) return;
    const options = { ...phantomOptions(index, today), cacheDir: join(config.DATA_DIR, 'phantom') };
    await using folder = await mkdtempDisposable(join(tmpdir(), 'chordae-demo-'));
    for (const path of await painter.run('paintStudy', { folder: folder.path, options, ct: demoCase.ct })) {
      await uploadFile(platform, system, { site, path });
    }

    const study = await system.find(Study, { siteId: site.id, studyInstanceUID: options.studyInstanceUid });
    if (!study) throw new Error('The demo study was not taken in.');
    const { clinicalDetails, urgent } = demoCase;
    await system.update(Study, study.id, {
      clinicalDetails,
      urgent,
      sonographer: 'Sonny Demo',
      assignedDoctor: 'Dr Cora Demo',
    });
    if (index % 4 !== 3) await addReferral(platform, study.id);
    if (demoCase.report) await system.enqueue(reportDemoCase, { index, studyId: study.id }, { delayMs: 1000 });
  },
});
