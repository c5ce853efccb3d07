import { makeStudy } from '@chordae/phantom/study.ts';
import { createClinic, unique, type Clinic } from '../../support/clinic.ts';
import { eventually } from '../../support/eventually.ts';
import type { Installation } from '../../support/installation.ts';
import { CONFIRM, reportPath } from '../../support/reports.ts';
import { storescu, studyWithFiles } from '../../support/send-dicom.ts';
import { median, timed, under, type Row } from '../rows.ts';

export const title = 'Reports';

const RUNS = 5;

/** One study with severe aortic stenosis, from its cart's report to its signature. */
async function timeReport({ installation, site, doctor: { api } }: Clinic) {
  const options = { patient: { id: unique() }, referrer: 'Referrer^Robin', size: 'tiny', protocol: 'brief' } as const;
  const { files, studyInstanceUid } = await makeStudy({ ...options, heart: 'severeAorticStenosis' });
  const { report = [], loop = [] } = Object.groupBy(files, ({ kind }) => kind);
  await storescu(installation, site.aETitle, loop);
  const path = reportPath((await studyWithFiles(api, studyInstanceUid, loop.length)).id);

  await storescu(installation, site.aETitle, report);
  const draft = await timed(() =>
    eventually(async () => {
      if (!(await api.get(path)).reportData.includes('Severe aortic stenosis')) throw new Error('Not drafted yet');
    }),
  );
  const preview = await timed(() => api.get(`${path}.pdf?working=true`));
  const body = { ...(await api.get(path)), ...CONFIRM };
  const confirm = await timed(() => api.post(path, body));
  // Waits for the signed PDF, so that its rendering does not slow the next run.
  await api.get(`${path}.pdf`);
  return { draft, preview, confirm };
}

export async function measure(installation: Installation): Promise<Row[]> {
  const clinic = await createClinic({}, installation);
  const runs: Awaited<ReturnType<typeof timeReport>>[] = [];
  for (let run = 0; run < RUNS; run++) runs.push(await timeReport(clinic));
  const medianOf = (name: keyof (typeof runs)[number]) => median(runs.map((run) => run[name]));
  return [
    under(`Cart's report accepted to drafted report, median of ${RUNS}`, medianOf('draft'), 1000),
    under(`Preview PDF, median of ${RUNS}`, medianOf('preview'), 300),
    under(`Confirming answers, median of ${RUNS}`, medianOf('confirm'), 200),
  ];
}
