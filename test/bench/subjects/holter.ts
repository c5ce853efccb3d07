import { chromium } from '@playwright/test';
import { beats, recorderPrintout } from '../../../api/src/features/demo/recorder-printout.ts';
import { chromiumLaunchOptions } from '../../support/browser/chromium.ts';
import { createClinic, signInPage } from '../../support/clinic.ts';
import { studyPath, uploadTestData } from '../../support/holter.ts';
import type { Installation } from '../../support/installation.ts';
import { CONFIRM, postReport } from '../../support/reports.ts';
import { median, timed, under, type Row } from '../rows.ts';

export const title = 'Holter test data';

const RUNS = 7;
const PAGES = 300;

/** In the portal's window: from the action until the page is drawn in the viewer's frame. */
async function untilDrawn({ page, studyId }: { page: number; studyId?: string }) {
  const viewer = document.querySelector<HTMLIFrameElement>('#viewer')!.contentDocument!;
  const start = performance.now();
  if (studyId) document.querySelector<HTMLElement>(`a[href="/studypage/${studyId}"]`)!.click();
  else viewer.querySelector(`.page[data-page-number="${page}"]`)!.scrollIntoView();
  const drawn = `.page[data-page-number="${page}"][data-loaded]:not(.loadingIcon) canvas`;
  async function until(selector: string) {
    while (!viewer.querySelector(selector)) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
  }
  return { shown: await until(`${drawn}, img[alt^="Page ${page} "]:not([hidden])`), ready: await until(drawn) };
}

export async function measure(installation: Installation): Promise<Row[]> {
  const { doctor, addStudy } = await createClinic({}, installation);
  const { id, patient } = await addStudy({}, { studyType: 'HOLTERFORTYEIGHTHR' });
  const strips = [70, 50, 140].map((rate): [string, ReturnType<typeof beats>] => [`${rate} bpm`, beats('N', rate, 20)]);
  const pdf = await recorderPrintout({ title: 'Holter', patient, facts: [], strips, fullDisclosurePages: PAGES - 1 });
  const upload = await timed(() => uploadTestData(doctor.api, id, pdf));

  const [opened, ready, jumped]: [number[], number[], number[]] = [[], [], []];
  {
    await using browser = await chromium.launch(chromiumLaunchOptions());
    const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
    await signInPage(page, doctor);
    await page.goto(installation.url, { waitUntil: 'networkidle' });
    for (let run = 0; run < RUNS; run++) {
      await page.locator(`a[href="/studypage/${id}"]`).first().waitFor();
      // A reader looks at the list for a moment.
      await page.waitForTimeout(2000);
      const first = await page.evaluate(untilDrawn, { page: 1, studyId: id });
      opened.push(first.shown);
      ready.push(first.ready);
      await page.waitForTimeout(1000);
      jumped.push((await page.evaluate(untilDrawn, { page: 250 - 30 * run })).ready);
      await page.frameLocator('#viewer').getByRole('button', { name: 'Close Study' }).click();
    }
  }
  const signing = await timed(() => postReport(doctor.api, id, CONFIRM, 'Sinus rhythm.'));
  const joining = await timed(() => doctor.api.get(`${studyPath(id)}/report.pdf`));
  return [
    under(
      `Click on the study to page 1 of ${PAGES} (${Math.round(pdf.length / 1e6)} MB)`,
      median(opened.slice(1)),
      500,
    ),
    under('The same the first time', opened[0] ?? Infinity, 500),
    under('Click on the study until paging and search work', median(ready), 2000),
    under('Jump to a far page', median(jumped), 500),
    under('Upload, with every page read', upload, 10_000),
    under('Sign', signing, 500),
    under('From then until the complete PDF is downloaded', joining, 10_000),
  ];
}
