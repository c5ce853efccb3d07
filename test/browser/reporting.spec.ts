import { expect, test, type Page } from '@playwright/test';
import { createClinic, signInPage, type Clinic, type TestUser } from '../support/clinic.ts';
import { CONFIRM, measure, NORMAL_READINGS, postReport, reportPath } from '../support/reports.ts';

let clinic: Clinic;
test.beforeAll(async () => void (clinic = await createClinic()));

async function measuredStudy(patient = {}, study = {}, at = clinic) {
  const made = await at.addStudy(patient, study);
  await measure(at.doctor.api, made.id, { ...NORMAL_READINGS, tapse: '2.2 cm' });
  return made;
}

/** The dual-screen window has the same pane, with no images to play. */
async function open(page: Page, studyId: string, user: TestUser = clinic.doctor) {
  await signInPage(page, user);
  await page.goto(`/studypage/${studyId}?popout`);
  await expect(page.getByRole('tab', { name: 'Clinical Information' })).toBeVisible();
}
const box = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const tab = (page: Page, name: string) => page.getByRole('tab', { name, exact: true });
const savedText = (studyId: string) =>
  expect.poll(async () => (await clinic.doctor.api.get(reportPath(studyId))).reportData);

test('a normal study goes from the worklist to signed in four keystrokes, and the next one opens', async ({ page }) => {
  const own = await createClinic();
  const second = await measuredStudy({ lastName: 'Second' }, { studyDate: '2026-03-01T01:00:00Z' }, own);
  const first = await measuredStudy({ lastName: 'First' }, {}, own);
  await signInPage(page, own.doctor);
  await page.goto('/');
  const viewer = page.frameLocator('#viewer');
  await page.getByRole('row', { name: /FIRST/ }).getByRole('link').first().press('Enter');
  await expect(page).toHaveURL(`/studypage/${first.id}`);
  await expect(viewer.getByRole('textbox', { name: 'Conclusion 1' })).toHaveValue(/EF 60%/);
  await page.keyboard.press('Alt+n');
  await page.keyboard.press('Control+Enter');
  await expect(viewer.getByRole('button', { name: /^Sign and/ })).toBeFocused();
  await page.keyboard.press('Enter');

  await expect(page).toHaveURL(`/studypage/${second.id}`);
  await expect(viewer.getByText('Automatic draft')).toBeVisible();
  const report = await own.doctor.api.get(reportPath(first.id));
  expect(report.reportStatus).toBe('CONFIRMED');
  expect(report.reportData).toContain('3. No significant valvular abnormality.');
});

test('findings and conclusions are chosen, typed, reordered and removed, and follow a measurement', async ({
  page,
}) => {
  const { id } = await measuredStudy();
  await open(page, id);
  await button(page, 'Evidence for Left ventricle, Systolic function').click();
  await expect(page.getByRole('row', { name: 'EF biplane 60% 52–72 Normal' })).toBeVisible();
  await expect(page.getByText('ASE/EACVI 2015')).toBeVisible();
  await page.keyboard.press('Escape');

  await button(page, 'Add CC recipient').click();
  await page.keyboard.press('Tab');
  await page.keyboard.type('Copy\n');
  await expect(button(page, 'Remove Dr Copy')).toBeVisible();

  await tab(page, 'Atria').click();
  await page.getByLabel('Atria, Atrial septum', { exact: true }).selectOption('Secundum defect');
  await expect(page.getByText('___ is not filled in')).toBeVisible();
  await box(page, 'Atria, Atrial septum: sentence').focus();
  await page.keyboard.type('12');
  await expect(box(page, 'Conclusion 1')).toHaveValue(/defect measuring 12 mm/);

  await button(page, 'Add conclusion').click();
  await page.keyboard.type('Own words.');
  await page.keyboard.press('Alt+ArrowUp');
  await page.keyboard.press('Alt+ArrowUp');
  await expect(box(page, 'Conclusion 2')).toBeFocused();
  await button(page, 'Remove Conclusion 4').click();
  await button(page, 'Move Conclusion 3').hover();
  await page.mouse.down();
  const top = (await button(page, 'Move Conclusion 1').boundingBox())!;
  await page.mouse.move(top.x + 5, top.y + 5, { steps: 8 });
  await page.mouse.up();
  await expect(box(page, 'Conclusion 1')).toHaveValue(/^Normal left/);

  await page.keyboard.press('Alt+1');
  await box(page, 'LVESV biplane').fill('42');
  await page.keyboard.press('Alt+2');
  await expect(box(page, 'Conclusion 1')).toHaveValue(/EF 58%/);
  await savedText(id).toMatch(/1\. Normal left.*58%\)\.\n2\. There is a secundum.*\n3\. Own words\.\n\nFINDINGS/);
});

