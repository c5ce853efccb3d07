import { makeCtStudy } from '@chordae/phantom/ct/study.ts';
import { makeStudy } from '@chordae/phantom/study.ts';
import { expect, test } from '@playwright/test';
import { createClinic, signInPage, unique } from '../support/clinic.ts';
import { button, withoutViewer } from '../support/browser/portal-page.ts';
import { CONFIRM, postReport } from '../support/reports.ts';
import { SHARES } from '../support/shares.ts';
import { stow, studyWithFiles } from '../support/send-dicom.ts';

test('a doctor shares a study, its recipient reads it on a phone, and revoking ends it', async ({ page, browser }) => {
  const { doctor, site } = await createClinic();
  const patient = { id: unique(), name: 'Sample^Sam' };
  const made = await makeStudy({
    size: 'tiny',
    report: false,
    protocol: ['plax', 'a4c'],
    referrer: 'Referrer^Robin',
    patient,
  });
  await stow(doctor.api, site.id, made.files);
  const { id } = await studyWithFiles(doctor.api, made.studyInstanceUid, made.files.length);
  await postReport(doctor.api, id, CONFIRM, 'Normal study.');
  await withoutViewer(page);
  await signInPage(page, doctor);
  await page.goto('/');
  await button(page, 'Actions').click();
  await page.getByRole('menuitem', { name: 'Share Study' }).click();

  await page.getByLabel('Expiry').fill('01/01/2020');
  await button(page, 'Share').click();
  for (const problem of [
    'Email address is required',
    'Expiry must be a future date',
    'Confidentiality agreement is required',
  ]) {
    await expect(page.getByText(problem)).toBeVisible();
  }
  await page.getByLabel('Email address').fill('gp@practice.example');
  await page.getByLabel('Expiry').fill('01/02/2099');
  await page.getByLabel('Passcode').fill('blue heron');
  await page.getByLabel('I accept').check();
  await button(page, 'Share').click();
  await button(page, 'Are you sure?').click();
  await expect(page.getByText('Share Link Sent')).toBeVisible();
  const link = new URL(await page.getByLabel('Share link').innerText());

  const phone = await browser.newPage({ viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true });
  await phone.goto(link.pathname);
  await phone.getByLabel('Passcode').fill('blue heron');
  await button(phone, 'Confirm').tap();
  await expect(phone.getByText('You must accept the terms and conditions to continue.')).toBeVisible();
  await phone.getByLabel('I accept').check();
  await button(phone, 'Confirm').tap();
  await expect(phone.getByRole('heading', { name: 'SAMPLE, Sam' })).toBeVisible();
  await expect(phone.getByRole('img', { name: /^Page 1 of/ })).toBeVisible();
  await phone.getByRole('tab', { name: 'Images (2)' }).tap();
  await button(phone, 'Next').tap();
  await expect(phone.getByRole('img', { name: 'Clip 2' })).toBeVisible();
  await expect(phone.getByTestId('cine')).toHaveAttribute('data-frame', /^(?!1$)\d/);
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await phone.getByRole('tab', { name: 'Report' }).tap();

  await expect(page.getByText('1 visit, last on')).toBeVisible();
  await page.getByLabel('Expires on').fill('02/03/2099');
  await button(page, 'Update').click();
  await expect(page.getByText('Share Link Updated')).toBeVisible();
  await button(page, 'Revoke').click();
  await page.getByRole('dialog', { name: 'Revoke this link?' }).getByRole('button', { name: 'Revoke' }).click();
  await expect(page.getByText('This study is not shared with anyone.')).toBeVisible();
  await phone.reload();
  await expect(phone.getByText('This link does not open a study')).toBeVisible();
  await phone.close();
});

test('a shared CT is read a slice at a time', async ({ page }) => {
  const { doctor, site } = await createClinic();
  const { studyInstanceUid, files } = makeCtStudy({
    ct: { calciumScore: 4, angiogram: 6, columns: 128 },
    patient: { id: unique(), name: 'Slice^Sasha' },
  });
  await stow(doctor.api, site.id, files);
  const { id: studyId } = await studyWithFiles(doctor.api, studyInstanceUid, files.length);
  const link = await doctor.api.post(SHARES, { studyId, emailAddress: 'gp@practice.example' });
  await page.goto(`/studypage/${studyId}/${link.shareKey}`);
  await page.getByLabel('I accept').check();
  await button(page, 'Confirm').click();
  const slice = page.getByRole('img', { name: /^Slice/ });
  const slider = page.getByRole('slider', { name: 'Slice' });
  await slice.evaluate((image: HTMLImageElement) => image.decode());
  await slider.press('Home');
  await slider.press('ArrowRight');
  await slider.press('ArrowRight');
  await expect(slice).toHaveAttribute('alt', 'Slice 3');
  await expect(page.getByRole('status').filter({ hasText: '1 of 2' })).toBeVisible();
  await slice.hover();
  await page.mouse.wheel(0, 100);
  await expect(slice).toHaveAttribute('alt', 'Slice 4');
  expect(
    await slice.evaluate((image: HTMLImageElement) => image.decode().then(() => image.naturalWidth)),
  ).toBeGreaterThan(0);
});
