import { defineConfig } from '@playwright/test';
import { findChromium } from './web/e2e/harness/chromium';

// The timeouts are generous because no test may depend on the machine's speed.
export default defineConfig({
  testDir: 'web',
  testMatch: '**/*.spec.ts',
  globalSetup: './web/e2e/harness/build.ts',
  fullyParallel: true,
  workers: Number(process.env.ESPALIER_TEST_WORKERS ?? 1),
  forbidOnly: true,
  // A test that needs its second try is listed as flaky, and is to be fixed.
  retries: 1,
  timeout: 120_000,
  expect: { timeout: Number(process.env.ESPALIER_TEST_WAIT ?? 30_000) },
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: Number(process.env.ESPALIER_TEST_WAIT ?? 30_000),
    screenshot: 'only-on-failure',
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: {
      executablePath: findChromium(),
      args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
    },
  },
});
