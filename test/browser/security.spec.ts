import { expect, test } from '@playwright/test';
import { createClinic, signInPage } from '../support/clinic.ts';
import { button, withoutViewer } from '../support/browser/portal-page.ts';

test('a page runs no injected script, and a super admin checks the trail against a kept hash', async ({ page }) => {
  const { admin } = await createClinic();
  await signInPage(page, { api: admin });
  await withoutViewer(page);
  await page.goto('/admin/AuditEntity');
  await button(page, 'Check the chain').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('entries are intact');
  const kept = await dialog.locator('code').innerText();
  await dialog.getByRole('textbox').fill(kept);
  await expect(dialog).toContainText('The kept entry is among them');
  await dialog.getByRole('textbox').fill(`2 ${'0'.repeat(64)}`);
  await expect(dialog).toContainText('Entry 2 is not the one whose hash was kept');

  const refused = await page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener('securitypolicyviolation', ({ effectiveDirective }) => resolve(effectiveDirective));
        document.body.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' }));
      }),
  );
  expect([refused, await page.title()]).toEqual(['script-src-elem', expect.not.stringMatching(/^ran$/)]);
});