test('signing asks for the referrer and birth date in place, and for warnings to be acknowledged', async ({ page }) => {
  const { id } = await measuredStudy({ dob: null });
  const { api } = clinic.doctor;
  const [referrer] = (await api.get(`/api/entity/DoctorEntity?studyId=${id}`)).data;
  await api.put(`/api/entity/DoctorEntity/${referrer.id}`, { firstName: null });
  await open(page, id);
  await button(page, 'Add conclusion').click();
  await page.keyboard.type('EF 35%.');
  await page.getByLabel('Confirm report').check();
  await button(page, 'Save').click();

  const dialog = page.getByRole('dialog');
  await expect(page.getByText('Referring doctor must be populated')).toBeVisible();
  await box(page, 'Referring doctor, first name').focus();
  await page.keyboard.type('Kim');
  // A name that is completed keeps its provider number. Another doctor's must not, or the report goes to the first.
  await expect(box(page, 'Referring doctor, provider no.')).toHaveValue('4024742F');
  await page.keyboard.press('Tab');
  await page.keyboard.type('Lee');
  await expect(box(page, 'Referring doctor, provider no.')).toHaveValue('');
  await page.keyboard.press('Enter');
  await expect(page.getByText('To Dr Kim Lee')).toBeVisible();
  await dialog.getByLabel('DOB').fill('31/02/1960');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Enter a date such as')).toBeVisible();
  await dialog.getByLabel('DOB').fill('5/2/1960');
  await page.keyboard.press('Enter');

  await expect(dialog).toContainText('DOB 05/02/1960');
  await expect(dialog).toContainText('Normal left ventricular systolic function');
  await expect(dialog).toContainText('“EF 35%” differs from the measured EF biplane 60%.');
  await expect(button(page, 'Sign')).toBeDisabled();
  await page.getByLabel('I have checked these').check();
  await button(page, 'Sign').click();
  await expect(page.getByText(`Confirmed by Dr ${clinic.doctor.name}`)).toBeVisible();
  await expect(box(page, 'Conclusion 1')).not.toBeEditable();
});

test('what someone else saves while the doctor is about to sign must be acknowledged', async ({ page }) => {
  const { id } = await measuredStudy();
  await open(page, id);
  await page.keyboard.press('Control+Enter');
  const sign = page.getByRole('button', { name: /^Sign and/ });
  await expect(sign).toBeFocused();
  await postReport((await clinic.addUser('CARDIAC_SCIENTIST')).api, id, {}, 'Added at the last moment.');
  await expect(page.getByText('changed while this was open')).toBeVisible();
  await expect(sign).toBeDisabled();
});

test('typed text outlives a dropped network, a closed tab and an ended sign-in', async ({ page, context }) => {
  const { id } = await measuredStudy();
  const user = await clinic.addUser('REPORTING_DOCTOR');
  await open(page, id, user);
  await context.route('**/report', (route) => (route.request().method() === 'POST' ? route.abort() : route.continue()));
  await box(page, 'Recommendations').fill('Typed offline.');
  await expect(page.getByRole('alert').filter({ hasText: 'Not saved.' })).toBeVisible();
  await user.api.post('/api/authorization/logout');
  await expect(page).toHaveURL(/login/);
  const left = await page.evaluate(() => Object.entries(localStorage).find(([key]) => key.includes('unsaved'))?.[1]);
  expect(left).toMatch(/^[\da-f]+$/);
  expect(Buffer.from(left, 'hex').toString()).not.toContain('Typed offline.');
  await page.close();
  await context.unrouteAll();

  const again = await context.newPage();
  await user.api.post('/api/authorization/login', { username: user.email, password: user.password });
  await open(again, id, user);
  await expect(box(again, 'Recommendations')).toHaveValue('Typed offline.');
  await savedText(id).toContain('Typed offline.');
  await expect.poll(() => again.evaluate(() => JSON.stringify(localStorage))).not.toContain('unsaved');
});

test('a save whose answer was lost is no conflict', async ({ page }) => {
  const { id } = await measuredStudy();
  await open(page, id);
  await page.route('**/report', async (route) => {
    if (route.request().method() !== 'POST') return route.continue();
    await route.fetch();
    await box(page, 'Recommendations').fill('First. Second.');
    await route.abort();
    await page.unrouteAll();
  });
  await box(page, 'Recommendations').fill('First.');
  await savedText(id).toContain('First. Second.');
  await expect(page.getByText('Not saved.')).toHaveCount(0);
});

