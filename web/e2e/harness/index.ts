export { expect } from '@playwright/test';
export { binary, repoRoot } from './build';
export { test } from './fixtures';
export { type Seed, Server } from './server';
export { centre, command, drag, dropFiles, enter, expectAccessible, open, outlineRow, panel, saved } from './workbench';
