import { expect, test } from '@playwright/test';
import { withoutViewer } from '../support/browser/portal-page.ts';
import { createClinic, signInPage } from '../support/clinic.ts';
import { addSender, order, PID } from '../support/stand-ins/hl7-sender.ts';

test.beforeEach(({ page }) => withoutViewer(page));

test('an order is started by hand, another is cancelled, and a refused message says why', async ({ page }) => {
  const clinic = await createClinic();
  const sender = await addSender(clinic);
  await sender.send('ORM^O01', PID, ...order('NW', 'A1', { test: 'H^Holter monitor' }), ...order('NW', 'A2'));
  await sender.send('ORM^O01', PID, ...order('XO', 'A9'));
  await signInPage(page, await clinic.addUser('SITE_USER'));
  const choose = async (row: RegExp, action: string) => {
    await page.getByRole('row', { name: row }).getByRole('button', { name: 'More' }).click();
    await page.getByRole('menuitem', { name: action }).click();
  };

  await page.goto('/orders?tab=refused');
  await expect(page.getByRole('row', { name: /ORM O01.*There is no order A9/ })).toBeVisible();
  await page.getByRole('tab', { name: 'Booked' }).click();
  await page.getByPlaceholder('Search orders').fill('muller');
  await choose(/Transthoracic echo/, 'Cancel Order');
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel Order' }).click();
  await expect(page.getByRole('row', { name: /MÜLLER/ })).toHaveCount(1);
  await choose(/Holter monitor/, 'Start Study');
  await page.getByRole('button', { name: 'Start', exact: true }).click();
  await expect(page).toHaveURL(/patientprofile/);
  await expect(page.getByRole('row', { name: /Holter 24/ })).toBeVisible();
});