test('two people see each other, and a conflict shows both versions', async ({ page, browser }) => {
  const { id } = await measuredStudy();
  const scientist = await clinic.addUser('CARDIAC_SCIENTIST');
  await open(page, id);
  await using other = await browser.newPage();
  await open(other, id, scientist);
  await expect(page.getByRole('alert').filter({ hasText: 'Someone else is viewing this study' })).toContainText(
    scientist.name,
  );
  await expect(other.getByRole('alert').filter({ hasText: 'Someone else' })).toContainText(clinic.doctor.name);
  await expect(other.getByLabel('Confirm report')).toHaveCount(0);

  await page.route('**/report', (route) => (route.request().method() === 'POST' ? route.abort() : route.continue()));
  await box(page, 'Recommendations').fill('Doctor advises rest');
  await box(other, 'Recommendations').fill('Scientist suggests walking');
  await button(other, 'Save').click();
  await expect(page.getByRole('region', { name: 'Your version' })).toContainText('Doctor advises rest');
  await expect(page.getByRole('region', { name: 'Their version' })).toContainText('Scientist suggests walking');
  await page.unrouteAll();
  await button(page, 'Keep mine').click();
  await expect(box(other, 'Recommendations')).toHaveValue('Doctor advises rest');

  await button(page, 'Versions').click();
  await expect(page.locator('del').first()).toHaveText('Scientist suggests walking');
  await expect(page.locator('ins').first()).toHaveText('Doctor advises rest');
  await expect(page.getByLabel('Report Version')).toHaveCount(0);
  await page.getByRole('navigation', { name: 'Versions' }).getByRole('button').nth(1).click();
  await button(page, 'Edit from this version').click();
  await expect(box(other, 'Recommendations')).toHaveValue('Scientist suggests walking');
});

test('a confirmed report is amended with a reason by its doctor, and added to by another', async ({
  page,
  browser,
}) => {
  const { id } = await measuredStudy();
  await postReport(clinic.doctor.api, id, CONFIRM);
  await open(page, id);
  await button(page, 'Amend report').click();
  await expect(page.getByRole('dialog')).toContainText('This study is already confirmed');
  await button(page, 'Confirm').click();
  await box(page, 'Recommendations').fill('Repeat in a year.');
  await page.getByLabel('Confirm report').check();
  await button(page, 'Save').click();
  await page.getByLabel('Reason for the amendment').fill('Follow-up left out');
  await button(page, 'Sign').click();
  await expect(page.getByText(/Amended by .*: Follow-up left out/)).toBeVisible();

  await using other = await browser.newPage();
  await open(other, id, await clinic.addUser('REPORTING_DOCTOR'));
  await expect(button(other, 'Amend report')).toHaveCount(0);
  await button(other, 'Add addendum').click();
  await box(other, 'Addendum').fill('Discussed with the referrer.');
  await button(other, 'Sign addendum').click();
  await expect(page.getByText('Discussed with the referrer.')).toBeVisible();

  await button(page, 'Amend report').press('Alt+KeyA');
  await button(page, 'Confirm').click();
  await box(page, 'Recommendations').fill('Second thoughts.');
  await page.keyboard.press('Alt+KeyC');
  await expect(page.getByRole('textbox', { name: /^Conclusion/ }).last()).toBeFocused();
  await button(page, 'Discard amendment').click();
  await button(page, 'Confirm').click();
  await expect(box(page, 'Recommendations')).toHaveValue('Repeat in a year.');
});

test('a stress echo is scored by mouse and keyboard, and its stages give the result', async ({ page }) => {
  const { id } = await measuredStudy({}, { studyType: 'STRESS_ECHO' });
  await open(page, id);
  await tab(page, 'Exercise').click();
  await box(page, 'Peak, Heart rate').fill('140');
  await box(page, 'Exercise time').pressSequentially('9,5');
  // He is 65, so his predicted maximum is 155.
  await expect(box(page, 'Exercise test, Heart rate response: sentence')).toHaveValue(/140 bpm, 90%/);
  await expect(box(page, 'Exercise time')).toHaveValue('9.5');

  await tab(page, 'RWMA plot').click();
  await button(page, 'Rest: Fill normal').click();
  await button(page, 'Post: Copy').click();
  await page.getByRole('application', { name: 'Wall motion, Post' }).locator('[data-segment="7"] text').click();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('3');
  await expect(page.getByText('Post · score index 1.19')).toBeVisible();
  await expect(page.getByTestId('wall-motion-sentence')).toContainText(
    'akinesis of the apical anterior segment and hypokinesis of the mid anterior segment',
  );
  await page.keyboard.press('Control+s');
  await expect(page.getByText('Segments Updated')).toBeVisible();
  await savedText(id).toContain(
    '1. Positive stress echocardiogram: inducible ischaemia (LAD territory, 2 of 16 segments).',
  );
});

