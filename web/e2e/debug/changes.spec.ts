import type { Page } from '@playwright/test';
import { drawn, expectDrawn } from '../canvas';
import { command, enter, expect, open, outlineRow, panel, saved } from '../harness';
import {
  control,
  expectAt,
  expectState,
  menu,
  rightClick,
  run,
  runToShout,
  select,
  status,
  step,
  test,
  toggleBreakpoint,
  value,
} from './helpers';

async function change(page: Page, ...labels: string[]) {
  await page.getByRole('button', { name: 'Change the run' }).click();
  await menu(page, ...labels);
}

async function nextFrame(page: Page, frame: number) {
  await control(page, 'Next frame').click();
  await expect(status(page)).toHaveText(`Paused at frame ${frame}`);
}

test('a key is edited, a result is forced, and the tree is restarted, stopped and started', async ({ page }) => {
  await runToShout(page);
  await toggleBreakpoint(page, 'shout', false);
  await nextFrame(page, 71);
  await value(page, 'health').click();
  await enter(page.getByRole('dialog', { name: 'Change health' }).getByRole('textbox'), '10');
  await expect(value(page, 'health')).toHaveText('10');
  await expect(status(page)).toHaveText('Paused before frame 72');
  await nextFrame(page, 72);
  await expect(step(page)).toHaveText('Entered Flee');

  await rightClick(page, 'hurt', 'Force its result', 'Block');
  await expectDrawn(page, 'hurt', { mark: { forced: true } });
  await nextFrame(page, 73);
  await expect(step(page)).toHaveText('Flee began to abort');
  await change(page, 'Stop forcing results');
  await expect.poll(async () => (await drawn(page, 'hurt'))?.mark?.forced).toBeFalsy();

  await change(page, 'Stop at once, telling no node');
  await nextFrame(page, 74);
  await expect(step(page)).toHaveText(/^(Its tree is not running|Stopped)/);
  await change(page, 'Start', 'strike');
  await nextFrame(page, 75);
  await expectState(page, 'aim', 'running');
  await change(page, 'Restart its tree');
  await nextFrame(page, 76);
  await change(page, 'Stop its tree');
  await nextFrame(page, 77);
  const steps = await panel(page, 'Steps');
  await steps.getByRole('searchbox').fill('The tree was');
  await expect(steps.locator('.step-text')).toContainText([/by force/, /restart/, /told to stop/]);
});

test('an event is sent, a setting is tuned and a subtree is set', async ({ page, server }) => {
  const task = (id: string, x: number, type: string, params: object) => ({
    id,
    type,
    parent: 'top',
    x,
    y: 220,
    params,
  });
  await server.put(
    { kind: 'settings', name: 'knobs', settings: [{ name: 'vigour', type: 'int', default: 1 }] },
    {
      kind: 'tree',
      name: 'waiter',
      blackboard: 'sentry',
      nodes: [
        { id: 'root', type: 'Root', x: 0, y: 0 },
        { id: 'top', type: 'Sequence', parent: 'root', x: 0, y: 100 },
        task('wait', -220, 'WaitForEvent', { event: 'go', payload: 'laps' }),
        task('heal', 0, 'Set', { key: 'health', value: { expr: 'settings.vigour' } }),
        task('extra', 220, 'RunBehaviorDynamic', { tag: 'move' }),
      ],
    },
  );
  await open(page, '/trees/waiter');
  await toggleBreakpoint(page, 'wait');
  await run(page);
  await expectAt(page, 0, /^Breakpoint/);
  await nextFrame(page, 1);

  const dialog = page.getByRole('dialog');
  const send = async (action: string) => {
    await dialog.getByRole('button', { name: action, exact: true }).click();
    await expect(dialog).toBeHidden();
  };
  await change(page, 'Tune a setting…');
  await dialog.getByLabel('Setting', { exact: true }).selectOption('vigour');
  await dialog.getByLabel('Value').fill('42');
  await send('Tune');
  await change(page, 'Set a subtree…');
  await dialog.getByLabel('Tag').selectOption('move');
  await dialog.getByLabel('Tree', { exact: true }).selectOption('strike');
  await send('Set');
  await change(page, 'Send an event…');
  await dialog.getByLabel('Event', { exact: true }).selectOption('go');
  await dialog.getByLabel('Payload').selectOption('int');
  await dialog.getByLabel('Value').fill('7');
  await send('Send');

  await nextFrame(page, 2);
  await expect(value(page, 'laps')).toHaveText('7');
  await expect(value(page, 'health')).toHaveText('42');
  await page.getByRole('navigation', { name: 'Stack' }).getByRole('button', { name: 'strike' }).click();
  await expectState(page, 'aim', 'running');
});

test('edits reach the agents once they compile, and the past keeps the tree as it was', async ({ page }) => {
  await runToShout(page);
  await toggleBreakpoint(page, 'shout', false);
  await nextFrame(page, 71);
  await select(page, 'top');
  await page.keyboard.press('Delete');
  await expect(page.getByText('The agents keep the last good tree')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.getByText('The agents keep the last good tree')).toBeHidden();

  await select(page, 'calm');
  await page.keyboard.press('Delete');
  await expect(outlineRow(page, 'calm')).toBeHidden();
  await saved(page);
  await rightClick(page, 'shout', 'Run to here');
  // With nothing to calm it, the agent fights again as soon as it has struck.
  await expectAt(page, 100, /^Entered Shout/);

  await (await panel(page, 'Timeline')).getByRole('slider').press('Home');
  await expect(page.getByText('The tree as it was at this step')).toBeVisible();
  await expectDrawn(page, 'calm');
  await page.keyboard.press('ControlOrMeta+End');
  await expect(page.getByText('The tree as it was at this step')).toBeHidden();

  await command(page, 'Save as a test');
  await expect(page.getByRole('dialog')).toContainText('The assets were edited during or after this run.');
});
