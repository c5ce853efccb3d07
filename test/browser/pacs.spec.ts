import { makeStudy } from '@chordae/phantom/study.ts';
import { expect, test } from '@playwright/test';
import { serveStockOhif } from '../bench/viewer/stock-server.ts';
import { createClinic, signInPage, unique } from '../support/clinic.ts';
import { signStudy } from '../support/deliveries.ts';
import { startPacs, transferBecomes } from '../support/stand-ins/pacs.ts';
import { button, withoutViewer } from '../support/browser/portal-page.ts';

test('a PACS is set up, takes a report and gives an earlier study, which stock OHIF shows under a token', async ({
  page,
  browser,
}) => {
  const [clinic, pacs] = await Promise.all([createClinic(), startPacs()]);
  await using _stopped = { [Symbol.asyncDispose]: pacs.stop };
  const patient = { id: unique(), name: 'Sample^Sam', birthDate: '19600517' };
  const earlier = await makeStudy({ size: 'tiny', protocol: 'brief', patient, studyDate: '2021-06-07' });
  await Promise.all([pacs.add(earlier.files), pacs.learn(clinic)]);
  await withoutViewer(page);
  await signInPage(page, { api: clinic.admin });
  const card = page.getByRole('region', { name: 'PACS' });

  await page.goto(`/site/${clinic.site.id}`);
  await button(page, 'Set Up').click();
  await page.getByLabel('Address', { exact: true }).last().fill('127.0.0.1');
  await page.getByRole('dialog').getByLabel('Port', { exact: true }).fill(String(pacs.port));
  await page.getByLabel('Its AE Title').fill('WRONG');
  await page.keyboard.press('Enter');
  await expect(card).toContainText('WRONG at 127.0.0.1');
  const id = await signStudy(clinic, { patientId: patient.id });
  await transferBecomes(clinic, id, 'REPORT', 'RETRYING');
  await card
    .getByRole('row', { name: /Signed report/ })
    .getByRole('button', { name: 'History' })
    .click();
  await expect(page.getByRole('region', { name: 'Signed report' })).toContainText(
    'does not answer to the AE title WRONG',
  );
  await page.keyboard.press('Escape');
  await card.getByRole('button', { name: 'Edit' }).click();
  await page.getByLabel('Its AE Title').fill('PACS');
  await page.keyboard.press('Enter');
  await button(page, 'Test Connection').click();
  await expect(card).toContainText('It can be reached.');

  await card.getByRole('button', { name: 'Edit' }).click();
  await page.getByLabel('Connect over TLS').check();
  await page.getByLabel('Its Certificate').fill('Not a certificate');
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expect(page.getByLabel('Its Certificate')).toHaveAttribute('aria-invalid', 'true');
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();

  await button(page, 'New Token').click();
  await page.getByRole('dialog').getByLabel('Name').fill('Research viewer');
  await button(page, 'Create').click();
  const token = await page.getByLabel('Token', { exact: true }).innerText();

  await page.goto(`/patientprofile/${(await clinic.admin.get(`/api/entity/StudyEntity/${id}`)).patientId}`);
  await button(page, 'Actions').click();
  await page.getByRole('menuitem', { name: 'Send to PACS' }).click();
  await page.getByRole('checkbox', { name: 'Signed report' }).check();
  await button(page, 'Send').click();
  await expect(page.getByRole('region', { name: 'Signed report' }).first()).toContainText(/Queued by .*stored it/);
  await page.keyboard.press('Escape');
  await button(page, 'More...').click();
  await page.getByRole('menuitem', { name: 'Fetch from PACS' }).click();
  await page
    .getByRole('row', { name: /07\/06\/2021/ })
    .getByRole('button', { name: 'Fetch' })
    .click();
  await expect(page.getByText(`The study is here, with ${earlier.files.length} files.`)).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('row', { name: /07\/06\/2021.*For Comparison/ })).toBeVisible();
  await page
    .getByRole('row', { name: /07\/06\/2021/ })
    .getByRole('button', { name: 'Actions' })
    .click();
  await page.getByRole('menuitem', { name: 'Add to Reporting Queue' }).click();
  await button(page, 'Confirm').click();
  await expect(page.getByRole('row', { name: /07\/06\/2021.*Not Reported/ })).toBeVisible();

  using ohif = await serveStockOhif(clinic.installation, {
    playing: false,
    root: `${clinic.installation.url}/dicom-web`,
  });
  await using stranger = await browser.newContext({ viewport: { width: 1000, height: 700 } });
  const viewer = await stranger.newPage();
  await viewer.goto(`${ohif.url}/viewer?StudyInstanceUIDs=${earlier.studyInstanceUid}&token=${token}`);
  const shadesShown = () =>
    viewer.locator('canvas.cornerstone-canvas').evaluate((canvas: HTMLCanvasElement) => {
      return new Set(canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height).data).size;
    });
  await expect.poll(shadesShown).toBeGreaterThan(50);
});
