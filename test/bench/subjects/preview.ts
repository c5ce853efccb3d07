import { makeStudy } from '@chordae/phantom/study.ts';
import { chromium, type Locator } from '@playwright/test';
import { chromiumLaunchOptions } from '../../support/browser/chromium.ts';
import { createClinic, signInPage } from '../../support/clinic.ts';
import type { Installation } from '../../support/installation.ts';
import { reportPath } from '../../support/reports.ts';
import { stow, studyWithFiles } from '../../support/send-dicom.ts';
import { median, under, type Row } from '../rows.ts';

export const title = 'Report preview';

const RUNS = 9;
const TARGET_MS = 300;

/** From the click until the first page is drawn. */
function timePreview(tab: Locator) {
  return tab.evaluate(async (button: HTMLElement) => {
    const start = performance.now();
    button.click();
    while (!document.querySelector('canvas[aria-label^="Page 1 "]')) await new Promise(requestAnimationFrame);
    return performance.now() - start;
  });
}

export async function measure(installation: Installation): Promise<Row[]> {
  const { site, doctor } = await createClinic({}, installation);
  const { files, studyInstanceUid } = await makeStudy({
    size: 'tiny',
    protocol: 'brief',
    heart: 'severeAorticStenosis',
  });
  await stow(doctor.api, site.id, files);
  const { id } = await studyWithFiles(doctor.api, studyInstanceUid, files.length);

  const served: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await doctor.api.get(`${reportPath(id)}.pdf`);
    served.push(performance.now() - start);
  }

  await using browser = await chromium.launch(chromiumLaunchOptions());
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await signInPage(page, doctor);
  await page.goto(`${installation.url}/studypage/${id}`);
  const viewer = page.frameLocator('iframe');
  await viewer.getByRole('tab', { name: 'Preview' }).waitFor();
  // A reader looks at the images first.
  await page.waitForTimeout(4000);
  const shown: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    await viewer.getByRole('tab', { name: 'Measurements' }).click();
    await viewer.getByRole('textbox', { name: 'LVIDd', exact: true }).waitFor();
    shown.push(await timePreview(viewer.getByRole('tab', { name: 'Preview' })));
  }
  return [
    under('The server answers a draft as PDF/A', median(served), TARGET_MS),
    under('Click on Preview to its first page', median(shown.slice(1)), TARGET_MS),
    under('The same the first time', shown[0] ?? Infinity, TARGET_MS),
  ];
}
