import { expect, test } from '@playwright/test';
import { createClinic, type Clinic } from '../support/clinic.ts';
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
let study: Awaited<ReturnType<typeof addPhantom>>;
const ids = (from: number, to: number) => study.clips.slice(from - 1, to).map((clip) => clip.studyFileId);

test.beforeAll(async () => {
  clinic = await createClinic();
  // Loops of 60 frames at 50 a second.
  study = await addPhantom(clinic, { protocol: { benchClips: 11 } });
});

test('loops play by themselves at their recorded rate, and at the rate that the reader sets', async ({ page }) => {
  const viewer = await openStudy(page, await clinic.addUser('REPORTING_DOCTOR'), study.id);
  const [first, second] = [cellsOf(page).nth(0), cellsOf(page).nth(1)];
  const firstCell = viewer.locator('section', { has: viewer.getByRole('img', { name: 'Clip 1' }) });
  await expect(firstCell).toContainText('50 fps');
  await expectLoopLength(first, 60, 1200);

  await firstCell.hover();
  await firstCell.getByRole('button', { name: 'Higher frame rate' }).click();
  await firstCell.getByRole('button', { name: '51 fps' }).click();
  await viewer.getByRole('slider', { name: 'Frames a second' }).press('End');
  await expect(firstCell).toContainText('120 fps');
  await expect(firstCell).toContainText('2.40×');
  await page.keyboard.press('Escape');
  await viewer.getByRole('button', { name: 'Slower' }).click();
  await expect(viewer.getByLabel('Speed')).toHaveText('0.8×');
  await Promise.all([expectLoopLength(first, 60, 500), expectLoopLength(second, 60, 1500)]);

  await viewer.getByRole('button', { name: 'Reset all' }).click();
  await expect(viewer.getByText('50 fps')).toHaveCount(4);
});

test('one viewer has the keys of both: play, step, scrub, page, grid, panel and full screen', async ({ page }) => {
  const viewer = await openStudy(page, await clinic.addUser('REPORTING_DOCTOR'), study.id);
  const [first, second] = [cellsOf(page).nth(0), cellsOf(page).nth(1)];
  const press = (key: string) => page.keyboard.press(key);

  await press('Space');
  await restingFrameOf(first);
  await expectPlaying(second);
  await viewer.getByRole('slider', { name: 'Frame', exact: true }).fill('59');
  for (const [key, frame] of Object.entries({ ArrowRight: 60, End: 1, Home: 60, ArrowLeft: 59 })) {
    await press(key);
    await expect(first).toHaveAttribute('data-frame', `${frame}`);
  }
  await press('Control+Space');
  await restingFrameOf(second);
  await press('Control+Space');
  await expectPlaying(first);

  for (const [key, shown] of Object.entries({
    PageDown: ids(5, 8),
    ArrowDown: ids(9, 11),
    PageUp: ids(5, 8),
    'Alt+g': ids(5, 5),
    ArrowUp: ids(4, 4),
    'Alt+G': ids(1, 4),
    Enter: ids(4, 4),
    Escape: ids(1, 4),
  })) {
    await press(key);
    await expect.poll(() => clipsShown(page), key).toEqual(shown);
  }

  const pane = viewer.getByRole('complementary', { name: 'Work pane' });
  await press('Alt+r');
  await expect(pane).toBeHidden();
  await viewer.getByRole('button', { name: 'Report', exact: true }).click();
  await expect(pane).toBeVisible();
  await press('Alt+h');
  await expect(pane).toBeHidden();
  expect(await page.evaluate(() => document.fullscreenElement?.id)).toBe('viewer');
  await press('Alt+h');
  await expect(pane).toBeVisible();

  await press('?');
  await expect(viewer.getByRole('dialog', { name: 'Shortcuts' })).toContainText('Ctrl+Space');
});

