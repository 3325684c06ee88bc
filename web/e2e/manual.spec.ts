// Follows docs/first-tree.md step by step. `make pictures` also saves the manual's screenshots on the way.
import path from 'node:path';
import type { Page } from '@playwright/test';
import { addChild, choose, clickPart, dragPart, expectDrawn, graphPoint, partPoint, selectedPart } from './canvas';
import { drag, enter, expect, open, outlineRow, panel, repoRoot, saved, test } from './harness';
import { chooseFromMenu, control, inspector, nameIt } from './samples';

const savesPictures = process.env.ESPALIER_PICTURES === '1';

const runControl = (page: Page, name: string) =>
  page.getByRole('toolbar', { name: 'Run' }).getByRole('button', { name, exact: true });

/** Lets the camera and the live panels come to rest. Only pictures wait like this; no assertion does. */
const settle = (page: Page) => page.waitForTimeout(1500);

async function picture(page: Page, name: string) {
  if (!savesPictures) return;
  await saved(page);
  await page.mouse.move(700, 2);
  await settle(page);
  await page.screenshot({ path: path.join(repoRoot, 'docs/images', `${name}.png`) });
}

async function add(page: Page, parent: string, type: string, at: { x: number; y: number }, fields = {}) {
  const id = await addChild(page, parent, type, at);
  await expect(inspector(page).locator(`[data-shows="${id}"]`)).toBeVisible();
  for (const [label, text] of Object.entries<string>(fields)) await enter(control(page, label), text);
  return id;
}

test('the first tree’s tutorial can be followed', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await open(page, '/');

  await page.getByRole('button', { name: 'New', exact: true }).click();
  await chooseFromMenu(page, 'New tree');
  await nameIt(page, 'watchman');
  await drag(page, await partPoint(page, 'root', 'out'), await graphPoint(page, { x: 0, y: 80 }));
  await page.locator('.picker').getByRole('combobox').fill('selector');
  await expect(page.locator('.picker').getByRole('option', { selected: true })).toHaveAccessibleName('Selector');
  await picture(page, 'first-tree-search');
  await page.keyboard.press('Enter');
  const selector = await selectedPart(page, 'root');

  const patrol = await add(page, selector, 'Sequence', { x: 110, y: 190 }, { Name: 'Patrol' });
  await add(page, patrol, 'Stand in', { x: 6, y: 320 }, { Name: 'Walk', Seconds: '2' });
  await add(page, patrol, 'Wait', { x: 214, y: 320 });
  const chase = await add(page, selector, 'Stand in', { x: -200, y: 190 }, { Name: 'Chase', Seconds: '3' });

  await control(page, 'Add to Decorators').press('Enter');
  await choose(page, 'Blackboard');
  await control(page, 'Key').selectOption({ label: 'New key…' });
  await nameIt(page, 'alarm');
  await expect(page.getByRole('treeitem', { selected: true })).toContainText('alarm is set');
  await control(page, 'Aborts').selectOption({ label: 'Both' });
  const warning = (await panel(page, 'Problems')).getByRole('listitem');
  await expect(warning).toHaveText([/can never abort/, /nothing writes it/]);
  await picture(page, 'first-tree-condition');
  await warning.last().getByRole('button', { name: 'Mark alarm as written by the game' }).click();
  await expect(warning).toHaveCount(0);

  const alarm = page.locator('.values [data-key=alarm] [data-when=then] .value');
  await clickPart(page, chase);
  await expect(outlineRow(page, chase)).toHaveAttribute('aria-selected', 'true');
  await page.keyboard.press('F9');
  await expect(outlineRow(page, chase)).toHaveAttribute('data-breakpoint', 'on');
  await runControl(page, 'Run').click();
  await expect(outlineRow(page, patrol)).toHaveAttribute('data-state', 'running');
  await expect(page.getByRole('tabpanel', { name: 'Timeline' })).toBeVisible();
  await alarm.click();
  await page.getByRole('dialog', { name: 'Change alarm' }).getByLabel('alarm').click();
  await expect(outlineRow(page, chase)).toHaveAttribute('data-state', 'paused');

  const why = await panel(page, 'Why');
  await expect(why).toContainText('Why is Chase running?');
  await clickPart(page, patrol);
  // It was aborted, unless the alarm fell on the one frame between two laps.
  await expect(why.getByRole('heading', { name: /^Why .*Patrol/ })).toBeVisible();
  await picture(page, 'first-tree-why');
  // The comma is Back's key, which unlike the button can be pressed once too often.
  const stepBack = async () => {
    await page.keyboard.press(',');
    return alarm.textContent();
  };
  await expect.poll(stepBack, { intervals: [100] }).toBe('false');
  await runControl(page, 'Stop the run').click();
  await expect(page.getByTestId('run-status')).toBeHidden();

  // The canvas grows when the run's bar goes, which it learns on the next frame.
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await dragPart(page, chase, await graphPoint(page, { x: 330, y: 250 }));
  await expectDrawn(page, patrol, { index: 1 });
  await page.keyboard.press('Control+z');
  await expect(outlineRow(page, chase)).toHaveAttribute('data-index', '2');
});

test('the README’s picture: a guard stopped as he is about to shoot', async ({ page }) => {
  test.skip(!savesPictures, 'it only makes a picture');
  await open(page, '/trees/guard#shoot');
  await expectDrawn(page, 'shoot');
  await page.keyboard.press('F9');
  await expect(outlineRow(page, 'shoot')).toHaveAttribute('data-breakpoint', 'on');
  await runControl(page, 'Run').click();
  await expect(outlineRow(page, 'shoot')).toHaveAttribute('data-state', 'paused', { timeout: 90_000 });
  await panel(page, 'Why');
  await settle(page);
  const engage = await partPoint(page, 'engage');
  await page.mouse.move(700, 400);
  await page.mouse.down({ button: 'middle' });
  await page.mouse.move(700 + 690 - engage.x, 400 + 262 - engage.y, { steps: 4 });
  await page.mouse.up({ button: 'middle' });
  await picture(page, 'workbench');
});
