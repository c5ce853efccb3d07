import { chromium } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromiumLaunchOptions } from '../../support/browser/chromium.ts';
import { createClinic, signInPage } from '../../support/clinic.ts';
import { newIdentity } from '../../support/files.ts';
import type { Installation } from '../../support/installation.ts';
import { imageFile } from '../../support/pictures.ts';
import type { Row } from '../rows.ts';

export const title = 'Uploading a 2 GB study from the browser: 100 uncompressed clips of 20 MB';

const [CLIPS, FRAMES] = [100, 14];

/** Resident megabytes of this process's child whose command matches, with all of its own children. */
function memoryOf(command: RegExp) {
  const processes = [
    ...execFileSync('ps', ['-eo', 'pid,ppid,rss,args'])
      .toString()
      .matchAll(/^ *(\d+) +(\d+) +(\d+) (.*)/gm),
  ];
  const under = (pid: string) => processes.filter(([, , parent]) => parent === pid);
  const total = (found: typeof processes): number =>
    found.reduce((sum, [, pid, , kB]) => sum + Number(kB) / 1024 + total(under(pid)), 0);
  return total(under(String(process.pid)).filter(([, , , , args]) => command.test(args)));
}

export async function measure(installation: Installation): Promise<Row[]> {
  const clinic = await createClinic({}, installation);
  await using folder = await mkdtempDisposable(join(tmpdir(), 'chordae-bench-'));
  const tags = { ...newIdentity(), Rows: 600, Columns: 800, NumberOfFrames: FRAMES, FrameTime: 33 };
  const pixels = Buffer.alloc(600 * 800 * 3 * FRAMES, 'level memory');
  for (let clip = 0; clip < CLIPS; clip++) await writeFile(join(folder.path, `IM${clip}`), imageFile(tags, [pixels]));

  await using browser = await chromium.launch(chromiumLaunchOptions());
  const page = await browser.newPage();
  await signInPage(page, clinic.doctor);
  await page.goto(`${installation.url}/patientdashboard`);
  await page.getByRole('button', { name: 'Upload Study' }).click();
  await page.getByLabel('Folder').setInputFiles(folder.path);
  await page.getByRole('button', { name: `Upload ${CLIPS} files` }).click();
  const start = performance.now();
  const samples: Record<'API' | 'Browser', number>[] = [];
  const sampling = setInterval(() => samples.push({ API: memoryOf(/main\.ts/), Browser: memoryOf(/chromium/) }), 500);
  await page
    .getByText(`${CLIPS} uploaded`)
    .waitFor({ timeout: 600_000 })
    .finally(() => clearInterval(sampling));

  const halves = [samples.slice(0, samples.length / 2), samples.slice(samples.length / 2)];
  const rows = (['API', 'Browser'] as const).flatMap((side): Row[] => {
    const [first, second] = halves.map((half) => Math.max(...half.map((sample) => sample[side])));
    return [
      { measure: `${side}: peak in the first half`, unit: 'MB', ours: first, target: '', met: true },
      {
        measure: `${side}: peak in the second half`,
        unit: 'MB',
        ours: second,
        target: 'within 20%',
        met: second < first * 1.2,
      },
    ];
  });
  return [
    { measure: 'Until every clip is in the study', unit: 'ms', ours: performance.now() - start, target: '', met: true },
    ...rows,
  ];
}
