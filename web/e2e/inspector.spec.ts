// A problem that arrives moves the fields below it, so a form's buttons are pressed by keyboard.
import type { Page } from '@playwright/test';
import type { Blackboard, Machine } from '../ui/wire';
import { choose } from './canvas';
import { enter, expect, open, outlineRow, saved, test } from './harness';
import { chooseFromMenu, control, inspector, nameIt, savedNode, select, senses, sentry } from './samples';

test.beforeEach(({ server }) => server.put(senses, sentry));

async function switchSource(page: Page, label: string, source: string) {
  await control(page, `Source of ${label}`).press('Enter');
  await chooseFromMenu(page, source);
  await expect(control(page, label)).toBeFocused();
}

const optionsOf = (page: Page, label: string) => control(page, label).locator('option:enabled');

test('a parameter switches between a constant, a key that fits, an expression and a setting', async ({
  page,
  server,
}) => {
  const seconds = () => expect.poll(async () => (await savedNode(server, 'rest'))?.params?.seconds);
  await open(page, '/trees/sentry#rest');
  await enter(control(page, 'Seconds'), 'soon');
  await expect(inspector(page).getByText('Enter a number.')).toBeVisible();
  await enter(control(page, 'Seconds'), '2,5');
  await seconds().toBe(2.5);

  await switchSource(page, 'Seconds', 'Key');
  await expect(optionsOf(page, 'Seconds')).toHaveText(['stamina', 'arrows', 'New key…']);
  await control(page, 'Seconds').selectOption('arrows');
  await seconds().toEqual({ key: 'arrows' });

  await switchSource(page, 'Seconds', 'Expression');
  await expect(control(page, 'Seconds')).toHaveValue('arrows');
  await enter(control(page, 'Seconds'), 'arrows * 2');
  await seconds().toEqual({ expr: 'arrows * 2' });

  await switchSource(page, 'Seconds', 'Setting');
  await control(page, 'Seconds').selectOption({ label: 'New setting…' });
  await nameIt(page, 'nap');
  await seconds().toEqual({ setting: 'nap' });

  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(control(page, 'Seconds')).toHaveValue('arrows * 2');
});

test('an expression completes keys and options, and shows its error while it is typed', async ({ page, server }) => {
  await open(page, '/trees/sentry#fresh');
  const field = control(page, 'Expression');
  const suggestion = page.getByRole('listbox').getByRole('option', { selected: true });
  await field.fill('temp');
  await expect(suggestion).toHaveAccessibleName('temper');
  await field.press('Enter');
  await field.pressSequentially(' == "an');
  await expect(suggestion).toHaveAccessibleName('"angry"');
  await field.press('Tab');
  await field.pressSequentially(' && stamnia > 1');
  await expect(inspector(page).getByRole('alert').filter({ hasText: 'stamnia' })).toBeVisible();

  await enter(field, 'temper == "angry" && camp.x > 1');
  await expect(field).toHaveAttribute('aria-invalid', 'false');
  await expect
    .poll(() => savedNode(server, 'aim'))
    .toMatchObject({ decorators: [{ params: { expr: 'temper == "angry" && camp.x > 1' } }] });
});

test('a condition offers only the tests that fit its key, and only legal abort modes', async ({ page, server }) => {
  await open(page, '/trees/sentry#fresh');
  await expect(optionsOf(page, 'Aborts')).toHaveText(['Nothing', 'Self']);
  await select(page, 'seen');
  await expect(optionsOf(page, 'Aborts')).toHaveText(['Nothing', 'Self', 'Lower priority', 'Both']);
  await control(page, 'Aborts').selectOption('both');
  await control(page, 'When').selectOption('value');

  await control(page, 'Key').selectOption('temper');
  await expect(optionsOf(page, 'Test')).toHaveText(['is set', 'is not set', 'is', 'is not']);
  await control(page, 'Test').selectOption('==');
  await control(page, 'Value').selectOption('angry');
  const seen = { aborts: 'both', notify: 'value', params: { key: 'temper', op: '==', value: 'angry' } };
  await expect.poll(() => savedNode(server, 'fight')).toMatchObject({ decorators: [seen] });
});

test('several parts are edited together, as one undo step', async ({ page, server }) => {
  await open(page, '/trees/sentry#aim');
  await outlineRow(page, 'rest').click({ modifiers: ['Control'] });
  await expect(control(page, 'Seconds')).toHaveAttribute('placeholder', 'Mixed');
  await enter(control(page, 'Seconds'), '7');
  await expect(outlineRow(page, 'aim')).toContainText('7');
  await expect.poll(() => savedNode(server, 'rest')).toMatchObject({ params: { seconds: 7 } });

  await page.keyboard.press('Control+z');
  await expect(outlineRow(page, 'aim')).toContainText('Wait 1');
  await expect(outlineRow(page, 'rest')).toContainText('Wait 2');
});

test('half-typed text is saved to the part that it was typed for', async ({ page, server }) => {
  await open(page, '/trees/sentry#aim');
  await control(page, 'Seconds').fill('9');
  await select(page, 'rest');
  await expect(control(page, 'Seconds')).toHaveValue('2');
  await expect.poll(() => savedNode(server, 'aim')).toMatchObject({ params: { seconds: 9 } });
});

