import { expect, test, type Page } from '@playwright/test';
import { createClinic, signInPage, unique } from '../support/clinic.ts';
import { button, loadedKilobytes, withoutViewer } from '../support/browser/portal-page.ts';

test.beforeEach(({ page }) => withoutViewer(page));

const rows = (page: Page) => page.locator('tbody').getByRole('row');

async function only(page: Page, table: string, search: string) {
  await expect(page.getByRole('table', { name: table, exact: true })).toBeVisible();
  await page.getByRole('textbox', { name: 'Search' }).fill(search);
  await expect(rows(page)).toHaveText([new RegExp(search)]);
  return rows(page);
}

async function choose(page: Page, action: string) {
  await button(page, 'More').click();
  await page.getByRole('menuitem', { name: action, exact: true }).click();
}

test('the study list first loads under 300 KB, even by gzip', async ({ page }) => {
  await page.setExtraHTTPHeaders({ 'Accept-Encoding': 'gzip' });
  const clinic = await createClinic();
  await clinic.addStudy();
  await signInPage(page, clinic.doctor);
  await page.goto('/');
  await expect(page.getByRole('row', { name: /SAMPLE/ })).toBeVisible();
  expect(await loadedKilobytes(page)).toBeLessThan(300);
});

test("a site's admin reads the cart settings, edits the site and settles a request", async ({ page }) => {
  const [clinic, other] = await Promise.all([createClinic(), createClinic()]);
  const { site, installation } = clinic;
  await signInPage(page, await clinic.addUser('SITE_ADMIN'));
  await page.goto('/sitedashboard');
  await expect(rows(page)).toHaveCount(1);
  await page.getByRole('link', { name: site.siteName }).click();
  await expect(page.getByRole('region', { name: 'Carts' })).toContainText(
    `Port${installation.dicomPort}AE Title${site.aETitle}`,
  );
  await page.getByLabel('Site Contact').fill('Kim Contact');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Updated Site Details')).toBeVisible();
  await button(page, 'Show').click();
  const accessKey = await page.locator('pre').innerText();

  await other.doctor.api.post('/api/entity/UserSiteRequestEntity/RequestSiteAccess', {
    accessKey,
    accessLevel: 'VIEW_ONLY',
  });
  await page.getByRole('link', { name: 'Back' }).click();
  await expect(rows(page)).toContainText('Kim Contact');
  await page.getByRole('tab', { name: 'Site Requests 1' }).click();
  await button(page, 'Approve').click();
  await expect(page.getByText(`${other.doctor.name} granted View Only to ${site.siteName}`)).toBeVisible();

  await page.getByRole('link', { name: 'User Dashboard' }).click();
  const row = await only(page, 'User Site Access', other.doctor.email);
  await button(page, 'View Only').click();
  await button(page, 'Confirm').click();
  await expect(row).toContainText('Full Access');
  await expect(button(page, 'More')).toHaveCount(0);
});

test('a super admin groups sites, grants, duplicates and deletes access, and issues a token', async ({ page }) => {
  const [first, second] = await Promise.all([createClinic(), createClinic()]);
  const { admin, doctor } = first;
  const group = await admin.post('/api/entity/SiteGroupEntity', { name: unique() });
  await signInPage(page, { api: admin });
  await page.goto('/sitedashboard');
  await (await only(page, 'Sites', second.site.siteName)).getByRole('checkbox').check();
  await button(page, 'Add To SiteGroup').click();
  await button(page, 'Confirm').click();
  await expect(page.getByText('Please select a group before confirming.')).toBeVisible();
  await page.getByRole('dialog').getByLabel('Site Group').selectOption(group.name);
  await button(page, 'Confirm').click();
  await expect(rows(page)).toContainText(group.name);

  await page.getByRole('link', { name: 'User Dashboard' }).click();
  await only(page, 'User Site Access', doctor.email);
  await choose(page, 'Edit Site access');
  await page.getByRole('link', { name: 'Add To Site Group' }).click();
  await only(page, 'Site Groups', group.name);
  await button(page, 'Grant Access').click();
  await button(page, 'Confirm').click();
  await expect(rows(page)).toHaveText([new RegExp(second.site.siteName), new RegExp(first.site.siteName)]);

  await only(page, 'User Site Access', second.site.siteName);
  await choose(page, 'Delete site access');
  await button(page, 'Delete').click();
  await expect(rows(page)).toHaveCount(0);
  await page.getByRole('link', { name: 'Add Site Access' }).click();
  await (await only(page, 'Sites', second.site.siteName)).getByRole('checkbox').check();
  await button(page, 'Add User Site Access').click();
  await page.getByRole('dialog').getByLabel('Access Level').selectOption('View Only');
  await button(page, 'Confirm').click();
  await expect(rows(page)).toHaveText([/View Only/, /Full Access/]);

  await only(page, 'User Site Access', first.site.siteName);
  await choose(page, 'Duplicate site access');
  await page.getByRole('textbox', { name: 'Destination Users' }).fill(second.doctor.email);
  await page.getByRole('option', { name: second.doctor.email }).click();
  await button(page, 'Confirm').click();
  await expect(page.getByText('duplicated successfully for 1 user!')).toBeVisible();
  expect((await second.doctor.api.get('/api/account/me')).sites).toHaveLength(2);
  await choose(page, 'Delete user and site access');
  await button(page, 'Delete').click();
  await expect(page.getByText('User and site access deleted successfully')).toBeVisible();
  expect((await doctor.api.send('GET', '/api/account/me')).status).toBe(401);

  const device = { deviceName: unique(), deviceMacAddress: unique(), installDate: '2026-01-05', siteId: first.site.id };
  await admin.post('/api/entity/DeviceEntity', device);
  await page.getByRole('link', { name: 'Device Dashboard' }).click();
  await expect(await only(page, 'Devices', device.deviceName)).toContainText('No token');
  await choose(page, 'Issue token');
  await button(page, 'Confirm').click();
  const Authorization = `Bearer ${await page.getByLabel('Token', { exact: true }).innerText()}`;
  expect((await admin.send('POST', '/api/device/heartbeat', {}, { Authorization })).status).toBe(200);
});
