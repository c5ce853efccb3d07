import { makeStudy } from '@chordae/phantom/study.ts';
import { chromium, type Page } from '@playwright/test';
import { chromiumLaunchOptions } from '../../support/browser/chromium.ts';
import { createClinic, signInPage, unique, type Clinic } from '../../support/clinic.ts';
import { eventually } from '../../support/eventually.ts';
import type { Installation } from '../../support/installation.ts';
import { valuesOf } from '../../support/measurements.ts';
import { storescu, studyWithFiles } from '../../support/send-dicom.ts';
import { median, under, type Row } from '../rows.ts';

export const title = 'Measurements';

const FRAME_MS = 16;

/** From the cart's report being accepted until the study answers with its computed values. */
async function importReport({ installation, site, doctor: { api } }: Clinic) {
  const options = { patient: { id: unique(), heightCm: 170, weightKg: 70 }, size: 'tiny', protocol: 'brief' } as const;
  const { files, studyInstanceUid } = await makeStudy({ ...options, heart: 'severeAorticStenosis' });
  const { report = [], loop = [] } = Object.groupBy(files, ({ kind }) => kind);
  await storescu(installation, site.aETitle, loop);
  const { id } = await studyWithFiles(api, studyInstanceUid, loop.length);
  await storescu(installation, site.aETitle, report);
  const accepted = performance.now();
  await eventually(async () => {
    if (!('avaVti' in (await valuesOf(api, id)))) throw new Error('The report has not been read');
  });
  return { id, ms: performance.now() - accepted };
}

/** From a keystroke's input event until the page holds the new LV mass and is laid out, with every row showing. */
async function timeEdits(page: Page) {
  const field = page.getByRole('textbox', { name: 'LVIDd', exact: true });
  await field.waitFor();
  const times = await page.evaluateHandle(() => {
    const found: number[] = [];
    const mass = document.querySelector('tr[data-key="lvMass"]')!;
    let typedAt = 0;
    document.addEventListener('input', () => (typedAt = performance.now()), true);
    new MutationObserver(() => {
      mass.getBoundingClientRect();
      found.push(performance.now() - typedAt);
    }).observe(mass, { subtree: true, characterData: true });
    return found;
  });
  for (let mm = 50; mm < 80; mm++) await field.fill(String(mm / 10));
  return times.jsonValue();
}

export async function measure(installation: Installation): Promise<Row[]> {
  const clinic = await createClinic({}, installation);
  const imports = [];
  for (let run = 0; run < 5; run++) imports.push(await importReport(clinic));

  await using browser = await chromium.launch(chromiumLaunchOptions());
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  await signInPage(page, clinic.doctor);
  await page.goto(`${installation.url}/studypage/${imports[0]!.id}?popout`);
  await page.getByRole('tab', { name: 'Measurements' }).click();
  const edits = await timeEdits(page);

  return [
    under("Cart's report accepted to computed values, median of 5", median(imports.map(({ ms }) => ms)), 1000),
    under(`Keystroke to updated dependants, median of ${edits.length}`, median(edits), FRAME_MS),
  ];
}