test('zoom, pan and contrast change the picture until Reset', async ({ page }) => {
  const viewer = await openStudy(page, await clinic.addUser('SITE_USER'), study.id);
  const picture = cellsOf(page).first().getByRole('img', { name: 'Clip 1' });
  const plain = (await picture.boundingBox())!;
  await picture.hover();
  await page.mouse.wheel(0, -300);
  await expect.poll(async () => (await picture.boundingBox())!.width / plain.width).toBeCloseTo(1.25 ** 3);
  const zoomed = (await picture.boundingBox())!;
  await page.mouse.down();
  await page.mouse.move(plain.x + plain.width / 2 + 80, plain.y + plain.height / 2, { steps: 4 });
  await page.mouse.up();
  await expect.poll(async () => (await picture.boundingBox())!.x - zoomed.x).toBeCloseTo(80, -1);

  await viewer.getByRole('button', { name: 'Contrast' }).click();
  await viewer.getByRole('slider', { name: 'Contrast' }).press('ArrowRight');
  await expect(picture.locator('..')).toHaveCSS('filter', 'brightness(1) contrast(1.05)');
  await viewer.getByRole('button', { name: 'Reset all' }).click();
  await expect(picture.locator('..')).toHaveCSS('filter', 'none');
  expect(await picture.boundingBox()).toEqual(plain);
});

test('the layout follows its user, and clips not yet seen are marked', async ({ page }) => {
  const doctor = await clinic.addUser('REPORTING_DOCTOR');
  const viewer = await openStudy(page, doctor, study.id);
  await expect(viewer.getByRole('button', { name: '7 not seen' })).toBeVisible();
  await viewer.getByTestId('layout').click();
  await viewer.getByTestId('layout-3x3').click();
  await expect(viewer.getByRole('button', { name: '2 not seen' })).toBeVisible();
  await expect.poll(() => doctor.api.get('/api/account/preferences')).toMatchObject({ 'viewer.layout': '3x3' });

  await page.reload();
  await expect.poll(() => clipsShown(page)).toEqual(ids(1, 9));
  await viewer.getByRole('button', { name: 'Clip 11, not seen' }).dragTo(cellsOf(page).first());
  await expect.poll(() => clipsShown(page)).toEqual([...ids(11, 11), ...ids(2, 9)]);
  await expect(viewer.getByRole('button', { name: '1 not seen' })).toBeVisible();
  await page.keyboard.press('n');
  await expect(viewer.getByText('All seen')).toBeVisible();
});

test('the next page is fetched before it is asked for, and no clip twice', async ({ page }) => {
  const fetched: string[] = [];
  page
    .context()
    .on('request', (request) => fetched.push(...(/files\/(.+)\/frames/.exec(request.url())?.slice(1) ?? [])));
  await openStudy(page, await clinic.addUser('REPORTING_DOCTOR'), study.id);
  await expect.poll(() => fetched).toEqual(ids(1, 8));
  await page.keyboard.press('PageDown');
  await expect.poll(() => fetched).toEqual(ids(1, 11));
  await page.keyboard.press('PageUp');
  await expectPlaying(cellsOf(page).first());
  expect(fetched).toEqual(ids(1, 11));
});

test('no shortcut fires while the reader types, and K keeps the frame on screen for the report', async ({ page }) => {
  const viewer = await openStudy(page, await clinic.addUser('REPORTING_DOCTOR'), study.id);
  const text = viewer.getByRole('textbox', { name: 'Recommendations' });
  await text.pressSequentially('make a scan? r-');
  for (const key of ['PageDown', 'Alt+g', 'Control+Space', 'End']) await page.keyboard.press(key);
  await expect(text).toHaveValue(/^make a scan\? r-/);
  expect(await clipsShown(page)).toEqual(ids(1, 4));
  await expectPlaying(cellsOf(page).first());

  await cellsOf(page).nth(1).click();
  await page.keyboard.press('Space');
  const frame = await restingFrameOf(cellsOf(page).nth(1));
  await page.keyboard.press('k');
  await expect(viewer.getByText('Key image added to the report')).toBeVisible();
  const { data } = await clinic.admin.get(`/api/entity/KeyImageEntity?studyId=${study.id}`);
  expect(data).toMatchObject([{ studyFileId: ids(2, 2)[0], frame }]);
});