test('decorators and services are added, reordered and timed', async ({ page, server }) => {
  await open(page, '/trees/sentry#aim');
  await control(page, 'Add to Decorators').press('Enter');
  await choose(page, 'Force success');
  await select(page, 'aim');
  await control(page, 'Move Force success up').press('Enter');
  await expect
    .poll(() => savedNode(server, 'aim'))
    .toMatchObject({ decorators: [{ type: 'ForceSuccess' }, { id: 'fresh' }] });

  await select(page, 'top');
  await control(page, 'Add to Decorators').press('Enter');
  await choose(page, 'Force success');
  await expect.poll(() => savedNode(server, 'rest'), 'the children make headroom').toMatchObject({ y: 274 });

  await select(page, 'hum');
  await enter(control(page, 'Interval'), '3');
  await control(page, 'Run on entry').press('Space');
  await expect.poll(() => savedNode(server, 'top')).toMatchObject({ services: [{ interval: 3, runOnEntry: false }] });
});

test('a subtree’s inputs and outputs are declared, and mapped where it is run with a score', async ({
  page,
  server,
}) => {
  const root = { id: 'root', type: 'Root', x: 0, y: 0 };
  const call = { id: 'call', type: 'RunBehavior', parent: 'top', x: 0, y: 240 };
  await server.put(
    { kind: 'tree', name: 'errand', nodes: [root, { id: 'top', type: 'Sequence', parent: 'root', x: 0, y: 90 }] },
    { ...sentry, nodes: [root, { id: 'top', type: 'UtilitySelector', parent: 'root', x: 0, y: 90 }, call] },
  );
  await open(page, '/trees/errand');
  await control(page, 'Add to Inputs').press('Enter');
  await nameIt(page, 'goal', 'Vector');
  await control(page, 'Add to Outputs').press('Enter');
  await nameIt(page, 'found', 'Whole number');
  await expect.poll(() => server.get('tree', 'errand')).toMatchObject({ outputs: [{ name: 'found', type: 'int' }] });

  await saved(page);
  await open(page, '/trees/sentry#call');
  await control(page, 'Tree').selectOption('errand');
  await enter(control(page, 'goal y'), '4');
  await control(page, 'found').selectOption('arrows');
  await enter(control(page, 'Score'), '0.5');
  await expect
    .poll(() => savedNode(server, 'call'))
    .toMatchObject({ score: 0.5, map: { goal: [0, 4, 0], found: { key: 'arrows' } } });
});

test('states, their actions and their transitions are edited', async ({ page, server }) => {
  const states = [
    { id: 'idle', name: 'Idle', x: 0, y: 0 },
    { id: 'watch', name: 'Watch', x: 360, y: 0 },
  ];
  await server.put({ kind: 'machine', name: 'shift', blackboard: 'senses', initial: 'idle', states });
  await open(page, '/machines/shift#watch');
  await control(page, 'Tree').selectOption('sentry');
  await control(page, 'The machine begins here').press('Space');

  await select(page, 'idle');
  await control(page, 'Add to On every frame').press('Enter');
  await choose(page, 'Log');
  await enter(control(page, 'Text'), 'yawn');
  await select(page, 'idle');
  await control(page, 'Phase').selectOption('late');
  await control(page, 'Add a transition').press('Enter');
  await chooseFromMenu(page, 'To Watch');
  await enter(control(page, 'Expression'), 'horn');
  await enter(control(page, 'After'), '2');

  await expect
    .poll(() => server.get<Machine>('machine', 'shift'))
    .toMatchObject({
      initial: 'watch',
      states: [{ phase: 'late', onUpdate: [{ type: 'Log', params: { text: 'yawn' } }] }, { tree: 'sentry' }],
      transitions: [{ from: 'idle', to: 'watch', expr: 'horn', after: 2 }],
    });
});

test('a key shows who uses it, is renamed everywhere in one step, and is not deleted unawares', async ({
  page,
  server,
}) => {
  const keys = async () => (await server.get<Blackboard>('blackboard', 'senses'))?.keys.map(({ name }) => name);
  await open(page, '/trees/sentry');
  const blackboard = page.getByRole('tabpanel', { name: 'Blackboard' });
  await blackboard.locator('[data-key=stamina]').click();
  await expect(inspector(page).getByRole('group', { name: 'Read by' })).toContainText('stamina > 20');
  await enter(control(page, 'Name'), 'arrows');
  await expect(inspector(page).getByRole('alert').filter({ hasText: 'is taken' })).toBeVisible();
  await enter(control(page, 'Name'), '体力');
  await expect(outlineRow(page, 'fresh')).toContainText('体力 > 20');
  await expect.poll(keys).toContain('体力');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(outlineRow(page, 'fresh')).toContainText('stamina > 20');

  await blackboard.locator('[data-key=horn]').click({ button: 'right' });
  await chooseFromMenu(page, 'Delete');
  await page
    .locator('dialog')
    .getByRole('button', { name: /Set horn/ })
    .click();
  await expect(outlineRow(page, 'blow')).toHaveAttribute('aria-selected', 'true');
  await expect.poll(keys).toEqual(['foe', 'stamina', 'arrows', 'temper', 'camp', 'horn']);
});
