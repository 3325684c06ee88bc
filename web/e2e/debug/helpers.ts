import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { test as base, expect, open, outlineRow, panel, type Seed } from '../harness';

/**
 * Three sentries patrol, half a second a lap, for 240 frames. On frame 70 agent 1 hears the alarm, shouts, and
 * runs the subtree `strike`. A sentry whose health is under 25 flees.
 */
const sentry: Seed[] = JSON.parse(
  readFileSync(path.join(import.meta.dirname, '../../../internal/playback/testdata/sentry.json'), 'utf8'),
).assets;

/** A test that begins with the tree `sentry` open. */
export const test = base.extend({
  page: async ({ page, server }, use) => {
    await server.put(...sentry);
    await open(page, '/trees/sentry');
    await use(page);
  },
});

export const control = (page: Page, name: string) =>
  page.getByRole('toolbar', { name: 'Run' }).getByRole('button', { name, exact: true });
export const status = (page: Page) => page.getByTestId('run-status');
/** The sentence about the step under the cursor. */
export const step = (page: Page) => page.getByRole('status', { name: 'This step' });
export const chosenAgent = (page: Page) => page.getByTitle('Choose an agent');
export const value = (page: Page, key: string, when: 'then' | 'now' = 'then') =>
  page.locator(`.values [data-key="${key}"] [data-when=${when}] .value`);

/** Goes down through an open menu. */
export async function menu(page: Page, ...labels: string[]) {
  for (const label of labels)
    await page
      .locator('[role^=menuitem]')
      .filter({ has: page.getByText(label, { exact: true }) })
      .last()
      .click();
}

export async function rightClick(page: Page, id: string, ...labels: string[]) {
  await outlineRow(page, id).click({ button: 'right' });
  await menu(page, ...labels);
}

export async function setSpeed(page: Page, speed: string) {
  await page.getByTitle('Speed', { exact: true }).click();
  await menu(page, speed);
  await expect(page.getByTitle('Speed', { exact: true })).toHaveText(speed);
}

/** Runs flat out, so that only a breakpoint or the last frame decides where the run is. */
export async function run(page: Page) {
  await setSpeed(page, 'Flat out');
  await control(page, 'Run').click();
}

export async function runToEnd(page: Page) {
  await run(page);
  await expect(status(page)).toHaveText('The run ended at frame 239');
}

export async function select(page: Page, id: string) {
  await outlineRow(page, id).click();
  await expect(outlineRow(page, id)).toHaveAttribute('aria-selected', 'true');
}

/** Waits until the canvas has been laid out again, as it is when the strip above it appears. */
export const canvasSettled = (page: Page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

export async function toggleBreakpoint(page: Page, id: string, on = true) {
  await select(page, id);
  await page.keyboard.press('F9');
  if (on) await expect(outlineRow(page, id)).toHaveAttribute('data-breakpoint', 'on');
  else await expect(outlineRow(page, id)).not.toHaveAttribute('data-breakpoint');
}

/** Runs until agent 1 is about to shout, on frame 70. */
export async function runToShout(page: Page) {
  await toggleBreakpoint(page, 'shout');
  await run(page);
  await expectAt(page, 70, /Shout/);
}

export async function expectAt(page: Page, frame: number, sentence: RegExp) {
  await expect(page.getByRole('group', { name: 'The agent at this step' })).toHaveAttribute(
    'data-frame',
    String(frame),
  );
  await expect(step(page)).toHaveText(sentence);
}

export const expectState = (page: Page, id: string, state: string) =>
  expect(outlineRow(page, id)).toHaveAttribute('data-state', state);

export async function addFromPanel(page: Page, label: string) {
  await (await panel(page, 'Breakpoints')).getByRole('button', { name: 'Add', exact: true }).click();
  await menu(page, label);
}

export async function chooseAgent(page: Page, number: number) {
  const row = (await panel(page, 'Agents'))
    .getByRole('row')
    .filter({ has: page.getByRole('cell').first().getByText(String(number), { exact: true }) });
  await row.click();
  await expect(row).toHaveAttribute('aria-current', 'true');
}
