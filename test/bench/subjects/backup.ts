import { makeStudy } from '@chordae/phantom/study.ts';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClinic } from '../../support/clinic.ts';
import { succeed } from '../../support/commands.ts';
import { eventually } from '../../support/eventually.ts';
import type { OwnInstallation } from '../../support/installation.ts';
import { storescu, studyWithFiles } from '../../support/send-dicom.ts';
import { addRows } from '../many-rows.ts';
import { median, under, type Row } from '../rows.ts';

export const title = 'Backup, restore and verify of 20 routine echoes and 400,000 rows';

async function timed<Result>(work: () => Promise<Result>) {
  const start = performance.now();
  const result = await work();
  return { result, ms: performance.now() - start };
}

const megabytesIn = (output: string) => Number(/([\d.]+) MB/.exec(output)?.[1]);

export async function measure(installation: OwnInstallation): Promise<Row[]> {
  const { admin, site } = await createClinic({}, installation);
  async function addEchoes(count: number) {
    for (let sent = 0; sent < count; sent++) {
      const { files, studyInstanceUid } = await makeStudy();
      await storescu(installation, site.aETitle, files);
      await studyWithFiles(admin, studyInstanceUid, files.length);
    }
    await eventually(async () => {
      if ((await admin.get('/api/status')).jobs.length > 0) throw new Error('Jobs are still running');
    }, 600_000);
  }
  await addEchoes(20);
  for (const name of ['PatientEntity', 'StudyEntity', 'MeasurementEntity', 'AuditEntity'])
    await addRows(installation, name, site.id);

  using scratch = mkdtempDisposableSync(join(tmpdir(), 'chordae-bench-'));
  const [folder, env] = [join(scratch.path, 'backups'), { DATA_DIR: installation.dataDir }];
  const first = await timed(() => succeed(['backup', folder], env));
  await addEchoes(1);
  const second = await timed(() => succeed(['backup', folder], env));
  const verified = await timed(() => succeed(['verify'], env));
  const restored = await timed(() => succeed(['restore', folder], { DATA_DIR: join(scratch.path, 'restored') }));
  const looks = [];
  for (let look = 0; look < 9; look++) looks.push((await timed(() => admin.get('/api/status'))).ms);
  return [
    under(`First backup, of ${megabytesIn(first.result)} MB`, first.ms, 30_000),
    under('The next, after one more echo', second.ms, 15_000),
    under('What that one wrote', megabytesIn(second.result), 25, 'MB'),
    under('Verify', verified.ms, 30_000),
    under('Restore', restored.ms, 120_000),
    under("The status page's call", median(looks), 100),
  ];
}
