import { defineConfig } from '@playwright/test';
import tests from '../../../playwright.config';

export default defineConfig({
  ...tests,
  testDir: '.',
  testMatch: 'bench.ts',
  globalSetup: '../harness/build.ts',
  timeout: 600_000,
});
