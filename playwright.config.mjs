import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/chromium.js';

export default defineConfig({
  testDir: 'tests/e2e',
  globalSetup: './tests/e2e/server.js',
  reporter: 'list',
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    // The site is under a sub-path, so open it with `page.goto('./')`.
    baseURL: process.env.HEXLOOP_URL,
    launchOptions,
    locale: 'en-GB',
    viewport: { width: 1440, height: 900 },
    screenshot: 'only-on-failure',
    // Its copy of the site would add to the server's request counts. The offline tests allow it.
    serviceWorkers: 'block',
  },
});
