import { expect } from '@playwright/test';
import type { TestUser } from '../../support/clinic.ts';
import { viewerOf } from '../../support/browser/viewer.ts';
import { openBrowser } from './browser.ts';

export type Reader = Awaited<ReturnType<typeof signedInReader>>;

/** A new browser in which the doctor is signed in at `url`, with the given layout as their own. */
export async function signedInReader(doctor: TestUser, layout: string, url = doctor.api.url) {
  await doctor.api.put('/api/account/preferences/viewer.layout', { value: layout });
  const bench = await openBrowser();
  const { page } = bench;
  await page.context().addCookies([...doctor.api.cookies].map(([name, value]) => ({ name, value, url })));
  return {
    ...bench,

    async showWorklist() {
      await page.goto(`${url}/patientdashboard`);
      const hasOhif = () =>
        page.frames()[1]?.url().includes('/viewer/') && page.frames()[1]!.evaluate('!!window.extensionManager');
      await expect.poll(hasOhif, { timeout: 60_000 }).toBe(true);
      await bench.idle();
    },

    /** Clicks View with no pause over the row first, so nothing has been fetched ahead. Answers when. */
    async view(studyId: string) {
      const link = await page.locator(`a[href$="${studyId}"]`).last().elementHandle();
      await bench.clearLog();
      await link!.evaluate((element: HTMLElement) => element.click());
      // A handle would keep the whole of this list alive, to be counted as the viewer’s memory.
      await link!.dispose();
      return (await bench.log()).lastInput;
    },

    async closeStudy() {
      await viewerOf(page).getByRole('button', { name: 'Close Study' }).click();
      await bench.idle();
    },
  };
}
