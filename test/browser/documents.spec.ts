import { expect, test } from '@playwright/test';
import { withoutViewer } from '../support/browser/portal-page.ts';
import { createClinic, signInPage } from '../support/clinic.ts';
import { pictureFile, templateWith } from '../support/report-files.ts';

const file = (name: string, buffer: Buffer) => ({ name, buffer, mimeType: 'application/octet-stream' });

test.beforeEach(({ page }) => withoutViewer(page));

test('a site administrator adds a template, is told why one is refused, and sees it on the sample', async ({
  page,
}) => {
  const clinic = await createClinic();
  await signInPage(page, await clinic.addUser('SITE_ADMIN'));
  await page.goto('/');
  await page.getByRole('link', { name: 'Report Templates' }).click();
  await expect(page.getByRole('img', { name: 'Page 2 of 2' })).toBeAttached();

  const upload = (label: string) => page.getByRole('group', { name: label }).locator('input[type=file]');
  await upload('Logo').setInputFiles(file('logo.png', await pictureFile()));
  await expect(page.getByRole('img', { name: 'Logo' })).toBeVisible();

  await page.getByRole('button', { name: 'New template' }).click();
  await page.getByLabel('Name').fill('Short form');
  await page.keyboard.press('Enter');
  await upload('Page layout').setInputFiles(file('ours.html', templateWith('{{patient.nmae}}')));
  await expect(page.getByRole('alert')).toHaveText('ours.html was refused. Line 1: there is no field "nmae" here.');
  await upload('Page layout').setInputFiles(file('ours.html', templateWith('Corrected')));
  await expect(page.getByRole('img', { name: 'Page 1 of 1' })).toBeVisible();

  await upload('Text layout').setInputFiles(file('ours.txt', templateWith('Our own words')));
  await page.getByText('Text', { exact: true }).click();
  await expect(page.getByRole('document', { name: 'Report preview' })).toContainText('Our own words');

  await page.getByRole('button', { name: 'Delete template' }).click();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(page.getByRole('document', { name: 'Report preview' })).toContainText('TRANSTHORACIC ECHOCARDIOGRAM');
});
