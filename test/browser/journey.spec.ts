// The main job: a cart's echo is read in OHIF, signed, and delivered.
import { makeStudy } from '@chordae/phantom/study.ts';
import { expect, test, type Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClinic, unique, type Clinic } from '../support/clinic.ts';
import { sendReportsTo, startIndependentReceiver } from '../support/stand-ins/hl7-receiver.ts';
import { valuesOf } from '../support/measurements.ts';
import { measuringPage } from '../support/browser/measuring-page.ts';
import { clipsOf, newUid, storescu, studyWithFiles, withTags, type DicomFile } from '../support/send-dicom.ts';

interface Echo {
  files: DicomFile[];
  frameCount: number;
  cmPerPixel: number;
  /** Inside the 2D region. */
  lineStart: [number, number];
}

async function expectNothingForAnotherSite(page: Page, study: any, fileId: string) {
  const { doctor } = await createClinic();
  const paths = [
    `/api/entity/StudyEntity/${study.id}`,
    `/api/entity/StudyEntity/${study.id}/measurements`,
    `/api/entity/StudyEntity/${study.id}/report`,
    `/api/entity/StudyEntity/${study.id}/report.pdf`,
    `/api/entity/PatientEntity/${study.patientId}`,
    `/api/entity/StudyFileEntity/StudyDicomFileByStudy/${study.id}`,
    `/api/files/${fileId}`,
    `/api/files/${fileId}?frame=1`,
    `/api/files/${fileId}/frames`,
    `/dicom-web/studies/${study.studyInstanceUID}/metadata`,
  ];
  for (const path of paths) expect((await doctor.api.send('GET', path)).status, path).toBe(404);
  expect((await doctor.api.get('/api/entity/StudyEntity/study_list')).totalCount).toBe(0);

  await page.goto('/logout');
  await expect(page.getByRole('button', { name: 'Login' })).toBeVisible();
  await page.goto(`/studypage/${study.id}`);
  await signIn(page, doctor);
  await expect(page.frameLocator('#viewer').getByText("Study doesn't exist")).toBeVisible();
  await expect(page.frameLocator('#viewer').getByText(/JOURNEY/i)).toHaveCount(0);
}

async function signIn(page: Page, { email, password }: Clinic['doctor']) {
  await page.getByLabel('Email Address').fill(email);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await page.keyboard.press('Enter');
}

async function readSignAndDeliver(page: Page, echo: Echo) {
  const clinic = await createClinic();
  const { api } = clinic.doctor;
  const receiver = await startIndependentReceiver();
  await sendReportsTo(clinic, receiver.port);
  const identity = {
    PatientID: unique(),
    PatientName: 'Journey^Jamie',
    PatientBirthDate: '19550304',
    PatientSex: 'M',
    StudyInstanceUID: newUid(),
    ReferringPhysicianName: '',
  };

  await page.goto('/');
  await signIn(page, clinic.doctor);
  await expect(page.getByText('No studies yet')).toBeVisible();
  await storescu(
    clinic.installation,
    clinic.site.aETitle,
    await Promise.all(echo.files.map((file) => withTags(file, identity))),
  );
  const row = page.getByRole('row', { name: /JOURNEY, Jamie/ });
  await expect(row).toContainText('Not Reported');
  await row.getByRole('link', { name: 'View' }).click();

  const { viewer, ...measuring } = measuringPage(page);
  const cine = viewer.getByTestId('cine').first();
  const frames = new Set<number>();
  await expect
    .poll(async () => frames.add(Number(await cine.getAttribute('data-frame'))).size, { intervals: [30] })
    .toBeGreaterThan(5);
  expect(Math.max(...frames)).toBeLessThanOrEqual(echo.frameCount);

  await viewer.getByRole('tab', { name: 'Measurements' }).click();
  await expect(viewer.locator('tr[data-key="efBiplane"]')).toContainText('60%');

  const study = await studyWithFiles(api, identity.StudyInstanceUID, 2);
  const [clip] = await clipsOf(api, study.id);
  await viewer.getByRole('button', { name: 'Measure', exact: true }).click();
  await measuring.goTo([clip!], clip!, 2);
  await measuring.choose('Distance');
  const [x, y] = echo.lineStart;
  await measuring.drag(clip!, [
    [x, y],
    [x + 72, y + 96],
  ]);
  await measuring.assign('Sinotubular junction');
  // A 3-4-5 triangle: the line is 120 pixels long.
  await expect
    .poll(async () => (await valuesOf(api, study.id)).sinotubularJunction)
    .toBeCloseTo(120 * echo.cmPerPixel, 1);

  await viewer.getByRole('tab', { name: 'Report' }).click();
  await viewer.getByLabel('Recommendations').fill('Review in 12 months & sooner if breathless.');
  await viewer.getByRole('button', { name: 'Confirm and next' }).click();
  const dialog = viewer.getByRole('dialog');
  await expect(dialog).toContainText('EF 60%');
  await dialog.getByLabel(/first name/i).fill('Robin');
  await dialog.getByLabel(/last name/i).fill('Referrer');
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('To Dr Robin Referrer');
  if (await dialog.getByRole('checkbox').count()) await dialog.getByRole('checkbox').check();
  await dialog.getByRole('button', { name: /^Sign/ }).click();
  await expect(row.getByRole('cell', { name: 'Confirmed', exact: true })).toBeVisible();
  await expect(row.getByRole('cell', { name: 'Sent', exact: true })).toBeVisible();

  await receiver.close();
  expect(receiver.messages).toHaveLength(1);
  const [message] = receiver.messages;
  expect(message?.get('PID.3.1').toString()).toBe(identity.PatientID);
  const pdf = Buffer.from(/\^Base64\^([^|]+)/.exec(message?.toString() ?? '')?.[1] ?? '', 'base64');
  writeFileSync(test.info().outputPath('received.pdf'), pdf);
  const text = execFileSync('pdftotext', ['-layout', '-', '-'], { input: pdf, encoding: 'utf8' });
  for (const words of [
    'JOURNEY, Jamie',
    identity.PatientID,
    '04/03/1955',
    'EF 60%',
    'months & sooner',
    clinic.doctor.name,
  ]) {
    expect(text).toContain(words);
  }
  expect(text).not.toMatch(/not confirmed/i);

  await expectNothingForAnotherSite(page, study, clip!.studyFileId);
}

test('a GE Vivid clip and its structured report go from the cart to the referrer', async ({ page }) => {
  const samples = process.env.SAMPLES_DIR ?? '';
  test.skip(!samples, 'SAMPLES_DIR is not set');
  const files = [
    'echo-cine/ge-vivid-e95_colour_jpeg-baseline_27f_DERIVED.dcm',
    'echo-sr/aortic-stenosis_CONSTRUCTED.dcm',
  ];
  await readSignAndDeliver(page, {
    files: files.map((name) => join(samples, name)),
    frameCount: 27,
    cmPerPixel: 0.027239,
    lineStart: [470, 300],
  });
});

test('a phantom study goes from the cart to the referrer', async ({ page }) => {
  const { files, truth } = await makeStudy({ protocol: 'brief' });
  const { frameCount, regions } = truth.images[0]!;
  await readSignAndDeliver(page, { files, frameCount, cmPerPixel: regions[0]!.deltaX, lineStart: [360, 250] });
});
