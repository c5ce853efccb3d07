import { expect, test, type Page } from '@playwright/test';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { preparedKey } from '../../api/src/features/images/prepared-folder.ts';
import { createClinic, signInPage } from '../support/clinic.ts';
import { startColdStorage } from '../support/stand-ins/cold-storage.ts';
import { filesOf, newIdentity, studyOfStills } from '../support/files.ts';
import { HTJ2K, startHealthImaging } from '../support/stand-ins/health-imaging.ts';
import { startServiceViewer, useMeasurementService } from '../support/stand-ins/measurement-service.ts';
import { sheetPath } from '../support/measurements.ts';
import { startStorescp } from '../support/stand-ins/pacs.ts';
import { BARS, colourBars, imageFile } from '../support/pictures.ts';
import { button } from '../support/browser/portal-page.ts';
import { hasS3Server, startS3Server } from '../support/stand-ins/s3-server.ts';
import { openShare, SHARES } from '../support/shares.ts';
import { stow, studyWithFiles } from '../support/send-dicom.ts';
import { archiveNow, signImaged, storesBecome, STUDIES, useArchive } from '../support/archive.ts';
import { cellsOf, expectPlaying, viewerOf } from '../support/browser/viewer.ts';

async function act(page: Page, action: string) {
  await button(page, 'Actions').click();
  await page.getByRole('menuitem', { name: action }).click();
}

