import { expect, test, type Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { createClinic, signInPage, unique } from '../support/clinic.ts';
import { signStudy } from '../support/deliveries.ts';
import { withoutViewer } from '../support/browser/portal-page.ts';
import { CONFIRM, measure, NORMAL_READINGS, postReport } from '../support/reports.ts';

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const rowOf = (page: Page, name: string | RegExp) => page.getByRole('row', { name });

async function act(page: Page, row: string | RegExp, action: string) {
  await rowOf(page, row)
    .getByRole('button', { name: /Actions|More/ })
    .click();
  await page.getByRole('menuitem', { name: action, exact: true }).click();
}

test.beforeEach(({ page }) => withoutViewer(page));

test('reception registers a patient, corrects them, and merges a duplicate', async ({ page }) => {
  const clinic = await createClinic();
  const { api } = clinic.doctor;
  const earlier = await clinic.addStudy({
    patientId: 'OLD1',
    name: 'Ada Novell',
    firstName: 'Ada',
    lastName: 'Novell',
  });
  const later = await clinic.admin.post('/api/entity/StudyEntity', {
    patientId: earlier.patientId,
    studyType: 'ECHO',
    studyDate: '2026-09-01T01:00:00Z',
  });
  await measure(api, earlier.id, NORMAL_READINGS);
  await measure(api, later.id, { ...NORMAL_READINGS, lvesvBiplane: '55 ml' });
  await postReport(api, earlier.id, CONFIRM, 'Normal study.');
  await signInPage(page, await clinic.addUser('SITE_USER'));
  await page.goto('/patientdashboard?view=patients');

  async function fillStudy() {
    await page.getByRole('dialog').getByLabel('Study Type').selectOption('Holter 24HR');
    await page.getByLabel('Clinical Details').fill('Palpitations');
    await page.getByLabel('Doctor First Name').fill('Robin');
    await page.getByLabel('Doctor Last Name').fill('Referrer');
    await press(page, 'Create');
  }
  async function register() {
    await press(page, 'New Patient');
    await press(page, 'Create');
    await expect(page.getByText('D.O.B is required')).toBeVisible();
    const form = page.getByRole('dialog');
    for (const [label, text] of Object.entries({
      '^First Name': 'Ada',
      '^Last Name': 'Novel',
      'Patient ID': 'NEW/1',
      Birth: '3/2/1980',
    })) {
      await form.getByLabel(new RegExp(label)).fill(text);
    }
    await form.getByLabel('Gender').selectOption('Female');
    await fillStudy();
  }
  await register();
  await expect(rowOf(page, /NOVEL,/)).toContainText('NEW/103/02/1980Female');
  await act(page, /NOVEL,/, 'Edit');
  await page.getByLabel('Middle Name').fill('May');
  await press(page, 'Save');
  await expect(rowOf(page, /NOVEL, Ada May/)).toBeVisible();
  await register();
  await expect(page.getByText('Patient already exists')).toBeVisible();
  await expect(page.getByText('3 Feb 1980')).toBeVisible();

  await press(page, 'New Study');
  await fillStudy();
  await expect(rowOf(page, /Holter 24HR/)).toHaveCount(2);
  await press(page, 'More...');
  await page.getByRole('menuitem', { name: 'Merge with Duplicate' }).click();
  await rowOf(page, /OLD1/).getByRole('button', { name: 'Choose' }).click();
  await expect(page.getByText('Differs')).toHaveCount(3);
  await press(page, 'Merge');
  await expect(rowOf(page, /02\/03\/2026/)).toContainText(
    `${clinic.doctor.name}${clinic.site.siteName}EchoNeeds Amendment`,
  );
  // (100 - 40) / 100, then (100 - 55) / 100.
  await expect(page.getByRole('img', { name: /02\/03\/2026: 60 ?%; 01\/09\/2026: 45 ?%/ })).toBeVisible();
});

test('a referrer whose missing first name is filled in keeps their provider number', async ({ page }) => {
  const clinic = await createClinic();
  const study = await clinic.addStudy();
  const referrer = { studyId: study.id, doctorType: 'REFERRING', lastName: 'Brief', providerNumber: '2426621B' };
  await clinic.admin.post('/api/entity/DoctorEntity', referrer);
  await signInPage(page, clinic.doctor);
  await page.goto('/');
  await act(page, /SAMPLE/, 'Update Study');
  await page.getByLabel('Doctor First Name').pressSequentially('Bo');
  await press(page, 'Save');
  await expect(page.getByText('Referring Doctor Saved')).toBeVisible();
  const { data } = await clinic.admin.get(`/api/entity/DoctorEntity?studyId=${study.id}&firstName=Bo`);
  expect(data).toMatchObject([{ lastName: 'Brief', providerNumber: '2426621B' }]);
});

test('a study is updated, previewed, downloaded, moved, deleted and restored', async ({ page }) => {
  const clinic = await createClinic();
  const patientId = unique();
  const study = await clinic.addStudy();
  await clinic.addStudy({ patientId, name: 'Rae Right', firstName: 'Rae', lastName: 'Right' }, { studyType: 'CTCS' });
  await signInPage(page, { api: clinic.admin });
  await page.goto(`/patientdashboard?site=${clinic.site.id}`);

  await act(page, /SAMPLE/, 'Update Study');
  await page.getByRole('dialog').getByLabel('Study Date').fill('4/3/2026 23:50');
  await expect(page.getByLabel('Provider Number')).toHaveValue('4024742F');
  await page.getByLabel('Doctor Last Name').fill('Renamed');
  await expect(page.getByLabel('Provider Number')).toHaveValue('');
  await press(page, 'Save');
  await expect(page.getByText('Referring Doctor Saved')).toBeVisible();
  await expect(rowOf(page, /SAMPLE/)).toContainText('04/03/2026');
  expect((await clinic.admin.get(`/api/entity/StudyEntity/${study.id}`)).studyDate).toBe('2026-03-04T13:50:00.000Z');
  await rowOf(page, /SAMPLE/)
    .getByRole('button', { name: 'Routine' })
    .click();
  await press(page, 'Confirm');
  await expect(rowOf(page, /SAMPLE/)).toContainText('Urgent');

  await act(page, /SAMPLE/, 'Preview Report');
  await page.getByText('Text', { exact: true }).click();
  await expect(page.getByRole('document', { name: 'Report preview' })).toContainText('Renamed');
  await page.keyboard.press('Escape');
  await act(page, /SAMPLE/, 'Download Report');
  await press(page, 'Download');
  await expect(page.getByText('Please select a file type for the download.')).toBeVisible();
  await page.getByLabel('File Type').selectOption('TXT');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download')]);
  expect(download.suggestedFilename()).toMatch(/Sam_Sample_17051960_04032026_NOT-CONFIRMED\.txt$/);

  await act(page, /SAMPLE/, 'Move to Another Patient');
  await rowOf(page, /Choose$/)
    .getByRole('button', { name: 'Choose' })
    .click();
  await press(page, 'Move Study');
  await expect(rowOf(page, /RIGHT/)).toHaveCount(2);
  await act(page, /RIGHT.*Urgent/, 'Delete Study');
  await press(page, 'Delete');
  await expect(rowOf(page, /RIGHT/)).toHaveCount(1);
  await page.getByRole('tab', { name: 'Deleted' }).click();
  await rowOf(page, new RegExp(patientId)).getByRole('button', { name: 'Restore' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
  await expect(page.getByText('Study Restored')).toBeVisible();
  expect((await clinic.doctor.api.get('/api/entity/StudyEntity/study_list')).totalCount).toBe(2);
});

test('a signed study is sent, renumbered, saved as a structured report and purged', async ({ page }) => {
  const clinic = await createClinic();
  const patientId = unique();
  const id = await signStudy(clinic, { patientId });
  const path = `/api/entity/StudyEntity/${id}`;
  await signInPage(page, { api: clinic.admin });
  await page.goto(`/patientdashboard?site=${clinic.site.id}`);

  await act(page, /SAMPLE/, 'Send Report');
  await expect(page).toHaveURL(`/distributereport/${id}`);
  await page.goBack();
  await act(page, /SAMPLE/, 'Mark as Sent');
  await press(page, 'Confirm');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect((await clinic.admin.get(path)).distributed).toBe(true);

  const uid = `2.25.${Date.now()}`;
  await act(page, /SAMPLE/, 'Update Study (Admin)');
  await page.getByLabel('Study Instance UID').fill('1.02.x');
  await press(page, 'Save');
  await expect(page.getByRole('dialog').getByText('A UID is numbers between full stops')).toBeVisible();
  await page.getByLabel('Study Instance UID').fill(uid);
  await press(page, 'Save');
  await expect(page.getByText('Study Saved')).toBeVisible();
  expect(await clinic.admin.get(path)).toMatchObject({ studyInstanceUID: uid, amendmentNeeded: null });

  await act(page, /SAMPLE/, 'Create SR File');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download')]);
  const file = await readFile(await download.path(), 'latin1');
  expect([file.slice(128, 132), file.includes(uid)]).toEqual(['DICM', true]);

  await act(page, /SAMPLE/, 'Delete Study');
  await press(page, 'Delete');
  await page.getByRole('tab', { name: 'Deleted' }).click();
  await rowOf(page, new RegExp(patientId)).getByRole('button', { name: 'Purge' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Purge' }).click();
  await expect(page.getByText('Study Purged')).toBeVisible();
  expect((await clinic.admin.send('POST', `/api/entity/StudyEntity/Restore/${id}`)).status).toBe(404);
});
