// Every screen at the smallest supported size, empty and with long names.
import { expect, test, type Page } from '@playwright/test';
import { createClinic, signInPage, unique, type Clinic } from '../support/clinic.ts';
import { signStudy } from '../support/deliveries.ts';
import { uploadTestData } from '../support/holter.ts';
import { inspector, SMALL } from '../support/browser/inspect-screen.ts';
import { withoutViewer } from '../support/browser/portal-page.ts';
import { CONFIRM, postReport } from '../support/reports.ts';
import { addSessionKeeper } from '../support/sessions.ts';
import { openShare } from '../support/shares.ts';
import { makePdf } from '../support/study-documents.ts';
import { addPhantom, openStudy, viewerOf } from '../support/browser/viewer.ts';

test.use({ viewport: SMALL });
test.setTimeout(400_000);

const [firstName, lastName] = ['Maximiliana Anastasia', 'Featherstonehaugh-Wolfeschlegelsteinhausen'];
const LONG = { name: `${firstName} ${lastName}`, firstName, lastName };
const longClinic = () =>
  createClinic({ siteName: `Greater Northern Tablelands and Districts Cardiac Imaging Service ${unique()}` });

type Inspect = ReturnType<typeof inspector>;

async function visit(page: Page, inspect: Inspect, name: string, path: string) {
  await page.goto(path);
  await expect(
    page.getByRole('heading').or(page.getByRole('alert')).or(page.getByRole('status')).first(),
  ).toBeVisible();
  await inspect(name);
  for (const tab of await page.getByRole('tab', { selected: false }).allInnerTexts()) {
    await page.getByRole('tab', { name: tab }).first().click();
    await inspect(`${name} ${tab}`);
  }
}

async function menuPaths(page: Page) {
  await page.goto('/patientdashboard');
  const links = page.getByRole('navigation').first().getByRole('link');
  await expect(links.first()).toBeVisible();
  const paths = await links.evaluateAll((all: HTMLAnchorElement[]) => all.map(({ pathname }) => pathname));
  return paths.filter((path) => path !== '/' && path !== '/logout');
}

async function addLongStudies(clinic: Clinic) {
  const signed = await signStudy(clinic, LONG);
  const clinicalDetails = 'Breathless on exertion after a long illness. '.repeat(12);
  const draft = await clinic.addStudy(LONG, { clinicalDetails, urgent: true, studyDate: '2026-02-01T01:00:00Z' });
  return { signed, draft };
}

test('the pages of a visitor, and of a shared study', async ({ page }) => {
  const inspect = inspector(page);
  const paths = [
    'login',
    'register',
    'reset-password-request',
    'reset-password',
    'reset-password?username=sam@clinic.example&token=1',
    'confirm-email?username=sam@clinic.example&token=1',
    'share-ended',
    '403',
    '404',
  ];
  for (const path of paths) await visit(page, inspect, `visitor ${path}`, `/${path}`);
  await page.goto('/register');
  await page.locator('button[type=submit]').click();
  await inspect('visitor register errors');

  const clinic = await longClinic();
  const studyId = await signStudy(clinic, LONG);
  const { link, api } = await openShare(clinic.doctor.api, studyId);
  await signInPage(page, { api });
  await visit(page, inspect, 'visitor share', `/studypage/${studyId}/${link.shareKey}`);
  await page.getByLabel('I accept').check();
  await page.getByRole('button', { name: 'Confirm' }).click();
  await expect(page.getByRole('img', { name: /^Page 1 of/ })).toBeVisible();
  await inspect('visitor shared study');
});

test('every page in the menu of an empty clinic', async ({ page }) => {
  const inspect = inspector(page);
  await withoutViewer(page);
  await signInPage(page, await addSessionKeeper(await longClinic()));
  for (const path of await menuPaths(page)) await visit(page, inspect, `empty ${path.split('/')[1]}`, path);
});

