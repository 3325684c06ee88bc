import type { Page } from '@playwright/test';
import { expectDrawn } from './canvas';
import { chooseAgent, chosenAgent, expectAt, menu, rightClick, runToEnd, test } from './debug/helpers';
import { command, enter, expect, expectAccessible, open, outlineRow, panel, type Seed, saved } from './harness';

const dialog = (page: Page) => page.getByRole('dialog');
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

async function addFromDialog(page: Page) {
  await dialog(page).getByRole('button', { name: 'Add', exact: true }).click();
  await expect(dialog(page)).toBeHidden();
}

test('a recording becomes a test, and its failure opens at its step', async ({ page, server }) => {
  await runToEnd(page);
  await chooseAgent(page, 1);
  await (await panel(page, 'Why')).getByRole('button', { name: 'Save as a test' }).click();
  await expect(dialog(page).getByRole('checkbox', { name: /^“Flee” is never entered, for sentry 1/ })).toBeChecked();
  await expect(dialog(page).getByRole('alert')).toBeHidden();
  await dialog(page).getByRole('textbox', { name: 'Name' }).fill('alarm');
  await dialog(page).getByRole('button', { name: 'Save', exact: true }).click();
  await expect(dialog(page)).toBeHidden();
  await saved(page);

  await button(page, 'Tests').click();
  await card(page, 'alarm').getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('status', { name: 'Summary' })).toHaveText('1 passed, 0 failed');

  // Now a sentry flees at the alarm.
  const tree = JSON.stringify(await server.get('tree', 'sentry'));
  const { decorators } = JSON.parse(tree).nodes.find(({ id }: { id: string }) => id === 'flee');
  const broken = { id: decorators[0].id, type: 'Blackboard', aborts: 'both', params: { key: 'alarm' } };
  await server.put(JSON.parse(tree.replace(JSON.stringify(decorators), JSON.stringify([broken]))));
  await expect(card(page, 'alarm')).toContainText('the project has changed');
  await card(page, 'alarm').getByRole('button', { name: 'Run', exact: true }).click();
  const failure = card(page, 'alarm').getByRole('listitem').filter({ hasText: '“Flee” was entered on frame 70' });
  await expect(failure).toBeVisible();
  await expectAccessible(page);

  await failure.getByRole('button', { name: 'Open in the debugger' }).click();
  await expectAt(page, 70, /Flee/);
  await expect(chosenAgent(page)).toHaveText('sentry 1');
  await expect(outlineRow(page, 'flee')).toHaveAttribute('aria-selected', 'true');
});

test('expectations are made by right-clicking, edited, run and covered', async ({ page, server }) => {
  await rightClick(page, 'shout', 'Expect', 'It is entered…');
  await dialog(page).getByRole('combobox', { name: 'Who' }).selectOption('any');
  const scenario = await dialog(page).getByRole('combobox', { name: 'In the scenario' }).inputValue();
  await addFromDialog(page);

  await runToEnd(page);
  const steps = await panel(page, 'Steps');
  await expect(steps.locator('[aria-current=true]')).toBeInViewport();
  await steps.locator('[data-kind=enter]').last().click({ button: 'right' });
  await menu(page, 'Expect', 'This happens…');
  await addFromDialog(page);
  await expect
    .poll(async () => (await server.get<{ expect?: unknown[] }>('scenario', scenario))?.expect)
    .toMatchObject([
      { type: 'entered', who: 'any', parts: [{ name: 'sentry', id: 'shout' }] },
      { type: 'entered', agent: 0 },
    ]);

  await open(page, `/scenarios/${scenario}`);
  const section = page.getByRole('group', { name: 'Expectations' });
  await section.getByRole('button', { name: 'Add an expectation' }).click();
  await menu(page, 'An expression is always true');
  await expect(section).toContainText('enter an expression');
  await enter(section.getByRole('textbox', { name: 'Expression' }), 'health > 0');
  await expect(section).not.toContainText('enter an expression');
  await section.getByRole('button', { name: 'Run the test' }).click();
  await expect(page.getByRole('status', { name: 'Summary' })).toHaveText('1 passed, 0 failed');
  await expect(card(page, scenario)).toContainText('health > 0 is always true');

  await card(page, 'Coverage').getByRole('button', { name: 'sentry', exact: true }).click();
  await expectDrawn(page, 'flee', { mark: { coverage: 'none' } });
  await expectDrawn(page, 'shout', { mark: { coverage: 'full' } });
  await button(page, 'Next gap').click();
  await expect(outlineRow(page, 'hurt')).toHaveAttribute('aria-selected', 'true');
  await button(page, 'Next gap').click();
  await expect(outlineRow(page, 'flee')).toHaveAttribute('aria-selected', 'true');
  await command(page, 'Show or hide coverage');
  await expect(page.getByRole('status', { name: 'Coverage' })).toBeHidden();
});

const gamble = (odds: number): Seed => ({
  kind: 'tree',
  name: 'gamble',
  nodes: [
    { id: 'root', type: 'Root', x: 0, y: 0 },
    { id: 'top', type: 'Sequence', parent: 'root', x: 0, y: 100 },
    { id: 'wait', type: 'Wait', parent: 'top', x: -110, y: 200, params: { seconds: 0.5, deviation: 0.4 } },
    {
      id: 'win',
      type: 'Log',
      name: 'Win',
      parent: 'top',
      x: 110,
      y: 200,
      params: { text: 'won' },
      decorators: [{ id: 'luck', type: 'Chance', params: { odds } }],
    },
  ],
});

const bet = (frames: number): Seed => ({
  kind: 'scenario',
  name: 'bet',
  frames,
  agents: [{ tree: 'gamble', mode: 'single' }],
  expect: [{ id: 'wins', type: 'entered', parts: [{ kind: 'tree', name: 'gamble', id: 'win' }] }],
});

test('many seeds can be cancelled, and compare two revisions', async ({ page, server }) => {
  await server.put(gamble(1), gamble(0.5), bet(1_000_000_000));
  await open(page, '/tests');
  const manySeeds = card(page, 'bet').getByRole('button', { name: 'Many seeds…' });
  await manySeeds.click();
  await dialog(page).getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('progressbar', { name: 'Running bet with 100 seeds' })).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(page.getByRole('group', { name: 'Progress' })).toBeHidden();

  await server.put(bet(70));
  await manySeeds.click();
  await enter(dialog(page).getByRole('textbox', { name: 'Seeds', exact: true }), '30');
  await dialog(page).getByRole('combobox', { name: 'Compare' }).selectOption('Two revisions of gamble');
  await expect(dialog(page).getByRole('combobox', { name: 'Before' })).toBeVisible();
  await dialog(page).getByRole('button', { name: 'Run', exact: true }).click();
  await expect(card(page, 'bet')).toContainText(
    /30 of 30 seeds passed before, and \d+ after: 0 fixed, [1-9]\d* broken/,
  );
  await expect(card(page, 'bet').getByRole('img', { name: /^The spread/ })).toHaveCount(2);

  await card(page, 'bet').getByRole('button', { name: 'Open in the debugger' }).first().click();
  await expect(outlineRow(page, 'win')).toHaveAttribute('data-state', 'blocked');
});