test('a report is saved as a sentence template, which is edited and fills another', async ({ page }) => {
  const user = await clinic.addUser('REPORTING_DOCTOR');
  await open(page, (await measuredStudy()).id, user);
  await box(page, 'Other findings: sentence').fill('Imaged sitting up.');
  await button(page, 'Sentence Templates').click();
  await page.getByRole('menuitem', { name: 'Save this report as a template' }).click();
  await page.getByLabel('Name').fill('Seated');
  await box(page, 'Other findings: wording').fill('Imaged sitting up, at {weight}.');
  await button(page, 'Save as a new template').click();
  await expect(page.getByText('Template saved')).toBeVisible();
  await expect(page.getByTestId('save-state')).toContainText('Saved');

  await open(page, (await measuredStudy()).id, user);
  await button(page, 'Sentence Templates').click();
  await page.getByRole('menuitem', { name: 'Seated' }).click();
  await expect(box(page, 'Other findings: sentence')).toHaveValue('Imaged sitting up, at 70 kg.');
});

test('a plain-text site edits the generated text, and urgency asks before it changes', async ({ page }) => {
  const own = await createClinic({ advancedReportBuilder: false });
  const { id } = await measuredStudy({}, {}, own);
  await open(page, id, own.doctor);
  await box(page, 'Report text').focus();
  await page.keyboard.press('Control+End');
  await page.keyboard.type('\nSee in clinic.');
  await page.getByText('Urgent', { exact: true }).click();
  await button(page, 'Confirm').click();
  await button(page, 'Save').click();
  await expect(page.getByText('Report Saved')).toBeVisible();
  expect((await own.doctor.api.get(reportPath(id))).reportData).toMatch(/EF 60%.*RECOMMENDATIONS\nSee in clinic\.$/s);
  await expect
    .poll(() => own.doctor.api.get(`/api/entity/StudyEntity/${id}`))
    .toMatchObject({ urgent: true, reportStatus: 'PROVISIONAL' });
});

test('two doctors of one name are told apart, and the study goes to the one chosen', async ({ page }) => {
  const own = await createClinic();
  const { firstname, lastname, name } = await own.admin.get(`/api/entity/UserEntity/${own.doctor.id}`);
  const namesake = await own.addUser('REPORTING_DOCTOR', 'FULL_ACCESS', { firstname, lastname, name });
  const [access] = (await own.admin.get(`/api/entity/UserSiteAccessEntity?userId=${namesake.id}`)).data;
  await own.admin.put(`/api/entity/UserSiteAccessEntity/${access.id}`, { providerNumber: '4024742F' });
  const study = await measuredStudy({}, { assignedDoctor: 'Dr Visiting Locum' }, own);
  await open(page, study.id, own.doctor);
  await tab(page, 'Clinical Information').click();
  await expect(box(page, 'Assigned Doctor')).toHaveValue('Dr Visiting Locum');
  await box(page, 'Assigned Doctor').click();
  await expect(page.getByRole('option')).toHaveText(['Dr Visiting Locum', `${name} (2426621B)`, `${name} (4024742F)`]);
  await page.getByRole('option', { name: '4024742F' }).click();
  await expect(box(page, 'Assigned Doctor')).toHaveValue(`${name} (4024742F)`);
  const saved = await own.admin.get(`/api/entity/StudyEntity/${study.id}`);
  expect([saved.assignedDoctor, saved.assignedDoctorId]).toEqual([name, namesake.id]);
});

test('a site user reads without editing, and a super admin can choose any version', async ({ page }) => {
  const { id, patient } = await measuredStudy();
  await postReport(clinic.doctor.api, id, { isAutosave: true }, 'Early.');
  await postReport(clinic.doctor.api, id, { reportStatus: 'PROVISIONAL' }, 'Late.');
  const earlier = await clinic.admin.post('/api/entity/StudyEntity', {
    patientId: patient.id,
    studyType: 'ECHO',
    studyDate: '2025-01-10T01:00:00Z',
  });
  await postReport(clinic.doctor.api, earlier.id, { reportStatus: 'PROVISIONAL' }, 'Last year.');

  await open(page, id, await clinic.addUser('SITE_USER'));
  await expect(box(page, 'Conclusion 1')).not.toBeEditable();
  await expect(button(page, 'Save')).toHaveCount(0);
  await tab(page, 'Previous Studies').click();
  await page.getByPlaceholder('Select a study to compare').click();
  await page.getByRole('option', { name: `10/01/2025 - Echo - ${clinic.site.siteName}` }).click();
  await expect(page.getByText('Last year.')).toBeVisible();
  await page.keyboard.press('Alt+KeyP');
  await expect(box(page, 'Conclusion 1')).toBeVisible();
  await page.keyboard.press('Alt+KeyP');
  await expect(page.getByText('Last year.')).toBeVisible();

  await open(page, id, { ...clinic.doctor, api: clinic.admin });
  await button(page, 'Versions').click();
  await page.getByLabel('Report Version').selectOption('Version 1, autosaved');
  await expect(page.getByRole('region', { name: 'Version 1' })).toContainText(/Early\.\s*FINDINGS/);
});