test('a loop is archived from the list, restored on its page, and then plays from HealthImaging’s HTJ2K', async ({
  page,
  browser,
}) => {
  test.skip(!hasS3Server(), 'It needs an S3 server.');
  await using stack = new AsyncDisposableStack();
  const s3 = stack.adopt(await startS3Server(), ({ close }) => close());
  const cold = stack.adopt(await startColdStorage(s3), ({ close }) => close());
  const aws = stack.adopt(await startHealthImaging(s3), ({ close }) => close());
  const clinic = await createClinic();
  const tags = newIdentity();
  const frames = Buffer.concat([0, 1, 2, 3, 4, 5].map(colourBars));
  await stow(clinic.admin, clinic.site.id, [
    imageFile({ ...BARS, ...tags, NumberOfFrames: 6, FrameTime: 100 }, [frames]),
  ]);
  const { id } = await studyWithFiles(clinic.admin, tags.StudyInstanceUID, 1);
  await signImaged(clinic, id);
  await useArchive(clinic, { ...cold.settings, storageClass: 'GLACIER' });

  await signInPage(page, await clinic.addUser('SITE_ADMIN'));
  await page.goto(`/site/${clinic.site.id}`);
  await page.getByLabel('Archive images this many days after signing').fill('365');
  await button(page, 'Save Rule').click();
  await expect
    .poll(async () => (await clinic.admin.get(`/api/entity/SiteEntity/${clinic.site.id}`)).archiveAfterDays)
    .toBe(365);
  await page.goto('/patientdashboard');
  await act(page, 'Image Storage');
  await button(page, 'Archive Now').click();
  await expect(page.getByLabel('In the archive')).toHaveText('1');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('cell', { name: 'Archived' })).toBeVisible();

  await page.getByRole('link', { name: 'View' }).click();
  const viewer = viewerOf(page);
  await expect(viewer.getByText('The images are archived')).toBeVisible();
  await viewer.getByRole('button', { name: 'Restore' }).click();
  await viewer.getByRole('dialog', { name: 'Restore archived file?' }).getByRole('button', { name: 'Restore' }).click();
  await viewer.getByRole('button', { name: 'Check', exact: true }).click();
  await expect(viewer.getByText('Image is still restoring')).toBeVisible();
  const { link } = await openShare(clinic.doctor.api, id);
  const visitor = await browser.newPage();
  await visitor.goto(`/studypage/${id}/${link.shareKey}`);
  await visitor.getByLabel('I accept').check();
  await button(visitor, 'Confirm').click();
  await expect(visitor.getByText('on its way back from the archive')).toBeVisible();
  await visitor.close();
  await clinic.doctor.api.post(`${SHARES}/RevokeShareLink/${link.id}`);
  cold.thaw();
  await clinic.admin.post(`${STUDIES}/RestoreImages/${id}`);
  await expect(viewer.getByText('Image has been restored')).toBeVisible();
  await expectPlaying(cellsOf(page).first());

  await aws.serve(clinic);
  await page.goto('/patientdashboard');
  await act(page, 'Image Storage');
  await button(page, 'Send Now').click();
  await expect(page.getByText(/^Image set/)).toBeVisible();
  await expect(button(page, 'Bring Back and Delete There')).toBeEnabled();
  const [file] = await filesOf(clinic.admin, id);
  expect(file).toMatchObject({ store: 'HEALTH_IMAGING', transferSyntax: HTJ2K });
  // As the sweep does to frames that have long been prepared.
  rmSync(join(clinic.installation.dataDir, preparedKey(file.fingerprint)), { recursive: true });
  aws.calls.length = 0;
  await page.goto(`/studypage/${id}`);
  await expectPlaying(cellsOf(page).first());
  expect(aws.calls).toEqual([expect.stringContaining(`/instances/${file.sopInstanceUid}`)]);

  await page.goto('/patientdashboard');
  await act(page, 'Image Storage');
  await button(page, 'Bring Back and Delete There').click();
  await storesBecome(clinic, id, ['ORTHANC']);

  await expect(button(page, 'Send Now')).toBeEnabled();
  await archiveNow(clinic, id);
  await signInPage(page, { api: clinic.admin });
  await page.goto(`/admin/StudyFileEntity?studyId=${id}`);
  await button(page, 'More').click();
  await page.getByRole('menuitem', { name: 'Restore' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
  await expect(page.getByRole('cell', { name: /^(Restoring|Available)$/ })).toBeVisible();
});

test('the outside viewer is handed its token, and what it measures is converted, checked and confirmed', async ({
  page,
}) => {
  using service = await startServiceViewer();
  const receiver = await startStorescp();
  await using _stopped = { [Symbol.asyncDispose]: receiver.stop };
  const clinic = await createClinic();
  const { id, tags } = await studyOfStills(clinic, 1);
  await useMeasurementService(clinic, {
    host: '127.0.0.1',
    port: receiver.port,
    frameUrl: service.frameUrl,
    codeMap: { 1: 'lvidd', 2: 'lvids', 3: 'lvMass', 4: 'ivsd' },
  });
  await signInPage(page, clinic.doctor);
  await page.goto(`/studypage/${id}?popout`);
  await page.getByRole('tab', { name: 'Measurements' }).click();
  await button(page, 'Test AI').click();
  await page.getByRole('menuitem', { name: 'Send the study' }).click();
  await button(page, 'Send').click();
  await expect(page.getByText('Test AI has the images.')).toBeVisible();
  expect(receiver.paths()).toHaveLength(1);

  await button(page, 'Test AI').click();
  await page.getByRole('menuitem', { name: 'Measure in its viewer' }).click();
  const shown = page.frameLocator('[title="Test AI viewer"]').frameLocator('iframe').locator('output');
  await expect(shown).toHaveText(tags.StudyInstanceUID);

  const event = (code: number, value: number, studyInstanceUid = tags.StudyInstanceUID) => ({
    type: 'create',
    studyInstanceUid,
    code,
    value,
  });
  // From our own origin, which is not the service's.
  await page
    .getByTitle('Test AI viewer')
    .evaluate((frame: HTMLIFrameElement, message) => frame.contentWindow!.postMessage(message, '*'), event(4, 11));
  const events = [event(1, 48.6), event(2, 31), event(3, 150), event(4, 9, '2.25.1'), event(99, 1)];
  await shown.evaluate((_, messages) => messages.forEach((message) => parent.postMessage(message, '*')), events);
  await expect(page.getByText('does not name this study was left out. Code 99 is not')).toBeVisible();
  expect((await clinic.doctor.api.get(sheetPath(id))).readings).toEqual([]);

  await button(page, 'Review 2 and Add').click();
  await expect(page.getByLabel('Value 1')).toHaveValue('4.9');
  await page.getByLabel('Value 2').fill('3.3');
  await button(page, 'Create Measurement(s)').click();
  await expect(page.getByText('New Measurement Created')).toBeVisible();
  const flood = Array.from({ length: 205 }, () => event(1, 48));
  await shown.evaluate((_, messages) => messages.forEach((message) => parent.postMessage(message, '*')), flood);
  await expect(page.getByText('200 readings are waiting, and later ones were left out.')).toBeVisible();
  await expect(button(page, 'Review 200 and Add')).toBeVisible();
  await button(page, 'Close').last().click();
  await expect(page.locator('tr[data-key="lvidd"]')).toContainText('Outside viewer');
  expect((await clinic.doctor.api.get(sheetPath(id))).readings).toMatchObject([
    { name: 'lvidd', value: expect.closeTo(4.86), source: 'SERVICE_VIEWER' },
    { name: 'lvids', value: 3.3, source: 'TYPED' },
  ]);
});
