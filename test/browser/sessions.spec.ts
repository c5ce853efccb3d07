import { expect, test } from '@playwright/test';
import { text } from 'node:stream/consumers';
import { createClinic, signInPage } from '../support/clinic.ts';
import { button, withoutViewer } from '../support/browser/portal-page.ts';
import { addSessionKeeper } from '../support/sessions.ts';
import { makePdf } from '../support/study-documents.ts';

test("a trainee's day: a session from start to export, then the site's figures and the logbook", async ({ page }) => {
  const clinic = await createClinic();
  const trainee = await addSessionKeeper(clinic, { trainee: true });
  await clinic.addStudy({}, { trainee: trainee.name });
  await clinic.admin.put(`/api/entity/SiteEntity/${clinic.site.id}/services`, { studyTypes: ['ECHO'] });
  await withoutViewer(page);
  await signInPage(page, clinic.doctor);
  await page.goto('/sessionpage');
  await expect(page).toHaveURL(/profilepage/);
  await signInPage(page, trainee);
  await page.goto('/sessionpage');
  async function exported(what: string) {
    const [file] = await Promise.all([page.waitForEvent('download'), button(page, `Export ${what} as CSV`).click()]);
    return text(await file.createReadStream());
  }

  for (const day of ['02/03/2026', '03/03/2026']) {
    await button(page, 'New Session').click();
    await page.getByLabel('Date').fill(day);
    await page.getByLabel('Session Period').selectOption('Morning');
    await button(page, 'Create').click();
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  await button(page, 'Start Session').first().click();
  await page.getByRole('link', { name: 'End Session' }).click();
  await expect(button(page, 'Start Session')).toBeDisabled();
  await expect(page.getByLabel('Supervisor')).toBeVisible();
  await button(page, 'End Session').click();
  for (const problem of [
    'At least 1 test must be completed.',
    'Set a supervisor',
    'At least 1 file must be uploaded',
  ]) {
    await expect(page.getByText(problem)).toBeVisible();
  }
  await expect(page.getByRole('spinbutton')).toHaveCount(4);
  await page.getByRole('button', { name: /^Show the tests/ }).click();
  await expect(page.getByRole('spinbutton')).toHaveCount(12);
  await button(page, 'Use these counts').click();
  await page.getByLabel('IP 12 Lead ECG').fill('4');
  await page.getByLabel('Supervisor').selectOption(clinic.doctor.name);
  await page
    .getByLabel('Worklist file')
    .setInputFiles({ name: 'list.pdf', mimeType: 'application/pdf', buffer: await makePdf() });
  await expect(page.getByRole('link', { name: 'list.pdf' })).toBeVisible();
  await page.getByLabel('No', { exact: true }).check();
  await button(page, 'End Session').click();
  await button(page, 'Confirm').click();

  await expect(page.getByRole('row', { name: '02/03/2026 Scanning Morning 1 0 0 0 0 0 0 0 0 0 0 4' })).toBeVisible();
  expect(await exported('counts')).toContain(`,4,5,"${clinic.doctor.name}","No"`);
  await button(page, 'Worklists').click();
  await expect(page.getByText('Referral, page 1')).toBeVisible();

  await page.goto('/insight/site?from=2026-03-01&to=2026-03-03');
  await expect(page.getByRole('img', { name: '02/03/2026 Echo: 1' })).toBeVisible();
  await expect(page.locator('dt:text-is("Unsigned now") + dd')).toContainText('1none overdue');
  expect(await exported('volume')).toContain('"2026-03-02","2026-03-02",1,0');
  await page.getByRole('tab', { name: 'Trainee Logbook' }).click();
  await expect(page.getByRole('row', { name: /02\/03\/2026.*Echo.*65 y/ })).toBeVisible();
  expect(await exported('logbook')).toContain(trainee.name);
});
