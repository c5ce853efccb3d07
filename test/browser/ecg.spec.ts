import { formatDateTime } from '@chordae/domain/dates.ts';
import { makeTwelveLead } from '@chordae/phantom/ecg/dicom.ts';
import { makeEdf } from '@chordae/phantom/ecg/edf.ts';
import { makeStudy } from '@chordae/phantom/study.ts';
import { expect, test, type Locator } from '@playwright/test';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClinic, signInPage } from '../support/clinic.ts';
import { hoursAgo, recorderClock } from '../support/recorders.ts';
import { stow, studyWithFiles } from '../support/send-dicom.ts';
import { makePdf } from '../support/study-documents.ts';

/** Drags between two points given in the paper's millimetres. */
async function drag(paper: Locator, ...points: [x: number, y: number][]) {
  const { mouse } = paper.page();
  const box = (await paper.boundingBox())!;
  const pixels = box.width / Number((await paper.getAttribute('viewBox'))!.split(' ')[2]);
  for (const [index, [x, y]] of points.entries()) {
    await mouse.move(box.x + x * pixels, box.y + y * pixels);
    await (index === 0 ? mouse.down() : mouse.up());
  }
}

/** Where each R wave of a lead is drawn, in millimetres. */
async function peaksOf(lead: Locator) {
  const points = [...(await lead.locator('path').getAttribute('d'))!.matchAll(/([\d.]+) ([\d.-]+)/g)].map(
    ([, x, y]): [number, number] => [Number(x), Number(y)],
  );
  const top = Math.min(...points.map(([, y]) => y));
  return points.filter(([, y]) => y === top);
}

test('a recorder goes out and comes back, and its recording is read, measured and put in the report', async ({
  page,
}) => {
  const clinic = await createClinic();
  const study = await clinic.addStudy({}, { studyType: 'HOLTERTWENTYFOURHR' });
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const dialog = page.getByRole('dialog');
  await signInPage(page, clinic.doctor);
  await page.goto('/recorders');
  await button('New Recorder').click();
  await page.getByLabel('Serial number').fill('HR-7');
  await button('Add').click();
  await button('Hand out').click();
  const handedOutAt = hoursAgo(2);
  const start = recorderClock(handedOutAt);
  await dialog.getByRole('textbox', { name: 'Handed out' }).fill(formatDateTime(handedOutAt, 'Australia/Brisbane'));
  await dialog.getByRole('textbox', { name: 'Study' }).fill('sample');
  await page.getByRole('option', { name: /SAMPLE, Sam/ }).click();
  await dialog.getByRole('button', { name: 'Hand out' }).click();
  await expect(page.getByRole('row', { name: /HR-7 Out SAMPLE, Sam/ })).toBeVisible();

  await page.getByRole('tab', { name: 'Hand-outs' }).click();
  const row = page.getByRole('row', { name: /HR-7/ });
  await expect(row).toContainText('Device on Patient');
  await button('Take back').click();
  await dialog.getByRole('button', { name: 'Take back' }).click();
  const edf = makeEdf({
    serial: 'HR-7',
    start,
    seconds: 3600,
    rate: 75,
    episodes: [{ kind: 'pause', at: 2000, seconds: 3.2 }],
  });
  const files = { 'cut.edf': edf.subarray(0, 100_000), 'old.edf': makeEdf({ serial: 'HR-7' }), 'holter.edf': edf };
  await page
    .getByLabel('EDF recordings')
    .setInputFiles(Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: '' })));
  await expect(dialog.getByRole('log')).toContainText(/Refused.*cut off.*Waits in reconciliation.*Filed.*SAMPLE, Sam/);
  await button('Close').first().click();
  await expect(row).toContainText('Data Processed');
  const { ecgId } = await clinic.admin.get(`/api/entity/StudyEntity/${study.id}`);
  writeFileSync(join(clinic.installation.dataDir, 'analysis', clinic.site.id, 'HR-7', `${ecgId}.pdf`), await makePdf());
  await expect(row).toContainText('Analysed');

  await row.getByRole('link').click();
  const viewer = page.frameLocator('iframe');
  await viewer.getByRole('tab', { name: 'Raw ECG' }).click();
  const paper = viewer.getByRole('application', { name: /^Strip from/ });
  await viewer.getByLabel('Go to').selectOption({ index: 3 });
  await expect(viewer.getByRole('group', { name: 'Recording', exact: true })).toHaveAttribute('aria-busy', 'false');
  const peaks = await peaksOf(paper.locator('[data-lead="ECG II"]'));
  const after = peaks.findIndex(([x], at) => x - (peaks[at - 1]?.[0] ?? x) > 30);
  await drag(paper, peaks[after - 1]!, peaks[after]!);
  await expect(viewer.getByRole('group', { name: 'Caliper readings' })).toContainText(
    /RR (319\d|320\d) ms\s*Rate 19 bpm/,
  );

  await viewer.getByRole('button', { name: 'Attach strip' }).click();
  await viewer.getByRole('textbox', { name: 'Caption', exact: true }).fill('Pause of 3.2 s');
  await viewer.getByRole('button', { name: 'Attach', exact: true }).click();
  await expect(viewer.getByLabel('Caption of strip 1')).toHaveValue('Pause of 3.2 s');
  await paper.focus();
  for (let step = 0; step < 3; step++) await page.keyboard.press('+');
  await expect(paper).toHaveAccessibleName(/200 mm\/s/);

  await page.goto('/reconciliation?kind=recordings');
  await button('File in study').click();
  await dialog.getByRole('textbox', { name: 'Study' }).click();
  await page.getByRole('option', { name: /SAMPLE, Sam/ }).click();
  await dialog.getByRole('button', { name: 'File in study' }).click();
  await expect(page.getByText('Every recording and PDF has found its study.')).toBeVisible();
});

