import { expect, test as base, type Page } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { readFileSync } from 'node:fs';
import { v7 as uuid } from 'uuid';
import { withoutViewer } from '../support/browser/portal-page.ts';
import { ApiClient } from '../support/api-client.ts';
import { createClinic, PASSWORD, signInPage, unique, type Clinic } from '../support/clinic.ts';
import { sql } from '../support/database.ts';
import { pictureFile } from '../support/report-files.ts';

/** Signed in as a super admin. Each test fails on a script error, or on a request to another host. */
const test = base.extend<{ clinic: Clinic }>({
  async clinic({ page }, use) {
    const clinic = await createClinic();
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
    page.on('request', (call) => {
      if (call.url().startsWith('http') && !call.url().startsWith(clinic.admin.url)) faults.push(call.url());
    });
    await signInPage(page, await clinic.addUser('SITE_USER', 'VIEW_ONLY', { groups: ['SuperAdmin'] }));
    await use(clinic);
    expect(faults).toEqual([]);
  },
});

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const column = (page: Page, number: number) => page.locator(`tbody td:nth-child(${number + 1})`);

async function choose(page: Page, label: string, typed: string, option: string | RegExp = typed) {
  await page.getByRole('textbox', { name: label, exact: true }).fill(typed);
  await page.getByRole('option', { name: option }).click();
}

async function rowAction(page: Page, name: string) {
  await button(page, 'More').click();
  await page.getByRole('menuitem', { name }).click();
}

test.beforeEach(({ page }) => withoutViewer(page));

test('every entity has a list, and the tools work with no outside host', async ({ page, clinic }) => {
  await page.goto('/admin');
  const menu = page.getByRole('navigation', { name: 'Administration' });
  await menu.getByRole('link', { name: 'Job Dashboard' }).waitFor();
  const links = await menu.locator('a[href$="Entity"]').all();
  expect(links.length).toBeGreaterThanOrEqual(25);
  for (const link of links) {
    const listed = page.waitForResponse(`**${(await link.getAttribute('href'))?.replace('admin', 'api/entity')}/list`);
    await link.dispatchEvent('click');
    expect((await listed).status()).toBe(200);
  }

  await menu.getByRole('link', { name: 'GraphiQL' }).click();
  await expect(page.locator('.CodeMirror').first()).toContainText('countSites');
  await page.getByRole('button', { name: /Execute query/ }).click();
  await expect(page.getByLabel('Result Window')).toContainText('"aETitle"');

  await menu.getByRole('link', { name: 'OpenAPI' }).click();
  await page.locator('.opblock-tag[data-tag=about]').click();
  await page.locator('[data-path="/api/about"]').click();
  await button(page, 'Try it out').click();
  await button(page, 'Execute').click();
  await expect(page.locator('.live-responses-table')).toContainText('"version"');

  await page.goto('/admin/manual');
  await expect(page.getByRole('heading', { name: 'Administration' })).toBeVisible();

  await signInPage(page, await clinic.addUser('SITE_ADMIN'));
  await page.goto('/admin/SiteEntity');
  await expect(page).toHaveURL('/404');
});

test('a list is searched, sorted, filtered, selected across pages, exported and deleted', async ({ page, clinic }) => {
  const { admin, site } = clinic;
  for (let n = 10; n < 23; n++) {
    const practice = n === 12 ? '=HYPERLINK("x")' : null;
    await admin.post('/api/entity/ReferrerEntity', { siteId: site.id, lastName: `Ward${n}`, practice });
  }
  await page.goto('/admin/referrerentity');
  await choose(page, 'Site', site.siteName);
  await expect(page.getByText('13 referrers')).toBeVisible();
  const names = page.getByRole('cell', { name: /^Ward/ });
  await expect(names).toHaveCount(10);

  const header = page.getByRole('columnheader', { name: 'Last Name' });
  for (const [order, first] of Object.entries({ descending: 'Ward22', ascending: 'Ward10' })) {
    await header.getByRole('button').click();
    await expect(header).toHaveAttribute('aria-sort', order);
    await expect(names.first()).toHaveText(first);
  }
  await page.getByLabel('Search').fill('ward17');
  await expect(names).toHaveText(['Ward17']);
  await page.getByLabel('Search').clear();
  await expect(names).toHaveCount(10);

  await page.getByLabel('Select this page').check();
  await button(page, 'Select all 13 items').click();
  await button(page, 'Next page').click();
  await page
    .getByRole('row', { name: /Ward21/ })
    .getByLabel('Select row')
    .uncheck();
  await expect(page.getByText('12 items are selected')).toBeVisible();

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()]);
  expect(download.suggestedFilename()).toBe('export-ReferrerEntity.csv');
  const rows = parse<Record<string, string>>(readFileSync(await download.path()), { columns: true, bom: true });
  expect(rows).toHaveLength(12);
  expect(rows.find(({ lastName }) => lastName === 'Ward12')?.practice).toBe(`'=HYPERLINK("x")`);

  await button(page, 'Delete').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('All selected items are deleted successfully')).toBeVisible();
  await expect(names).toHaveText(['Ward21']);
  await expect(page.getByText('1 of 1')).toBeVisible();
});

