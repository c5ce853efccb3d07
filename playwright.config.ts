import { defineConfig } from '@playwright/test';
import { chromiumLaunchOptions } from './test/support/browser/chromium.ts';
import { sharedInstallation } from './test/support/installation.ts';

export default defineConfig({
  testDir: 'test/browser',
  outputDir: 'test-results/browser',
  // A playing viewer takes a core to itself.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: [['list'], ['json', { outputFile: process.env.TEST_COUNTS_FILE ?? 'test-results/browser.json' }]],
  use: {
    baseURL: sharedInstallation().url,
    viewport: { width: 1920, height: 1080 },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: chromiumLaunchOptions(),
  },
});
