import { makeStudy } from '@chordae/phantom/study.ts';
import { expect, test } from '@playwright/test';
import { createClinic, signInPage, type Clinic } from '../support/clinic.ts';
import { stow } from '../support/send-dicom.ts';
import {
  addPhantom,
  cellsOf,
  clipsShown,
  expectPlaying,
  openStudy,
  restingFrameOf,
  viewerOf,
} from '../support/browser/viewer.ts';

const ADA = { id: 'A-1', name: 'Able^Ada', birthDate: '1961-04-12', sex: 'F' } as const;
const BEN = { id: 'B-1', name: 'Baker^Ben', birthDate: '1980-01-01', sex: 'M' } as const;
let clinic: Clinic;
let ada: Awaited<ReturnType<typeof addPhantom>>;
let ben: typeof ada;

test.beforeAll(async () => {
  clinic = await createClinic();
  ada = await addPhantom(clinic, { patient: ADA, studyDate: '2026-03-02T14:05', protocol: ['plax', 'a4c'] });
  ben = await addPhantom(clinic, { patient: BEN, protocol: 'brief' });
});

test('View opens our mode in OHIF, Close Study returns to the list, and nothing of the patient stays', async ({
  page,
  baseURL,
}) => {
  const requested: string[] = [];
  const problems: string[] = [];
  page.context().on('request', (request) => requested.push(request.url()));
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && problems.push(message.text()));
  const viewer = viewerOf(page);
  const ohif = () =>
    viewer.locator('body').evaluate(() => {
      const { extensionManager, services, cornerstone } = window as any;
      return {
        extensions: extensionManager?.getRegisteredExtensionIds(),
        panels: services?.panelService.getPanels('right').map(({ id }: { id: string }) => id),
        displaySets: services?.displaySetService.getActiveDisplaySets().length,
        cachedBytes: cornerstone?.cache.getCacheSize(),
      };
    });

  await signInPage(page, clinic.doctor);
  await page.goto('/patientdashboard');
  await page.getByRole('textbox', { name: 'Search' }).fill('Able');
  await expect(page.getByRole('row', { name: /BAKER/ })).toBeHidden();
  await expect.poll(ohif).toMatchObject({ extensions: expect.arrayContaining(['@chordae/extension-echo']) });
  const row = page.getByRole('row', { name: /ABLE/ });
  await row.hover();
  await expect.poll(() => requested.filter((url) => url.endsWith('/frames'))).toHaveLength(2);
  await row.getByRole('link', { name: /^View/ }).click();

  await expect(viewer.getByRole('banner')).toContainText(/ABLE, Ada.*12\/04\/1961 \(64 y\).*02\/03\/2026 14:05/);
  await expectPlaying(cellsOf(page).first());
  await expect(viewer.getByRole('tab', { name: 'Report' })).toBeVisible();
  await page.keyboard.press('Space');
  const frame = await restingFrameOf(cellsOf(page).first());
  await page.keyboard.press('m');
  await expect(viewer.locator('[data-ready=true] .cornerstone-viewport-element')).toBeVisible();
  expect(requested.find((url) => url.includes('?frame='))).toMatch(`${ada.clips[0]!.studyFileId}?frame=${frame}`);
  expect(await ohif()).toMatchObject({ panels: ['@chordae/extension-reporting.panelModule.workPane'], displaySets: 1 });

  await viewer.getByRole('button', { name: 'Close Study' }).click();
  await expect(page.getByRole('textbox', { name: 'Search' })).toHaveValue('Able');
  await expect(viewer.locator('#screen')).not.toContainText('ABLE');
  await expect.poll(ohif).toMatchObject({ displaySets: 0, cachedBytes: 0 });
  await page.goForward();
  await expectPlaying(cellsOf(page).first());
  expect(requested.filter((url) => url.endsWith('/frames'))).toHaveLength(4);

  expect(requested.filter((url) => /^(http|ws)/.test(url) && new URL(url).host !== new URL(baseURL!).host)).toEqual([]);
  expect(problems).toEqual([]);
});

test('only a user with backend access is offered the administration area', async ({ page }) => {
  const admin = viewerOf(page).getByRole('link', { name: 'Admin' });
  await openStudy(page, clinic.doctor, ben.id);
  await expect(admin).toHaveCount(0);
  await signInPage(page, { api: clinic.admin });
  await page.reload();
  await expect(admin).toHaveAttribute('href', '/admin');
});

test('a study of another site looks missing, and shows nothing', async ({ page }) => {
  await signInPage(page, (await createClinic()).doctor);
  await page.goto(`/studypage/${ada.id}`);
  await expect(viewerOf(page).getByRole('alert')).toContainText("Study doesn't exist");
  await expect(cellsOf(page)).toHaveCount(0);
  await viewerOf(page).getByRole('button', { name: 'Close Study' }).click();
  await expect(page).toHaveURL(/patientdashboard/);
});

test('when the sign-in ends the images go, and signing in again returns to the study', async ({ page }) => {
  const doctor = await clinic.addUser('REPORTING_DOCTOR');
  await openStudy(page, doctor, ada.id);
  await doctor.api.post('/api/authorization/logout');
  await expect(page).toHaveURL(/login/);
  expect(page.frames()).toHaveLength(1);
  await expect.poll(() => page.workers()).toEqual([]);
  await page.getByLabel(/^Email/).fill(doctor.email);
  await page.getByLabel(/^Password/).fill(doctor.password);
  await page.keyboard.press('Enter');
  await expectPlaying(cellsOf(page).first());
});

test('images that arrive appear, and one that fails says why and can be fetched again', async ({ page }) => {
  const study = await addPhantom(clinic, { protocol: 'brief' });
  const viewer = await openStudy(page, clinic.doctor, study.id);
  await page.context().route('**/frames', (route) => route.abort(), { times: 1 });
  const { studyInstanceUid } = study;
  const more = await makeStudy({
    size: 'tiny',
    report: false,
    protocol: ['a4c', 'a2c'],
    studyInstanceUid,
    tags: { SOPInstanceUID: `${studyInstanceUid}.99` },
  });
  await stow(clinic.admin, clinic.site.id, more.files.slice(1));
  await expect(viewer.getByRole('main').getByRole('alert')).toContainText('The connection was lost');
  await viewer.getByRole('button', { name: 'Try again' }).click();
  await expectPlaying(cellsOf(page).nth(1));
});

test('the dual-screen window holds the work pane, follows the viewer’s patient and gives the pane back', async ({
  page,
}) => {
  const viewer = await openStudy(page, clinic.doctor, ada.id);
  const pane = viewer.getByRole('complementary', { name: 'Work pane' });
  const opening = page.waitForEvent('popup');
  await viewer.getByRole('button', { name: 'Dual Screen Reporting' }).click();
  const popout = await opening;
  await expect(popout.getByText('ABLE, Ada')).toBeVisible();
  await expect(pane).toHaveCount(0);
  expect(popout.frames()).toHaveLength(1);

  await popout.goto(`/studypage/${ben.id}?popout`);
  await expect(popout).toHaveURL(`/studypage/${ada.id}?popout`);

  await page.evaluate((id) => {
    history.pushState(null, '', `/studypage/${id}`);
    dispatchEvent(new PopStateEvent('popstate'));
  }, ben.id);
  await expect.poll(() => clipsShown(page)).toEqual([ben.clips[0]!.studyFileId]);
  await expect(popout.getByText('BAKER, Ben')).toBeVisible();

  await viewer.getByRole('button', { name: 'Bring the report back' }).click();
  await expect(pane).toBeVisible();
  expect(popout.isClosed()).toBe(true);
});
