import { expect, test } from '@playwright/test';
import { withoutViewer } from '../support/browser/portal-page.ts';
import { createClinic, signInPage } from '../support/clinic.ts';
import { signStudy } from '../support/deliveries.ts';
import { ack, sendReportsTo, startScriptedReceiver } from '../support/stand-ins/hl7-receiver.ts';
import { measure, NORMAL_READINGS } from '../support/reports.ts';

test.beforeEach(({ page }) => withoutViewer(page));

test('a directory is imported, and a report is sent to a doctor from it, rejected, resent and withdrawn', async ({
  page,
}) => {
  const clinic = await createClinic();
  const receiver = await startScriptedReceiver(({ socket, controlId }) =>
    socket.write(receiver.messages.length === 2 ? ack('AE', controlId, 'Mailbox full') : ack('AA', controlId)),
  );
  await sendReportsTo(clinic, receiver.port);
  const id = await signStudy(clinic);
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await signInPage(page, clinic.doctor);

  await page.goto('/referrers');
  await button('Import CSV').click();
  const upload = (number: string) =>
    page.getByLabel('Referrer file').setInputFiles({
      name: 'doctors.csv',
      mimeType: 'text/csv',
      buffer: Buffer.from(`Title,First Name,Surname,Provider No,Practice\nDr,Sam,Specialist,${number},Heart Rooms`),
    });
  await upload('012345YY');
  await expect(page.getByText('Line 2: 012345YY is not a valid provider number.')).toBeVisible();
  await upload('012345YX');
  await expect(page.getByRole('row', { name: /Dr Sam Specialist 012345YX Heart Rooms/ })).toBeVisible();

  await button('New Referrer').click();
  await page.getByLabel('Last Name').fill('Typo');
  await page.keyboard.press('Enter');
  const mistake = page.getByRole('row', { name: /Typo/ });
  await expect(page.locator('tbody tr')).toHaveText([/Specialist/, /Typo/]);
  await mistake.getByRole('button', { name: 'More' }).click();
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  await page.getByRole('textbox', { name: 'Practice' }).fill('Old Rooms');
  await button('Save').click();
  await expect(mistake).toContainText('Old Rooms');
  await mistake.getByRole('button', { name: 'More' }).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await button('Delete').click();
  await expect(mistake).toHaveCount(0);

  await page.goto(`/distributereport/${id}`);
  await expect(page.getByLabel('To', { exact: true })).toHaveValue('Dr Robin Referrer, 4024742F');
  await expect(page.getByText('Acknowledged by the receiver.')).toBeVisible();
  await page.getByRole('button', { name: /_Sam_Sample_17051960_02032026\.txt$/ }).click();
  await expect(page.getByRole('document', { name: 'Report preview' })).toContainText('EF 60%');
  await page.keyboard.press('Escape');
  await button('Find').click();
  await page.getByLabel('Search By').selectOption('Organisation');
  await page.getByRole('textbox', { name: 'Organisation' }).fill('heart');
  await page.keyboard.press('Enter');
  await button('Select').click();
  await button('Send').click();
  await expect(page.getByRole('row', { name: /SAMPLE/ })).toContainText('Failed');

  await page.goBack();
  const message = page.getByRole('region', { name: 'Report to Dr Sam Specialist' }).first();
  await expect(message).toContainText('The receiver answered AE: Mailbox full');
  await message.getByRole('button', { name: 'Resend' }).click();
  await expect(message).toContainText('Acknowledged by the receiver.');
  await message.getByRole('button', { name: 'Withdraw' }).click();
  await page.getByLabel('Reason').fill('Not their patient');
  await page.getByRole('dialog').getByRole('button', { name: 'Withdraw' }).click();
  await expect(page.getByRole('region', { name: 'Withdrawal to Dr Sam Specialist' })).toContainText('Withdrawn.');
  expect(receiver.messages.map(({ field }) => field('OBR', 25))).toEqual(['F', 'F', 'F', 'X']);
  receiver.close();
});

test('a critical finding stays above the list, whatever the search, until someone records who was told', async ({
  page,
  browser,
}) => {
  const clinic = await createClinic();
  const { id } = await clinic.addStudy();
  await measure(clinic.doctor.api, id, NORMAL_READINGS);
  await using desk = await browser.newPage();
  await withoutViewer(desk);
  const receptionist = await clinic.addUser('SITE_USER');
  await signInPage(desk, receptionist);
  await desk.goto('/patientdashboard?search=nobody');
  await expect(desk.getByText('No study matches')).toBeVisible();

  await signInPage(page, clinic.doctor);
  await page.goto(`/studypage/${id}?popout`);
  await page.getByRole('button', { name: 'Critical', exact: true }).press('Alt+KeyK');
  await page.getByRole('textbox', { name: 'Finding', exact: true }).fill('Large effusion with tamponade.');
  await page.getByRole('button', { name: 'Mark as critical' }).click();

  const band = desk.getByRole('region', { name: 'Critical findings' });
  await expect(band).toContainText(/SAMPLE, Sam.*Large effusion with tamponade/);
  await band.getByRole('button', { name: 'Record who was told' }).click();
  await desk.getByRole('textbox', { name: 'Who was told' }).fill('Dr Referrer');
  await desk.keyboard.press('Enter');
  await expect(band).toHaveCount(0);
  await expect(page.getByText(`Told: Dr Referrer, by phone. Recorded by ${receptionist.name}`)).toBeVisible();
});