test('a site is made in the modal, and edited with a file and a reference', async ({ page, clinic }) => {
  const name = `Bay ${unique()}`;
  const group = await clinic.admin.post('/api/entity/SiteGroupEntity', { name: `Group ${unique()}` });
  await page.goto('/admin/SiteEntity');
  await button(page, 'Create').click();
  const modal = page.getByRole('dialog', { name: 'New Site' });
  await modal.getByLabel('Site Name').fill(clinic.site.siteName);
  await modal.getByLabel('Contact Email').fill('nobody');
  await button(page, 'Submit').click();
  await expect(modal.getByText('The value is not a valid email')).toBeVisible();
  await expect(modal.getByText('This field is required')).toHaveCount(3);
  await modal.getByLabel('Contact Email').fill('desk@bay.example');
  for (const label of ['Site Contact', 'Contact Number', 'Site Location']) await modal.getByLabel(label).fill('1');
  await button(page, 'Submit').click();
  await expect(page.getByText('Site name already exists')).toBeVisible();
  await modal.getByLabel('Site Name').fill(name);
  await expect(modal.getByLabel('AE Title')).toHaveValue(name.toUpperCase().replace(' ', ''));
  await button(page, 'Submit').click();
  await expect(page.getByText('Site Created')).toBeVisible();

  await page.getByLabel('Search').fill(name);
  await expect(column(page, 1)).toHaveText([name]);
  await rowAction(page, 'Edit');
  await page.getByLabel('Site Key').fill(clinic.site.siteKey);
  await page.getByLabel('Idle Lock Minutes').fill('1.5');
  await button(page, 'Submit').click();
  await expect(page.getByText('This value entered has already been used')).toBeVisible();
  await expect(page.getByText('This field must be an integer')).toBeVisible();
  await page.getByLabel('Site Key').fill(unique());
  await page.getByLabel('Idle Lock Minutes').clear();

  const logo = page.getByRole('group', { name: 'Report Logo' });
  await logo.locator('input').setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('a') });
  await expect(logo).toContainText('a.txt: Content type text/plain is not valid for image/*');
  await logo.locator('input').setInputFiles({ name: 'logo.png', mimeType: 'image/png', buffer: await pictureFile() });
  await choose(page, 'Site Group', group.name);
  await button(page, 'Submit').click();
  await expect(page.getByText('Successfully edited Site')).toBeVisible();

  await expect(column(page, 1)).toHaveText([name]);
  await page.getByRole('link', { name: 'View' }).click();
  await expect(page.getByRole('group', { name: 'Site Group' })).toContainText(group.name);
  await expect(logo.getByAltText('Report Logo')).toHaveJSProperty('naturalWidth', 300);

  await page.goto(`/admin/SiteGroupEntity?search=${group.name}`);
  await rowAction(page, 'Delete');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('This record could not be deleted because of an association')).toBeVisible();
});

