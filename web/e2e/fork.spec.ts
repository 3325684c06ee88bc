import type { Page } from '@playwright/test';
import type { Scenario, Tree } from '../ui/wire';
import { canvasOf, dragPart, eventually, partPoint } from './canvas';
import {
  chosenAgent,
  control,
  expectAt,
  expectState,
  rightClick,
  run,
  runToShout,
  test as sentryTest,
  status,
  value,
} from './debug/helpers';
import { centre, enter, expect, expectAccessible, open, panel, test } from './harness';
import { inView } from './world';

const bar = (page: Page) => page.getByRole('group', { name: 'Fork', exact: true });

async function forkHere(page: Page, frame: number) {
  await (await panel(page, 'Why')).getByRole('button', { name: 'Fork from here' }).click();
  await expect(bar(page)).toContainText(`Fork from frame ${frame}.It is the same as the original.`);
  await expect(page.getByText('Nothing is changed yet.')).toBeVisible();
}

/** Pans with the right button. */
async function bringToMiddle(page: Page, id: string) {
  const [middle, at] = [await centre(canvasOf(page)), await partPoint(page, id)];
  await page.mouse.move(middle.x, middle.y);
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(2 * middle.x - at.x, 2 * middle.y - at.y, { steps: 2 });
  await page.mouse.up({ button: 'right' });
  await eventually(async () => Math.abs((await partPoint(page, id)).x - middle.x)).toBeLessThan(3);
}

test('a collision is gone once the fork before it ranks avoidance first again', async ({ page, server }) => {
  const racer = await server.get<Tree>('tree', 'racer');
  const race = await server.get<Scenario>('scenario', 'race');
  if (!racer || !race) throw new Error('The racing example is missing.');
  const avoid = racer.nodes.find(({ id }) => id === 'avoid');
  const greedy = racer.nodes.map((node) => (node.id === 'nitro' ? { ...node, x: (avoid?.x ?? 0) - 208 } : node));
  await server.put({ ...racer, nodes: greedy }, { ...race, frames: 300 });
  await open(page, '/trees/racer#nitro');
  await page.getByTitle('What to run').click();
  await page.getByRole('menuitemcheckbox', { name: 'race', exact: true }).click();
  await run(page);
  await expect(status(page)).toHaveText('The run ended at frame 299');

  await (await panel(page, 'Timeline')).getByRole('slider').press('Home');
  await expectAt(page, 0, /.*/);
  await control(page, 'Next frame').click();
  await expectAt(page, 1, /.*/);
  await forkHere(page, 1);
  await page.getByRole('slider', { name: 'Time' }).press('End');
  await expect(status(page)).toHaveText('Viewing the fork at frame 299');

  await bringToMiddle(page, 'avoid');
  const [left, right] = [await partPoint(page, 'avoid'), await partPoint(page, 'pass')];
  await dragPart(page, 'nitro', { x: (left.x + right.x) / 2, y: (await partPoint(page, 'nitro')).y });
  await expect(bar(page)).toContainText('It first differs in frame');
  const fork = await panel(page, 'Fork');
  await expect(fork.getByRole('list', { name: 'Changes' })).toHaveText('Edited the tree racer');
  const collisions = fork.getByRole('row').filter({ has: page.getByText('collisions', { exact: true }) });
  await expect(collisions.getByRole('cell')).toHaveText([/^[1-9]/, '0']);
  await expect(status(page)).toHaveText('Viewing the fork at frame 299');
  await expect(inView(page, 'Ghost of').first()).toBeAttached();
  await expect(page.locator('.timeline-title', { hasText: 'in the original' }).first()).toBeVisible();
  await expect(fork.getByRole('region', { name: 'In the original' }).locator('p').first()).toBeVisible();
  await expect(fork.getByRole('region', { name: 'In the fork' }).locator('p').first()).toBeVisible();
  await expectAccessible(page);
});

sentryTest('a fork takes a value and a forced result, and leaves the original as it was', async ({ page }) => {
  await runToShout(page);
  await forkHere(page, 70);
  await expectAt(page, 70, /.*/);
  await expectState(page, 'shout', 'paused');

  await value(page, 'health').click();
  await enter(page.getByRole('dialog', { name: 'Change health' }).getByRole('textbox'), '10');
  await expect(bar(page)).toContainText('It first differs in frame 70, for sentry 1.');
  await expect(value(page, 'health')).toHaveText('10');
  await bar(page).getByRole('button', { name: 'Go to the first difference' }).click();
  await expectAt(page, 70, /aborted/);
  const fork = await panel(page, 'Fork');
  await expect(fork.getByRole('region', { name: 'In the fork' })).toContainText('written by the designer');

  await fork.getByRole('button', { name: 'Take back health = 10' }).click();
  await expect(bar(page)).toContainText('It is the same as the original.');
  await rightClick(page, 'hurt', 'Force its result', 'Pass');
  await expect(fork.getByRole('list', { name: 'Changes' })).toContainText(/^health.* forced: succeededsentry 1/);
  await expect(bar(page)).toContainText('It first differs in frame 70, for sentry 1.');

  await bar(page).getByRole('button', { name: 'Back to the original' }).click();
  await expect(status(page)).toHaveText('Paused at frame 70');
  await expect(bar(page)).toBeHidden();
  await expect(chosenAgent(page)).toContainText('sentry 1');
  await expect(value(page, 'health')).toHaveText('80');
});
