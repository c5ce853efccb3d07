import { expect, test } from '@playwright/test';
import { withoutViewer } from '../support/browser/portal-page.ts';
import { createClinic, signInPage, unique } from '../support/clinic.ts';
import { sql } from '../support/database.ts';
import { deliveryBecomes, signStudy } from '../support/deliveries.ts';
import { newIdentity, stills } from '../support/files.ts';
import { ack, sendReportsTo, startScriptedReceiver } from '../support/stand-ins/hl7-receiver.ts';
import { storescu, studyWithFiles } from '../support/send-dicom.ts';

test.beforeEach(({ page }) => withoutViewer(page));

test('a super admin sees what is wrong, forgets a quiet cart and reaches a failed delivery', async ({ page }) => {
  const clinic = await createClinic();
  const { installation, admin, site } = clinic;
  const [cart, identity] = [`CART${unique()}`, newIdentity()];
  await storescu(installation, site.aETitle, stills(1, identity), cart);
  await studyWithFiles(admin, identity.StudyInstanceUID, 1);
  const weekAgo = 'utc_timestamp() - interval 170 hour';
  await sql(installation, `update site_senders set lastHeard = ${weekAgo} where siteId = ?`, [site.id]);
  const receiver = await startScriptedReceiver(({ socket, controlId }) => socket.write(ack('AR', controlId, 'No bed')));
  await sendReportsTo(clinic, receiver.port);
  const studyId = await signStudy(clinic);
  await deliveryBecomes(clinic, studyId, 'FAILED');
  receiver.close();
  const card = (name: string) => page.getByRole('region', { name, exact: true });

  await signInPage(page, { api: admin });
  await page.goto('/status');
  const quiet = `The cart ${cart} of ${site.siteName} has been quiet for 7 days.`;
  await expect(card('Needs attention')).toContainText(quiet);
  await expect(card('Parts').getByRole('group', { name: 'Image store' })).toContainText('Up');
  await expect(card('Disk')).toContainText(/GB free of/);
  await page.getByRole('button', { name: `Forget ${cart}` }).click();
  await expect(card('Needs attention')).not.toContainText(quiet);

  await page.route('**/api/status', (call) => call.abort());
  await expect(card('The server gives no status')).toBeVisible({ timeout: 30_000 });
  await card('Failed deliveries').getByRole('row', { name: site.siteName }).getByRole('link').click();
  await expect(page).toHaveURL(`/distributereport/${studyId}`);
  await expect(page.getByText('No bed').first()).toBeVisible();
});