test('an echo’s 12-lead is drawn to scale, and its calipers give the known QTc', async ({ page }) => {
  const { doctor, site } = await createClinic();
  const { files, studyInstanceUid } = await makeStudy({ size: 'tiny', protocol: 'brief', report: false });
  await stow(doctor.api, site.id, [...files, makeTwelveLead({ studyInstanceUid, rate: 75, qt: 380 })]);
  const { id } = await studyWithFiles(doctor.api, studyInstanceUid, 2);
  await signInPage(page, doctor);
  await page.goto(`/studypage/${id}`);
  const viewer = page.frameLocator('iframe');
  await viewer.getByRole('tab', { name: '12 Lead ECG' }).click();
  await viewer.getByRole('button', { name: 'Fill the screen' }).click();
  const paper = viewer.getByRole('dialog').getByRole('application', { name: 'ECG, 25 mm/s, 10 mm/mV' });
  await expect(paper.locator('[data-lead] text')).toHaveText('I aVR V1 V4 II aVL V2 V5 III aVF V3 V6 II'.split(' '));

  // The first R wave is at 0.44 s and 1.2 mV, on a baseline at 110 mm; the QRS began 1 mm before it.
  const peaks = await peaksOf(paper.locator('[data-lead="II"]').last());
  expect(peaks.slice(0, 2)).toEqual([
    [21, 98],
    [41, 98],
  ]);
  await paper.click({ trial: true });
  await drag(paper, peaks[0]!, peaks[1]!);
  await viewer.getByRole('radiogroup', { name: 'Caliper' }).getByText('QT').click();
  await drag(paper, [60, 110], [69.5, 110]);
  const readings = viewer.getByRole('group', { name: 'Caliper readings' });
  await expect(readings).toContainText(
    /RR 800 ms\s*Rate 75 bpm\s*QT 380 ms\s*QTc Fridericia 409 ms\s*QTc Bazett 425 ms/,
  );
  await viewer.getByRole('slider', { name: 'QT caliper, end' }).press('Shift+ArrowRight');
  await expect(readings).toContainText('QT 420 ms');
});
