import { expect, test, type Page } from '@playwright/test';
import { setTimeout as pause } from 'node:timers/promises';
import { codeOf } from '../support/stand-ins/authenticator.ts';
import { createClinic, PASSWORD, signInPage, unique, type Clinic } from '../support/clinic.ts';
import { sql } from '../support/database.ts';
import { eventually } from '../support/eventually.ts';
import { startHospital } from '../support/hospital.ts';
import { button, withoutViewer } from '../support/browser/portal-page.ts';
import { measure, NORMAL_READINGS, reportPath } from '../support/reports.ts';

async function logIn(page: Page, email: string, password: string) {
  await page.getByLabel('Email Address').fill(email);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await page.keyboard.press('Enter');
}

async function choosePassword(page: Page, password: string) {
  await page.getByLabel('Password', { exact: true }).fill(password);
  await page.getByLabel('Confirm Password').fill(password);
}

const linkInOutbox = ({ admin }: Clinic, email: string, subject: string) =>
  eventually(async () => {
    const { data } = await admin.get(`/api/entity/MailEntity?recipient=${email}`);
    const { id } = data.find((mail: any) => mail.subject.startsWith(subject));
    return /^http\S+/m.exec((await admin.get(`/api/entity/MailEntity/${id}/text`)).text)?.[0] ?? '';
  });

test('a given password is replaced at the first sign-in, with its strength shown', async ({ page }) => {
  const { admin, addUser } = await createClinic();
  const { id, email } = await addUser('SITE_ADMIN');
  const secondFactorDue = new Date(Date.now() + 2.5 * 86_400_000).toISOString();
  await admin.put(`/api/entity/UserEntity/${id}`, { mustChangePassword: true, secondFactorDue });
  await withoutViewer(page);
  await page.goto('/login');
  await logIn(page, email, PASSWORD);
  await expect(page.getByLabel('New Password')).toBeFocused();
  await page.keyboard.type('password');
  await expect(page.getByRole('status')).toHaveText('Very weak');
  for (const label of ['New Password', 'Confirm Password'])
    await page.getByLabel(label).fill('Quince-harbour-lathe-71');
  await expect(page.getByRole('status')).toHaveText('Strong');
  await page.keyboard.press('Enter');
  await expect(page.getByText('will need a second factor within 3 days')).toBeVisible();
});

test('an invited doctor registers, is approved, adds a second factor and resets the password', async ({
  page,
  browser,
}) => {
  const clinic = await createClinic();
  const email = `${unique()}@clinic.example`.toLowerCase();
  await using office = await browser.newPage();
  for (const each of [page, office]) await withoutViewer(each);
  await signInPage(office, await clinic.addUser('SITE_ADMIN'));
  await office.goto('/sitedashboard/requests');
  await button(office, 'Send site access').click();
  await office.getByLabel('Email address').fill(email);
  await button(office, 'Send').click();
  await button(office, 'Are you sure?').click();
  await expect(office.getByText(`Sent site invite to ${email}`)).toBeVisible();

  await page.goto(await linkInOutbox(clinic, email, 'An invitation'));
  await button(page, 'Request an account').click();
  await expect(page.getByText('User Type is required')).toBeVisible();
  await page.getByLabel('First Name').fill('Nova');
  await page.getByLabel('Last Name').fill('Newcomer');
  await choosePassword(page, PASSWORD);
  await page.getByLabel('User Type').selectOption('Reporting Doctor');
  await page.getByLabel('Access Level').selectOption('Full Access');
  await button(page, 'Request an account').click();
  await expect(page.getByText('Thank you. Your request has been sent.')).toBeVisible();
  await page.goto(await linkInOutbox(clinic, email, 'Confirm'));
  await button(page, 'Confirm Registration').click();
  await page.getByRole('link', { name: 'Login' }).click();

  await office.getByRole('link', { name: 'User Dashboard' }).click();
  await office.getByRole('tab', { name: 'Account Requests 1' }).click();
  await button(office, 'Approve Account').click();
  await button(office, 'Confirm').click();
  await expect(office.getByText('No requests')).toBeVisible();

  await logIn(page, email, PASSWORD);
  await page.getByRole('link', { name: 'Profile Page' }).click();
  await expect(page.getByRole('link', { name: 'User Dashboard' })).toHaveCount(0);
  await expect(page.getByLabel('User Type')).not.toBeEditable();
  const providerNumber = page.getByLabel(`Provider Number at ${clinic.site.siteName}`);
  await providerNumber.fill('4024743F');
  await page.keyboard.press('Enter');
  await expect(providerNumber).toHaveAccessibleDescription(/not a valid provider number/);
  await providerNumber.fill('4024742F');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Updated Details')).toBeVisible();

  await page.getByLabel('Last Name').fill('Renamed');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('banner')).toContainText('Nova Renamed');

  await button(page, 'Set Up').click();
  await page.getByLabel('Your Password').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await page.getByRole('textbox', { name: 'Code' }).fill(codeOf(await page.getByLabel('Key').innerText()));
  await page.keyboard.press('Enter');
  const [recoveryCode = ''] = (await page.getByLabel('Recovery codes', { exact: true }).innerText()).split('\n');
  await button(page, 'I have kept them').click();

  await page.getByRole('link', { name: 'Reset Password' }).click();
  await page.getByLabel('Email').fill(email);
  await page.keyboard.press('Enter');
  await page.goto(await linkInOutbox(clinic, email, 'Reset'));
  await choosePassword(page, 'Another-password-2');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Your password has been reset')).toBeVisible();
  await logIn(page, email, 'Another-password-2');
  await page.getByLabel('Code').fill(recoveryCode);
  await page.keyboard.press('Enter');
  await expect(page.getByText('No studies yet')).toBeVisible();

  await page.goto('/userdashboard');
  await expect(page).toHaveURL('/patientdashboard');
  await page.goto('/devicedashboard');
  await expect(page.getByText('you are not allowed to access this page')).toBeVisible();
});

