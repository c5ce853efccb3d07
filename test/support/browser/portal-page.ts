import type { Page } from '@playwright/test';

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

/** Spares a journey that opens no study the cost of warming the viewer behind each page. */
export const withoutViewer = (page: Page) =>
  page.context().route('**/viewer/**', (route) => route.fulfill({ contentType: 'text/html', body: '' }));

/** What the portal's own frame has fetched of its page, scripts, styles and fonts, as sent, in KB. */
export const loadedKilobytes = (page: Page) =>
  page.evaluate(() => {
    const entries = ['navigation', 'resource'].flatMap((type) => performance.getEntriesByType(type));
    const own = (entries as PerformanceResourceTiming[]).filter(({ name }) => !/\/(api|viewer)\//.test(name));
    return own.reduce((bytes, { encodedBodySize }) => bytes + encodedBodySize, 0) / 1000;
  });
