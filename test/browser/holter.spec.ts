import { expect, test, type FrameLocator, type Page } from '@playwright/test';
import { fieldsOf, labelOf } from '@chordae/domain/reports/template.ts';
import { TEMPLATES } from '@chordae/domain/reports/templates.ts';
import { HOLTER_CASES, pressureCsv, testDataOf, type HolterCase } from '../../api/src/features/demo/holter-cases.ts';
import { createClinic, signInPage } from '../support/clinic.ts';
import { ack, sendReportsTo, startScriptedReceiver } from '../support/stand-ins/hl7-receiver.ts';
import { pagesOf, studyPath, uploadTestData } from '../support/holter.ts';
import { pictureFile } from '../support/report-files.ts';
import { makePdf, uploadDocument } from '../support/study-documents.ts';

const DAY = '2026-03-02';
const asFile = (name: string, buffer: Buffer) => ({ name, buffer, mimeType: 'application/octet-stream' });
const button = (within: FrameLocator | Page, name: string) => within.getByRole('button', { name, exact: true });
const tab = (within: FrameLocator | Page, name: string) => within.getByRole('tab', { name, exact: true });

/** For each case, the entries that decide its report, and the conclusion that they must give. */
const READINGS: Record<string, [entries: string[], conclusion: string]> = {
  HOLTERTWENTYFOURHR: [['meanRate'], 'Predominantly sinus rhythm (mean 74 bpm).'],
  // 31,567 of 222,300.
  HOLTERFORTYEIGHTHR: [['totalBeats', 'ventricularBeats'], 'Frequent ventricular ectopy (14.2% of all beats).'],
  HOLTEREXTENDED: [['longestPause'], 'Significant pause of 4.2 s.'],
  EVENT_MONITOR: [
    ['supraventricularLongestRun', 'supraventricularRunRate'],
    '(longest 1,140 beats at 190 bpm, about 6 min).',
  ],
  AMBULATORY_BP: [[], 'Non-dipping pattern'],
  // 146 of 220 − 61.
  EXERCISE_STRESS_ECG: [['peak.heartRate'], 'Positive exercise ECG (92% of predicted maximum heart rate).'],
};

async function enterFindings(viewer: FrameLocator, { studyType, entries }: HolterCase) {
  const template = TEMPLATES[studyType];
  if (studyType === 'EXERCISE_STRESS_ECG') await tab(viewer, 'Exercise').click();
  for (const name of READINGS[studyType]![0]) {
    await viewer
      .getByRole('textbox', { name: fieldsOf(template).get(name)!.label, exact: true })
      .pressSequentially(entries[name]!.toLocaleString('en-AU'));
  }
  if (studyType === 'HOLTERTWENTYFOURHR') await button(viewer, 'Normal study').click();
  if (studyType === 'EXERCISE_STRESS_ECG')
    await viewer.getByRole('combobox', { name: labelOf(template, 'stress.ecg') }).selectOption('depression');
  if (studyType !== 'AMBULATORY_BP') return;
  await viewer.getByLabel('Recorder’s CSV').setInputFiles(asFile('readings.csv', pressureCsv(DAY)));
  await tab(viewer, 'Readings').click();
  await expect(viewer.getByRole('img', { name: /^Pressure and heart rate/ })).toBeVisible();
}

test('each of the six types goes from its test data to the referrer, one after another', async ({ page }) => {
  test.slow();
  const clinic = await createClinic();
  const receiver = await startScriptedReceiver(({ socket, controlId }) => socket.write(ack('AA', controlId)));
  await sendReportsTo(clinic, receiver.port);
  const studies = [];
  for (const [index, plan] of HOLTER_CASES.entries()) {
    const name = `${plan.patient.firstName} ${plan.patient.lastName}`;
    const study = await clinic.addStudy(
      { ...plan.patient, name },
      { studyType: plan.studyType, studyDate: `${DAY}T0${9 - index}:00:00Z` },
    );
    const testData = await testDataOf(plan, study.patient, DAY);
    if (index > 0) await uploadTestData(clinic.admin, study.id, testData);
    studies.push({ ...study, plan, testData });
  }
  await signInPage(page, clinic.doctor);
  await page.goto(`/studypage/${studies[0].id}`);
  const viewer = page.frameLocator('#viewer');

  await expect(viewer.getByText('No Test Data has been uploaded')).toBeVisible();
  await button(viewer, 'Upload test data').click();
  await viewer.getByLabel('Test data file').setInputFiles(asFile('cut.pdf', studies[0].testData.subarray(0, 9000)));
  await button(viewer, 'Confirm').click();
  await expect(viewer.getByRole('dialog').getByText(/The PDF is damaged/)).toBeVisible();
  // Signing before the editor knows of the test data would ask for that change to be acknowledged.
  const known = page.waitForResponse(
    async (response) => response.url().endsWith('/report/context') && (await response.json()).holter.hasTestData,
  );
  await viewer.getByLabel('Test data file').setInputFiles(asFile('whole.pdf', studies[0].testData));
  await button(viewer, 'Confirm').click();
  // The closing dialog hands the focus back, which would cut a number short as it is typed.
  await expect(button(viewer, 'Upload test data')).toBeFocused();
  const toast = viewer.locator('.mantine-Notifications-root[data-position="bottom-right"]');
  const [toastBox, signBox] = [await toast.boundingBox(), await button(viewer, 'Confirm and next').boundingBox()];
  expect(toastBox!.y + toastBox!.height).toBeLessThan(signBox!.y);
  await known;

  for (const { id, patient, plan } of studies) {
    await expect(page).toHaveURL(`/studypage/${id}`);
    await expect(viewer.getByRole('document', { name: 'test data' })).toContainText(patient.patientId);
    await expect(viewer.getByTitle('Awaiting Cardiologist Confirmation')).toBeVisible();
    await enterFindings(viewer, plan);
    await viewer.getByRole('button', { name: 'Confirm and next' }).click();
    await expect(viewer.getByRole('list', { name: 'Conclusions to be signed' })).toContainText(
      READINGS[plan.studyType]![1],
    );
    await viewer.getByRole('button', { name: /^Sign and/ }).click();
  }
  await expect(page).toHaveURL(/patientdashboard/);

  for (const { id, patient, plan, testData } of studies) {
    await expect.poll(async () => (await clinic.admin.get(studyPath(id))).reportStatus).toBe('CONFIRMED_AND_COPIED');
    const { text } = receiver.messages.find(({ field }) => field('OBR', 3).startsWith(id))!;
    const pages = pagesOf(Buffer.from(/Base64\^([^|]+)/.exec(text)![1]!, 'base64'));
    expect(pages[0]).toContain(READINGS[plan.studyType]![1]);
    expect(pages.at(-1)).toContain(`Sheet ${pagesOf(testData).length}`);
    for (const each of pages) expect(each).toContain(patient.patientId);
  }
  receiver.close();
});

