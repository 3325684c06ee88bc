import type { Page } from '@playwright/test';
import { expectDrawn } from '../canvas';
import { expect, expectAccessible, outlineRow, panel } from '../harness';
import {
  addFromPanel,
  chosenAgent,
  control,
  expectAt,
  expectState,
  menu,
  rightClick,
  run,
  runToEnd,
  status,
  test,
  toggleBreakpoint,
  value,
} from './helpers';

/** Fills in the breakpoint dialog, by its fields' names, and saves. */
async function options(page: Page, fields: Record<string, string | true>) {
  const dialog = page.getByRole('dialog');
  for (const [name, text] of Object.entries(fields)) {
    const field = dialog.getByLabel(name, { exact: true });
    if (text === true) await field.check();
    else if (['Stop', 'With', 'Key'].includes(name)) await field.selectOption(text);
    else await field.fill(text);
  }
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog).toBeHidden();
}

async function removeAll(page: Page) {
  const list = await panel(page, 'Breakpoints');
  await list.getByRole('button', { name: 'All breakpoints' }).click();
  await menu(page, 'Remove all');
  await expect(list.getByRole('listitem')).toHaveCount(0);
}

async function continueTo(page: Page, frame: number, sentence: RegExp) {
  await control(page, 'Continue').click();
  await expectAt(page, frame, sentence);
}

test('each trigger on a part stops the world, and a hit shows its agent and node', async ({ page }) => {
  await rightClick(page, 'look', 'Add breakpoint');
  await run(page);
  await expectAt(page, 0, /^Breakpoint: Ran Look around/);

  const stopOn = async (id: string, fields: Record<string, string>) => {
    await removeAll(page);
    await rightClick(page, id, 'Add breakpoint with options…');
    await options(page, fields);
  };
  await stopOn('hurt', { Stop: 'blocked' });
  await continueTo(page, 0, /^Breakpoint: Flee was blocked/);
  await expectDrawn(page, 'flee', { mark: { caption: 'health is 80' } });

  await stopOn('alarmed', { Stop: 'abort' });
  await continueTo(page, 70, /^Breakpoint: .* aborted Patrol/);
  await expect(chosenAgent(page)).toHaveText('sentry 1');

  await stopOn('walk', { Stop: 'exit', With: 'aborted' });
  await continueTo(page, 70, /^Breakpoint: Walk was aborted/);

  await removeAll(page);
  await rightClick(page, 'attack', 'Open what it runs');
  await toggleBreakpoint(page, 'swing');
  await page.getByRole('navigation', { name: 'Stack' }).getByRole('button', { name: 'sentry' }).click();
  await expect(page).toHaveURL(/trees\/sentry/);
  await continueTo(page, 85, /^Breakpoint: Entered Swing/);
  await expectState(page, 'swing', 'paused');
  await expect(page.getByRole('navigation', { name: 'Stack' }).getByRole('button')).toHaveText(['sentry', 'strike']);
});

test('an expression, a hit count, an agent filter and logging narrow a breakpoint', async ({ page }) => {
  await rightClick(page, 'walk', 'Add breakpoint with options…');
  await expectAccessible(page);
  await options(page, { 'Only if': 'laps >= 2', 'From hit': '3', Agents: '2' });
  await expect(outlineRow(page, 'walk')).toHaveAttribute('data-breakpoint', 'conditional');
  await rightClick(page, 'shout', 'Add breakpoint with options…');
  await options(page, { 'Only log, and keep running': true, Message: 'shouting on lap {laps}' });
  await run(page);
  await expectAt(page, 90, /^Breakpoint: Entered Walk/);
  await expect(value(page, 'laps')).toHaveText('4');
  await expect(await panel(page, 'Log')).toContainText('shouting on lap 3');

  const list = await panel(page, 'Breakpoints');
  const row = list.getByRole('listitem').filter({ hasText: 'Walk' });
  await expect(row).toContainText('when it is entered, if laps >= 2, from hit 3, for agent 2 · 3 hits');
  await row.getByRole('button', { name: 'Edit the breakpoint' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Only if').fill('distance(self, self) > 1');
  await expect(dialog.getByRole('alert')).toContainText('only on vectors');
  await dialog.getByLabel('Only if').fill('lapse > 1');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog.getByRole('alert')).toContainText('did you mean "laps"');
  // Only the guards have this key.
  await options(page, { 'Only if': 'lastSeen != nil' });
  await expect(row.getByRole('alert')).toContainText('lastSeen');
  await row.getByRole('checkbox').click();
  await expect(outlineRow(page, 'walk')).toHaveAttribute('data-breakpoint', 'off');
  await control(page, 'Continue').click();
  await expect(status(page)).toHaveText('The run ended at frame 239');
  await row.getByRole('button', { name: 'Remove the breakpoint' }).click();
  await expect(outlineRow(page, 'walk')).not.toHaveAttribute('data-breakpoint');
});

test('watchpoints stop when a key changes and when an expression turns true', async ({ page }) => {
  await addFromPanel(page, 'When a key changes…');
  await options(page, { Key: 'alarm' });
  await run(page);
  await expectAt(page, 70, /^Breakpoint: alarm = true/);
  await removeAll(page);
  await addFromPanel(page, 'When an expression turns true…');
  await options(page, { Expression: 'laps == 6' });
  await continueTo(page, 150, /^Breakpoint: laps = 6/);
});

test('errors and a spent budget can stop the world', async ({ page, server }) => {
  await addFromPanel(page, 'On an error');
  await addFromPanel(page, 'When the budget runs out');
  const divide = { key: 'laps', value: { expr: '1 % laps' } };
  await server.put(
    {
      kind: 'tree',
      name: 'sentry',
      blackboard: 'sentry',
      nodes: [
        { id: 'root', type: 'Root', x: 0, y: 0 },
        { id: 'top', type: 'Selector', parent: 'root', x: 0, y: 100 },
        { id: 'divide', type: 'Set', parent: 'top', x: -100, y: 200, params: divide },
        { id: 'rest', type: 'Wait', name: 'Rest', parent: 'top', x: 100, y: 200, params: { seconds: 1 } },
      ],
    },
    { kind: 'scenario', name: 'drill', budget: 2, agents: [{ tree: 'sentry' }] },
  );
  await expect(outlineRow(page, 'rest')).toBeVisible();
  await run(page);
  await expectAt(page, 0, /^Breakpoint: .*zero/);
  await continueTo(page, 0, /^Breakpoint: .*budget ran out before Rest/);
});

test('going back stops at a breakpoint that was set afterwards', async ({ page }) => {
  await runToEnd(page);
  await toggleBreakpoint(page, 'shout');
  await page.keyboard.press('ControlOrMeta+F8');
  await expectAt(page, 70, /^Breakpoint: Entered Shout/);
  await expect(status(page)).toHaveText('Viewing the past: 2.8 s behind the run');
});