test('a super admin’s pages', async ({ page }) => {
  const inspect = inspector(page);
  const clinic = await longClinic();
  const { signed, draft } = await addLongStudies(clinic);
  await withoutViewer(page);
  await signInPage(page, { api: clinic.admin });
  const pages = {
    ...Object.fromEntries((await menuPaths(page)).map((path) => [path.split('/')[1], path])),
    site: `/site/${clinic.site.id}`,
    patient: `/patientprofile/${draft.patientId}`,
    distribute: `/distributereport/${signed}`,
    access: `/userdashboard/editsiteaccess/${clinic.doctor.id}`,
    users: '/admin/User',
    list: '/admin/StudyEntity',
    view: `/admin/StudyEntity/view/${signed}`,
    edit: `/admin/SiteEntity/edit/${clinic.site.id}`,
    create: '/admin/HL7ProviderEntity/create',
    audit: '/admin/AuditEntity',
    jobs: '/admin/JobEntity',
    manual: '/admin/manual',
  };
  for (const [name, path] of Object.entries(pages)) await visit(page, inspect, `admin ${name}`, path);
});

test('every dialog of the study list, in the light theme', async ({ page }) => {
  await page.addInitScript(() => localStorage.setItem('mantine-color-scheme-value', 'light'));
  const inspect = inspector(page);
  const clinic = await longClinic();
  await addLongStudies(clinic);
  await withoutViewer(page);
  await signInPage(page, await clinic.addUser('CARDIAC_SCIENTIST'));
  const showActions = async () => {
    await page.goto('/patientdashboard');
    await page
      .getByRole('row', { name: /Confirmed/ })
      .getByRole('button', { name: /Actions/ })
      .click();
    await expect(page.getByRole('menuitem').first()).toBeVisible();
  };
  await showActions();
  await inspect('list actions');
  // These act at once.
  for (const action of (await page.getByRole('menuitem').allInnerTexts()).filter(
    (name) => !/^Mark as|^Download Report/.test(name),
  )) {
    await showActions();
    await page.getByRole('menuitem', { name: action, exact: true }).click();
    await expect(page.getByRole('dialog')).toBeVisible();
    await inspect(`dialog ${action}`);
  }
});

test('the study page, for each kind of study', async ({ page }) => {
  const inspect = inspector(page);
  const clinic = await longClinic();
  const echo = await addPhantom(clinic, { protocol: 'brief', report: true });
  const { patientId } = await clinic.admin.get(`/api/entity/StudyEntity/${echo.id}`);
  await clinic.admin.put(`/api/entity/PatientEntity/${patientId}`, LONG);
  const viewer = await openStudy(page, clinic.doctor, echo.id);
  await page.keyboard.press('Space');
  await inspect('study echo');
  for (const tab of await viewer.getByRole('tablist').first().getByRole('tab', { selected: false }).allInnerTexts()) {
    await viewer.getByRole('tab', { name: tab }).first().click();
    await inspect(`study echo ${tab}`);
  }
  await viewer.getByRole('tab', { name: 'Report' }).click();
  await viewer.getByRole('button', { name: 'Confirm and next' }).click();
  await expect(viewer.getByRole('dialog')).toBeVisible();
  await inspect('study echo signing');
  await viewer.getByRole('button', { name: 'Back to the report' }).press('Escape');
  await postReport(clinic.doctor.api, echo.id, CONFIRM);
  await page.reload();
  await viewer.getByRole('button', { name: 'Amend report' }).click();
  await viewer.getByRole('dialog').getByRole('button', { name: 'Confirm' }).click();
  await viewer.getByRole('textbox', { name: 'Recommendations' }).fill('Repeat in a year.');
  await expect(viewer.getByRole('button', { name: 'Confirm and next' })).toBeInViewport({ ratio: 1 });
  await inspect('study echo amending');
  await page.keyboard.press('Alt+KeyQ');
  await expect(page).toHaveURL(/patientdashboard/);

  for (const studyType of ['STRESS_ECHO', 'CTCA', 'HOLTERTWENTYFOURHR']) {
    const study = await clinic.addStudy(LONG, { studyType });
    if (studyType.startsWith('HOLTER')) await uploadTestData(clinic.admin, study.id, await makePdf('Test data'));
    await page.goto(`/studypage/${study.id}`);
    await expect(viewerOf(page).getByRole('tab').first()).toBeVisible();
    await inspect(`study ${studyType}`);
  }
});