test('documents are paged, zoomed, turned and searched, and changes are requested and answered', async ({
  page,
  browser,
}) => {
  const { doctor, addStudy, addUser } = await createClinic();
  const [{ id }, scientist] = await Promise.all([
    addStudy({}, { studyType: 'HOLTEREXTENDED' }),
    addUser('CARDIAC_SCIENTIST'),
  ]);
  await uploadTestData(scientist.api, id, await makePdf('Sample', { pages: 300 }));
  await uploadDocument(scientist.api, id, 'HOLTER_REFERRAL', await pictureFile(), 'referral.png');
  const errors: string[] = [];
  page.on('pageerror', ({ message }) => errors.push(message));
  await signInPage(page, doctor);
  await page.goto(`/studypage/${id}`);
  const viewer = page.frameLocator('#viewer');
  const testData = viewer.getByRole('document', { name: 'test data' });
  const pageBox = viewer.getByRole('textbox', { name: 'Page', exact: true });
  const shape = async (number: number) =>
    (await testData.locator(`.page[data-page-number="${number}"]`).boundingBox())!;

  await expect(testData).toContainText('Sample, page 1');
  await viewer.getByRole('textbox', { name: 'Search the document' }).fill('page 287');
  await expect(viewer.getByRole('search')).toContainText('1 of 1');
  await expect(testData.locator('.highlight')).toBeInViewport();
  await pageBox.fill('150');
  await pageBox.press('Enter');
  await expect(testData.getByText('Sample, page 150')).toBeInViewport();
  expect(await testData.locator('canvas').count()).toBeLessThan(12);
  const fitted = await shape(150);
  await button(viewer, 'Zoom in').click();
  expect((await shape(150)).width / fitted.width).toBeCloseTo(1.25, 1);
  await button(viewer, 'Rotate').click();
  await expect(pageBox).toHaveValue('150');
  expect((await shape(150)).width).toBeGreaterThan((await shape(150)).height);

  await tab(viewer, 'Diary').click();
  await expect(viewer.getByText('No Diary has been uploaded')).toBeVisible();
  await tab(viewer, 'Referral').click();
  await button(viewer, 'Rotate').click();
  const picture = (await viewer.getByRole('img', { name: 'referral' }).boundingBox())!;
  expect(picture.height / picture.width).toBeCloseTo(3, 1);
  await tab(viewer, 'Test Data').click();
  await expect(testData.locator('.page[data-page-number="150"]')).toBeInViewport();

  await tab(viewer, 'Clinical Information').click();
  await viewer.getByRole('textbox', { name: 'Assigned Doctor' }).fill('dr. Ann van Dyk');
  await viewer.getByRole('checkbox', { name: 'Changes Requested' }).check();
  await expect(viewer.getByText('Assigned doctor updated')).toBeVisible();
  await viewer.getByRole('textbox', { name: 'Changes to make' }).fill('Please add the longest pause.');
  await page.keyboard.press('Control+s');
  await expect(viewer.getByTitle('Cardiologist Changes Pending')).toBeVisible();

  await using theirs = await browser.newContext({ baseURL: doctor.api.url });
  const other = await theirs.newPage();
  await signInPage(other, scientist);
  await other.goto(`/studypage/${id}?popout`);
  await expect(other.getByRole('note')).toContainText(
    `Changes requested by ${doctor.name}: Please add the longest pause.`,
  );
  await expect(other.getByRole('checkbox', { name: /Confirm report|Changes Requested/ })).toHaveCount(0);
  await expect(viewer.getByText('Someone else is viewing this study')).toBeVisible();
  await button(other, 'Reply').click();
  await other.getByRole('textbox', { name: 'Message' }).fill('It is on page 287.');
  await button(other, 'Changes made: return for confirmation').click();

  await expect(viewer.getByTitle('Awaiting Cardiologist Confirmation')).toBeVisible();
  await tab(viewer, 'Correspondence (2)').click();
  await expect(viewer.getByRole('list', { name: 'Correspondence' }).getByRole('listitem')).toContainText([
    /Test data uploaded/,
    /Changes requested.*longest pause/,
    /Cardiac Scientist.*Sent for confirmation.*page 287/,
  ]);
  expect((await doctor.api.get(studyPath(id))).assignedDoctor).toBe('Dr Ann van Dyk');
  expect(errors).toEqual([]);
});
