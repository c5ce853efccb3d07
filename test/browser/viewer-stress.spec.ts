import { expect, test } from '@playwright/test';
import { createClinic, type Clinic } from '../support/clinic.ts';
import { clipsOf } from '../support/send-dicom.ts';
import {
  addPhantom,
  cellsOf,
  clipsShown,
  expectLoopLength,
  expectPlaying,
  openStudy,
  restingFrameOf,
} from '../support/browser/viewer.ts';

let clinic: Clinic;
test.beforeAll(async () => {
  clinic = await createClinic();
});

test('rest at 60 and peak at 150 beat together, by view and by stage', async ({ page }) => {
  const study = await addPhantom(clinic, { protocol: 'stress', heart: 'positiveStress' });
  const viewer = await openStudy(page, clinic.doctor, study.id);
  const titles = viewer.getByRole('main').getByRole('heading', { level: 2 });
  await expect(titles).toHaveText(['Rest · PLAX', 'Peak · PLAX', 'Recovery · PLAX']);
  const peakCell = viewer.getByRole('region', { name: 'Peak · PLAX' });
  await expect(peakCell).toContainText('150 bpm');
  await expect(peakCell).toContainText('0.40×');

  // Each loop is one beat that starts on its R wave: 10 frames at rest, and 7 at peak.
  const [rest, peak] = [cellsOf(page).nth(0), cellsOf(page).nth(1)];
  await expectLoopLength(peak, 7, 1000);
  await page.keyboard.press('Space');
  const apart = Math.abs(((await restingFrameOf(rest)) - 1) / 10 - ((await restingFrameOf(peak)) - 1) / 7);
  expect(Math.min(apart, 1 - apart)).toBeLessThanOrEqual(1 / 7 + 1e-9);
  for (const [restFrame, peakFrame] of [
    [6, 4],
    [1, 1],
  ]) {
    await viewer.getByRole('slider', { name: 'Frame', exact: true }).first().fill(`${restFrame}`);
    await expect(peak).toHaveAttribute('data-frame', `${peakFrame}`);
  }

  await page.keyboard.press('Space');
  await page.keyboard.press('t');
  await expect(peakCell).not.toContainText('0.40×');
  await expectLoopLength(peak, 7, 400);

  await page.keyboard.press('PageUp');
  await expect(viewer.getByLabel('Page')).toHaveText('4 / 4');
  await viewer.getByRole('button', { name: 'A4C', exact: true }).click();
  const captured = viewer.getByRole('region', { name: 'Peak · A4C' });
  await expect(captured).toContainText('144 bpm');
  await captured.getByRole('button', { name: 'Capture 1' }).click();
  await expect(captured).toContainText('150 bpm');

  await viewer.getByRole('button', { name: 'By Stage' }).click();
  await expect(titles).toHaveText(['Peak · PLAX', 'Peak · PSAX', 'Peak · A4C', 'Peak · A2C']);
  await viewer.getByRole('button', { name: 'Standard' }).click();
  await expect(titles).toHaveCount(0);
});

test('clips from a cart that sends no tags are labelled by drag, under the site’s names, and stay so', async ({
  page,
}) => {
  await clinic.admin.put(`/api/entity/SiteEntity/${clinic.site.id}`, {
    rwmaPlotLabels: { STRESS_ECHO: ['Before', 'Bike'] },
  });
  const study = await addPhantom(clinic, { protocol: ['plax', 'a4c', 'a2c'] });
  await clinic.admin.put(`/api/entity/StudyEntity/${study.id}`, { studyType: 'STRESS_ECHO' });
  const labels = async () => (await clipsOf(clinic.doctor.api, study.id)).map(({ stress }) => stress.stageName);
  const viewer = await openStudy(page, clinic.doctor, study.id);
  await viewer.getByRole('button', { name: 'Stress', exact: true }).click();

  await viewer.getByRole('button', { name: /^Clip 3/ }).dragTo(viewer.getByRole('region', { name: 'Bike · View 1' }));
  await viewer.getByRole('region', { name: 'Before · View 1' }).click();
  await viewer.getByTitle('Label as Before · View 1').nth(1).click();
  await expect.poll(labels).toEqual([null, 'Before', 'Bike']);

  await page.reload();
  await expect.poll(() => clipsShown(page)).toEqual(study.clips.slice(1).map((clip) => clip.studyFileId));
  await viewer.getByTitle('Take this label off the clip').first().click();
  await expect.poll(labels).toEqual([null, null, 'Bike']);

  await openStudy(page, await clinic.addUser('REPORTING_DOCTOR', 'VIEW_ONLY'), study.id);
  await viewer.getByRole('button', { name: 'Stress', exact: true }).click();
  await expect(viewer.getByRole('region', { name: 'Before · View 1' })).toContainText('No clip');
});

test('a previous study plays beside this one under its date, and cannot be measured into it', async ({ page }) => {
  const patient = { id: 'TWICE', name: 'Twice^Terry', birthDate: '1950-01-01', sex: 'M' } as const;
  const earlier = await addPhantom(clinic, {
    patient,
    studyDate: '2024-03-12T09:00',
    protocol: ['plax', 'psax', 'a2c'],
  });
  const today = await addPhantom(clinic, { patient, studyDate: '2026-03-02T09:00', protocol: 'brief' });
  const stranger = await addPhantom(clinic, { protocol: 'brief' });
  const compareWith = (previousStudyId: string) =>
    page.evaluate(
      ([id, previous]) =>
        new BroadcastChannel(`chordae-study-${id}`).postMessage({ type: 'compareWith', previousStudyId: previous }),
      [today.id, previousStudyId],
    );
  const viewer = await openStudy(page, clinic.doctor, today.id);

  await compareWith(earlier.id);
  const previous = viewer.getByRole('region', { name: 'Previous · 12/03/2024' }).first();
  await expectPlaying(previous.getByTestId('cine'));
  await expectPlaying(viewer.getByRole('region', { name: 'This study · 02/03/2026' }).getByTestId('cine'));
  await previous.click();
  await expect(viewer.getByRole('button', { name: 'Measure', exact: true })).toBeDisabled();
  await expect(viewer.getByRole('button', { name: 'Key image' })).toBeDisabled();
  await page.keyboard.press('PageDown');
  await expect.poll(() => clipsShown(page)).toEqual([today.clips[0]!.studyFileId, earlier.clips[2]!.studyFileId]);

  await compareWith(stranger.id);
  await expect(viewer.getByText('That study is of another patient.')).toBeVisible();
  expect(await clipsShown(page)).toEqual([today.clips[0]!.studyFileId]);
});
