import { expect, test as base } from '@playwright/test';
import { withoutViewer } from '../support/browser/portal-page.ts';
import { PASSWORD } from '../support/clinic.ts';
import { startInstallation } from '../support/installation.ts';

const test = base.extend<{ setupLink: string }>({
  async setupLink({}, use) {
    const installation = await startInstallation({ admin: false });
    await use(/http\S+setup#token=\S+/.exec(installation.output())?.[0] ?? '');
    await installation.stop();
  },
});

test.beforeEach(({ page }) => withoutViewer(page));

test('the set-up link makes the first admin and site, once', async ({ page, setupLink }) => {
  await page.goto(new URL(setupLink).origin);
  await expect(page.getByText('Open the set-up link')).toBeVisible();
  await page.goto(setupLink);
  await page.getByLabel('First Name').fill('First');
  await page.getByLabel('Last Name').fill('Admin');
  await page.getByLabel('Email Address').fill('first@clinic.example');
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.getByLabel('Confirm Password').fill('another');
  await page.getByRole('button', { name: 'Create and sign in' }).click();
  await expect(page.getByText('Passwords must match')).toBeVisible();
  await expect(page.getByText('This field is required')).toBeVisible();

  await page.getByLabel('Confirm Password').fill(PASSWORD);
  await page.getByLabel('I am a reporting doctor').check();
  await page.getByLabel('Site Name').fill('First Site');
  await page.getByLabel('AE Title').fill('FIRSTSITE');
  await page.keyboard.press('Enter');
  await expect(page.getByText('No studies yet')).toBeVisible();
  await expect(page.getByRole('main')).toContainText('AE title FIRSTSITE');
  await expect(page.getByRole('banner')).toContainText('Reporting Doctor');

  await page.goto(setupLink);
  await expect(page.getByText('This installation has been set up already.')).toBeVisible();
});

test('the set-up link loads the demo clinic, whose studies then arrive', async ({ page, setupLink }) => {
  await page.goto(setupLink);
  await page.getByRole('button', { name: 'Load the demo clinic' }).click();
  await expect(page.getByRole('row')).toHaveCount(6);
  await page.getByRole('button', { name: 'Sign in as Reporting Doctor' }).click();
  // Rows under the pointer would be held in their places.
  await page.mouse.move(0, 0);
  await page.getByRole('textbox', { name: 'Search' }).fill('DEMO1001');
  await expect(page.getByRole('row', { name: /SAMPLE, Alex/ })).toBeVisible({ timeout: 120_000 });
});
