import { makeStudy } from '@chordae/phantom/study.ts';
import { expect, test, type Locator, type Page } from '@playwright/test';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { withoutViewer } from '../support/browser/portal-page.ts';
import { createClinic, signInPage, unique } from '../support/clinic.ts';
import { filesOf, newIdentity, stills, studyOfStills, tagsByDcmtk, unzipped } from '../support/files.ts';
import { stow, studyWithFiles } from '../support/send-dicom.ts';

async function act(page: Page, rowText: string, action: string) {
  await page.getByRole('row').filter({ hasText: rowText }).first().getByRole('button', { name: 'Actions' }).click();
  await page.getByRole('menuitem', { name: action }).click();
}

const press = (page: Page, name: string) => page.getByRole('dialog').getByRole('button', { name, exact: true }).click();

/** As from the desktop. A script's own drop event cannot carry a folder. */
async function drop(page: Page, zone: Locator, path: string) {
  const [cdp, box] = await Promise.all([page.context().newCDPSession(page), zone.boundingBox()]);
  const at = { x: box!.x + 5, y: box!.y + 5, data: { items: [], files: [path], dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await cdp.send('Input.dispatchDragEvent', { type, ...at });
}

async function choosePatient(page: Page, typed: string, option: RegExp) {
  await page.getByRole('textbox', { name: 'Patient', exact: true }).fill(typed);
  await page.getByRole('option', { name: option }).click();
}

test.beforeEach(({ page }) => withoutViewer(page));

test('a disc is uploaded through a dropped connection, and what is in doubt is reconciled', async ({
  page,
}, testInfo) => {
  const clinic = await createClinic();
  const known = await studyOfStills(clinic, 1, { PatientName: 'Smith^Jane' });
  const married = await clinic.addStudy({ firstName: 'Jane', lastName: 'Married', name: 'Jane Married' });
  const unborn = newIdentity({ PatientName: 'Newcomer^Nell', PatientBirthDate: undefined });
  const misspelt = newIdentity({ PatientID: known.tags.PatientID, PatientName: 'Smyth^Jane' });
  const disc = testInfo.outputPath('DISC');
  const files = [...stills(2, unborn), ...stills(1, misspelt)];
  for (const [index, file] of [...files, files[0]].entries()) {
    await mkdir(`${disc}/S${index}`, { recursive: true });
    await writeFile(`${disc}/S${index}/IM1`, file);
  }
  await writeFile(`${disc}/README.TXT`, 'A viewer for Windows');

  await signInPage(page, clinic.doctor);
  await page.goto(`${clinic.installation.url}/patientdashboard`);
  await page.getByRole('button', { name: 'Upload Study' }).click();
  await page.getByLabel('Folder').setInputFiles(disc);
  await expect(page.getByText('DISC/README.TXT')).toBeVisible();
  await press(page, 'Clear');
  await expect(page.getByText('DISC/README.TXT')).toBeHidden();
  await drop(page, page.getByText('Drop DICOM files'), disc);
  await expect(page.getByText('DISC/README.TXT')).toBeVisible();
  await expect(page.getByText('Patient Name mismatch across files.')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Upload', exact: true })).toBeDisabled();
  await page.getByLabel('Upload NEWCOMER, Nell').check();
  await page.getByLabel('Upload SMYTH, Jane').check();
  await page.getByLabel('Date of birth of NEWCOMER, Nell').fill('3/2/1971');
  await page.route('**/UploadPart', (route) => route.abort());
  await press(page, 'Upload 3 files');
  await expect(page.getByText('The connection was lost.')).toBeVisible();
  await page.unroute('**/UploadPart');
  await expect(page.getByText('Files uploaded successfully!')).toBeVisible();
  await expect(page.getByLabel('Totals')).toHaveText('1 held1 skipped1 duplicate2 uploaded');
  await press(page, 'Done');
  await expect(page.getByRole('row').filter({ hasText: 'NEWCOMER' })).toContainText('03/02/1971');

  await page.getByRole('link', { name: 'Reconciliation 1 waiting' }).click();
  await page.getByRole('button', { name: 'Review' }).click();
  await expect(page.getByRole('button', { name: 'File 1 file' })).toBeDisabled();
  await page.getByRole('radio', { name: /SMITH, Jane/ }).check();
  await expect(page.getByRole('button', { name: 'File 1 file' })).toBeEnabled();
  await page.getByRole('radio', { name: 'Another patient' }).check();
  await expect(page.getByRole('button', { name: 'File 1 file' })).toBeDisabled();
  await choosePatient(page, 'married', /MARRIED, Jane/);
  await press(page, 'File 1 file');
  await expect(page.getByText('Nothing is waiting')).toBeVisible();
  await expect(page.getByLabel('1 waiting')).toBeHidden();
  expect((await studyWithFiles(clinic.admin, misspelt.StudyInstanceUID, 1)).patientId).toBe(married.patientId);
});

test('two halves of an exam are merged, downloaded whole and de-identified, and split to another patient', async ({
  page,
}) => {
  const clinic = await createClinic();
  const patient = { id: unique(), name: 'Halves^Hannah' };
  const halves = [];
  for (const [time, benchClips] of [
    ['09:00', 2],
    ['09:20', 1],
  ] as const) {
    const half = await makeStudy({
      size: 'tiny',
      protocol: { benchClips },
      report: false,
      patient,
      studyDate: `2026-03-02T${time}`,
    });
    await stow(clinic.admin, clinic.site.id, half.files);
    halves.push(await studyWithFiles(clinic.admin, half.studyInstanceUid, benchClips));
  }
  await signInPage(page, { api: clinic.admin });
  await page.goto(`${clinic.installation.url}/patientdashboard?search=${patient.id}`);
  const rows = page.getByRole('row').filter({ hasText: patient.id });
  await expect(rows).toHaveCount(2);

  await act(page, patient.id, 'Merge Study');
  await press(page, 'Continue');
  await press(page, 'Continue');
  await expect(page.getByText('Must select exactly one Destination Study')).toBeVisible();
  await page.getByRole('radio', { name: /09:00 · Echo · 2 images/ }).check();
  await press(page, 'Continue');
  await press(page, 'Confirm');
  await expect(page.getByText('Merge Study was successful!')).toBeVisible();
  await expect(rows).toHaveCount(1);

  async function downloaded(button: string) {
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
    const contents = unzipped(await readFile(await download.path()));
    return [Object.keys(contents).length, tagsByDcmtk(contents['DICOM/IM000001']).PatientName];
  }
  await act(page, patient.id, 'Download Study');
  expect(await downloaded('Download')).toEqual([4, 'Halves^Hannah']);
  await act(page, patient.id, 'Download Study');
  await page.getByRole('radio', { name: 'De-identified' }).check();
  await press(page, 'Continue');
  const approval = page.getByLabel('I have checked each ticked image');
  await approval.check();
  await page.getByRole('dialog').getByRole('listitem').last().getByRole('checkbox').uncheck();
  await expect(approval).not.toBeChecked();
  await approval.check();
  expect(await downloaded('Download 2 images')).toEqual([3, 'ANONYMOUS']);

  await act(page, patient.id, 'Split Study');
  await page.getByRole('dialog').getByRole('checkbox').last().check();
  await press(page, 'Continue');
  const sister = await clinic.addStudy({ firstName: 'Olive', lastName: 'Other', name: 'Olive Other' });
  await choosePatient(page, 'olive', /OTHER, Olive/);
  await page.getByRole('textbox', { name: 'Destination Study' }).click();
  await page.getByRole('option', { name: /Echo · 0 images/ }).click();
  const { promise: isClosed, resolve: closed } = Promise.withResolvers<void>();
  await page.route('**/StudySplit', (route) => isClosed.then(() => route.continue()));
  await press(page, 'Submit');
  await expect(page.getByText('Split in progress')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByText('Your split is continuing in the background.')).toBeVisible();
  closed();
  await expect(page.getByText('Split Study was successful!')).toBeVisible();
  expect(await filesOf(clinic.admin, sister.id)).toHaveLength(1);
  expect(await filesOf(clinic.admin, halves[0].id)).toHaveLength(2);
});