test('the idle lock hides a study and keeps its unsaved text, and lost access takes it away', async ({ page }) => {
  const clinic = await createClinic();
  const { doctor, installation } = clinic;
  const { id } = await clinic.addStudy();
  await measure(doctor.api, id, NORMAL_READINGS);
  const runOut = () => sql(installation, "update sign_ins set locksAt = '2000-01-01' where userId = ?", [doctor.id]);
  const lock = page.getByRole('dialog', { name: 'Locked' });
  async function unlock() {
    await expect(lock.getByLabel('Password', { exact: true })).toBeFocused();
    await page.keyboard.type(`${PASSWORD}\n`);
    await expect(lock).toBeHidden();
  }
  await page.clock.install();
  await signInPage(page, doctor);
  const activity = () => page.waitForResponse('**/authorization/activity');
  await Promise.all([activity(), page.goto(`/studypage/${id}`)]);
  const text = page.frameLocator('#viewer').getByRole('textbox', { name: 'Recommendations', exact: true });

  // Work inside the viewer's frame counts as activity.
  await text.waitFor();
  await Promise.all([activity(), text.click().then(() => page.clock.fastForward('00:20'))]);

  await page.route('**/report', async (route) => {
    if (route.request().method() === 'POST') await runOut();
    await route.continue();
  });
  await text.fill('Typed as the lock fell.');
  await expect(lock).toBeVisible();
  await page.unrouteAll();
  await expect(page.locator('#viewer')).toBeHidden();
  await page.keyboard.press('Escape');
  await unlock();
  await expect(text).toHaveValue('Typed as the lock fell.');
  await expect.poll(async () => (await doctor.api.get(reportPath(id))).reportData).toContain('Typed as the lock fell.');

  await runOut();
  await page.clock.fastForward('31:00');
  await unlock();

  const [access] = (await doctor.api.get('/api/entity/UserSiteAccessEntity')).data;
  await clinic.admin.delete(`/api/entity/UserSiteAccessEntity/${access.id}`);
  await expect(page.frameLocator('#viewer').getByText("Study doesn't exist")).toBeVisible();
  await expect(page.frameLocator('#viewer').getByText('SAMPLE')).toHaveCount(0);
});

test("a hospital's provider signs a user in, and unlocks the page without leaving it", async ({ page, context }) => {
  const hospital = await startHospital();
  try {
    const { doctor } = await createClinic({}, hospital.installation);
    hospital.provider.people.set('1001', { email: doctor.email, email_verified: true });
    async function identify(at: Page) {
      await at.getByLabel('Staff number').fill('1001');
      await button(at, 'Continue').click({ noWaitAfter: true });
    }
    await withoutViewer(page);
    await page.goto(`${hospital.installation.url}/profilepage`);
    await page.getByRole('link', { name: 'Sign in with Hospital ID' }).click();
    await identify(page);
    await page.getByLabel('Specialty').fill('Half typed');

    // The lock must show also when its state is slower to come than the refusals of other calls.
    await page.route('**/authorization/state', (route) => pause(100).then(() => route.continue()));
    await button(page, 'Lock').click();
    const opening = context.waitForEvent('page');
    await button(page, 'Unlock with Hospital ID').click();
    await identify(await opening);
    await expect(page.getByRole('textbox', { name: 'Specialty' })).toHaveValue('Half typed');
  } finally {
    await hospital.stop();
  }
});
