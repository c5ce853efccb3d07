import { expect, test } from '@playwright/test';
import { createClinic, signInPage } from '../support/clinic.ts';
import { button, withoutViewer } from '../support/browser/portal-page.ts';
import { makePdf } from '../support/study-documents.ts';

test('a dropped referral completes a study, and a damaged file is named with its cause', async ({ page }) => {
  const clinic = await createClinic();
  await clinic.addStudy();
  await clinic.addStudy({}, { studyType: 'EVENT_MONITOR' });
  const pdf = await makePdf();
  await withoutViewer(page);
  await signInPage(page, clinic.doctor);
  await page.goto('/');
  await button(page, 'Upload Documents: missing Echo Referral').click();

  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const dragged = new DataTransfer();
      dragged.items.add(new File([new Uint8Array(bytes)], 'referral.pdf'));
      return dragged;
    },
    [...pdf],
  );
  await page.getByRole('group', { name: 'Echo Referral' }).locator('label').dispatchEvent('drop', { dataTransfer });
  await page
    .getByLabel('12 Lead ECG file')
    .setInputFiles({ name: 'ecg.pdf', mimeType: 'application/pdf', buffer: pdf.subarray(0, 300) });
  await button(page, 'Confirm').click();
  await expect(page.getByText('Echo Referral uploaded successfully')).toBeVisible();
  await expect(page.getByText('12 Lead ECG upload failed')).toBeVisible();
  await expect(page.getByRole('group', { name: '12 Lead ECG' })).toContainText('its end is missing');
  const preview = await page.getByRole('link', { name: 'referral.pdf' }).getAttribute('href');
  expect(await (await page.request.get(preview!)).body()).toEqual(pdf);
  await button(page, 'Cancel').click();

  await button(page, 'Upload Documents: complete').click();
  await button(page, 'Delete referral.pdf').click();
  await button(page, 'Confirm').click();
  await expect(button(page, 'Upload Documents: missing Echo Referral')).toBeVisible();

  await button(page, 'Upload Documents: missing 12 Lead ECG, Referral, Diary').click();
  await page.getByRole('tab', { name: 'Test Data' }).click();
  await page
    .getByRole('tabpanel')
    .locator('input[type=file]')
    .setInputFiles({ name: 'analysis.pdf', mimeType: 'application/pdf', buffer: pdf });
  await button(page, 'Confirm').click();
  await expect(page.getByText('Test Data uploaded successfully')).toBeVisible();
});