test('a user is created from the user list, found by id and deactivated', async ({ page, clinic }) => {
  const email = `${unique()}@clinic.example`.toLowerCase();
  await page.goto('/admin/User');
  await button(page, 'Create new').click();
  await button(page, 'Confirm').click();
  await expect(page.getByText('Please select a user type.')).toBeVisible();
  await page.getByRole('radio', { name: 'User', exact: true }).check();
  await button(page, 'Confirm').click();
  await page.getByRole('textbox', { name: 'Email' }).fill(email);
  await page.getByLabel(/^Password/).fill(PASSWORD);
  await page.getByLabel('Confirm Password').fill('Another-1');
  await page.keyboard.press('Tab');
  await expect(page.getByText('Password fields do not match')).toBeVisible();
  await page.getByLabel('Confirm Password').fill(PASSWORD);
  await button(page, 'Submit').click();
  await expect(page.getByText('Successfully added User')).toBeVisible();

  const credentials = { username: email, password: PASSWORD, newPassword: 'Known-to-me-alone-2' };
  const { id } = await new ApiClient(clinic.admin.url).post('/api/authorization/login', credentials);
  expect((await ApiClient.signIn(clinic.admin.url, { email, password: credentials.newPassword })).cookies.size).toBe(2);
  await page.getByRole('heading', { name: 'All Users' }).waitFor();
  await page.getByLabel('Search').fill(id);
  await expect(column(page, 2)).toHaveText([email]);
  await rowAction(page, 'Toggle activation');
  await button(page, 'Confirm').click();
  await expect(page.getByText(`Successfully deactivated ${email}`)).toBeVisible();
  await expect(column(page, 4)).toHaveText(['False']);
});

test("a patient's birth date is typed day first, whatever the browser's language", async ({ page, clinic }) => {
  const { patient } = await clinic.addStudy();
  await page.goto(`/admin/patiententity/edit/${patient.id}`);
  const dob = page.getByLabel('D.O.B');
  await expect(dob).toHaveValue('17/05/1960');
  await dob.fill('30/02/1960');
  await button(page, 'Submit').click();
  await expect(page.getByText('This field must be a date such as 31/12/1970')).toBeVisible();
  await dob.fill('3/4/1960');
  await button(page, 'Submit').click();
  await expect(page.getByText('Successfully edited Patient')).toBeVisible();
  expect((await clinic.admin.get(`/api/entity/PatientEntity/${patient.id}`)).dob).toBe('1960-04-03');

  await page.goto(`/admin/PatientEntity?siteId=${clinic.site.id}`);
  await page.getByTitle('D.O.B').first().click();
  await page.getByLabel('From').fill('04/03/1960');
  await expect(page.getByText('No patient matches')).toBeVisible();
  await page.getByLabel('To', { exact: true }).fill('03/04/1960');
  await expect(column(page, 3)).toHaveText(['03/04/1960']);
});

test('the audit says who has seen a deleted patient, and a failed job is retried', async ({ page, clinic }) => {
  const [name, bystander] = [`Sam ${unique()}`, await clinic.addUser('SITE_USER')];
  const study = await clinic.addStudy({ name });
  await clinic.doctor.api.get(`/api/entity/StudyEntity/${study.id}`);
  await clinic.admin.delete(`/api/entity/PatientEntity/${study.patientId}`);
  await page.goto('/admin/AuditEntity');
  await choose(page, 'Patient', name, /\(deleted\)/);
  const viewers = page.getByRole('table', { name: 'Who has seen this patient?' });
  await expect(viewers.getByRole('row', { name: clinic.doctor.name })).toContainText('Viewed');
  await expect(viewers).not.toContainText(bystander.name);
  await expect(button(page, 'More')).toHaveCount(0);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export all').click()]);
  const entries = parse<Record<string, string>>(readFileSync(await download.path()), { columns: true, bom: true });
  expect(new Set(entries.map(({ patientId }) => patientId))).toEqual(new Set([study.patientId]));
  expect(entries.some(({ userId }) => userId === clinic.doctor.id)).toBe(true);

  const cause = `Refused ${unique()}`;
  await sql(
    clinic.installation,
    `insert into jobs (id, created, modified, kind, payload, status, runAt, running, attempts, lastError)
      values (?, now(), now(), 'offerPasswordReset', '{"email":"nobody@clinic.example"}', 'FAILED', now(), 0, 10, ?)`,
    [uuid(), cause],
  );
  await page.getByRole('link', { name: 'Job Dashboard' }).click();
  await page.getByRole('heading', { name: 'Job Dashboard' }).waitFor();
  await page.getByLabel('Search').fill(cause);
  await expect(column(page, 2)).toHaveText(['Failed']);
  await button(page, 'Retry').click();
  await expect(page.getByText('No job matches')).toBeVisible();
});
