// A problem that arrives moves the fields below it, so a form's buttons are pressed by keyboard.
import { choose } from './canvas';
import { command, enter, expect, expectAccessible, open, panel, saved, test } from './harness';
import { chooseFromMenu, control, nameIt, savedNode, senses, sentry } from './samples';

test.beforeEach(({ server }) => server.put(senses, sentry));

test('a blackboard gets a parent, and keys of any type with their defaults', async ({ page, server }) => {
  await open(page, '/blackboards/senses');
  await command(page, 'New blackboard');
  await nameIt(page, 'archer');
  const sheet = page.getByRole('main');
  await sheet.getByLabel('Parent', { exact: true }).selectOption('senses');
  await expect(sheet.getByRole('group', { name: 'Inherited keys' })).toContainText('stamina');

  await sheet.getByRole('button', { name: 'Add a key' }).press('Enter');
  await nameIt(page, 'kills', 'Whole number');
  await enter(sheet.getByLabel('Value of kills'), '9007199254740993');
  await sheet.getByLabel('kills is shared').press('Space');

  await sheet.getByRole('button', { name: 'Add a key' }).press('Enter');
  await nameIt(page, 'stance', 'Choice');
  await enter(control(page, 'New option'), 'prone');
  await control(page, 'Default').selectOption('prone');
  await enter(control(page, 'Option 3'), 'lying');
  await expect
    .poll(() => server.get('blackboard', 'archer'))
    .toMatchObject({
      parent: 'senses',
      keys: [
        { name: 'kills', type: 'int', shared: true },
        { name: 'stance', values: ['first', 'second', 'lying'], default: 'lying' },
      ],
    });
  await saved(page);
  await page.reload();
  await expect(sheet.getByLabel('Value of kills')).toHaveValue('9007199254740993');
});

test('a node type is declared, used from the palette, and renamed in its uses', async ({ page, server }) => {
  await open(page, '/blackboards/senses');
  await command(page, 'New set of node types');
  await nameIt(page, 'archery');
  const sheet = page.getByRole('main');
  await sheet.getByRole('button', { name: 'Add a type' }).press('Enter');
  await nameIt(page, 'Loose');
  await sheet.getByRole('button', { name: 'Add a parameter' }).press('Enter');
  await nameIt(page, 'power', 'Number');
  const power = sheet.getByRole('group', { name: 'Parameter power' });
  await enter(power.getByLabel('Most'), '10');
  await enter(power.getByLabel('Unit'), 'N');
  await enter(sheet.getByLabel('Label', { exact: true }), 'Loose at {power}');
  const standIn = sheet.getByRole('group', { name: 'Stand-in' });
  await enter(standIn.getByLabel('Takes', { exact: true }), '1.5');
  await standIn.getByRole('button', { name: 'Write a key' }).press('Enter');
  await choose(page, 'horn');
  await standIn.getByLabel('horn', { exact: true }).press('Space');
  await expect
    .poll(() => server.get('types', 'archery'))
    .toMatchObject({
      types: [
        {
          name: 'game.Loose',
          label: 'Loose at {power}',
          params: [{ name: 'power', max: 10, unit: 'N' }],
          standIn: { seconds: 1.5, writes: { horn: true } },
        },
      ],
    });
  await expectAccessible(page);

  await saved(page);
  await open(page, '/trees/sentry#fight');
  await (await panel(page, 'Nodes')).locator('[data-type="game.Loose"]').click();
  await enter(control(page, 'Power'), '11');
  await expect(page.getByText('Enter 10 or less.')).toBeVisible();
  await enter(control(page, 'Power'), '4');

  await command(page, 'archery');
  await enter(sheet.getByRole('group', { name: 'Loose' }).getByLabel('Name'), 'game.Shoot');
  await expect
    .poll(async () => (await server.get('tree', 'sentry'))?.nodes)
    .toContainEqual(expect.objectContaining({ type: 'game.Shoot', params: { power: 4 } }));
});

test('an option of a parameter is renamed in its uses, and not removed unawares', async ({ page, server }) => {
  const pace = { name: 'pace', type: 'enum', values: ['slow', 'fast'] };
  await server.put(
    { kind: 'types', name: 'gaits', types: [{ name: 'game.March', role: 'task', params: [pace] }] },
    { ...sentry, nodes: [{ id: 'go', type: 'game.March', params: { pace: 'fast' }, x: 0, y: 0 }] },
  );
  await open(page, '/types/gaits');
  await enter(page.getByLabel('Option 2'), 'brisk');
  await expect.poll(() => savedNode(server, 'go')).toMatchObject({ params: { pace: 'brisk' } });
  await page.getByRole('button', { name: 'Remove brisk' }).press('Enter');
  await expect(page.locator('dialog').getByRole('listitem')).toHaveText(['sentry', 'March']);
});

test('settings get variants, and a renamed setting is renamed where it is used', async ({ page, server }) => {
  const nodes = (sentry.nodes as { id: string }[]).map((node) =>
    node.id === 'rest' ? { ...node, params: { seconds: { setting: 'nap' } } } : node,
  );
  await server.put(
    { kind: 'settings', name: 'shifts', settings: [{ name: 'nap', type: 'float', default: 2 }] },
    { ...sentry, nodes },
  );
  await open(page, '/settings/shifts');
  const sheet = page.getByRole('main');
  await sheet.getByRole('button', { name: 'Add a variant' }).press('Enter');
  await nameIt(page, 'lazy');
  await expect(sheet.getByLabel('nap for lazy')).toHaveAttribute('placeholder', '2');
  await enter(sheet.getByLabel('nap for lazy'), '30');
  await enter(sheet.getByLabel('Name of nap'), 'doze');

  await expect
    .poll(() => server.get('settings', 'shifts'))
    .toMatchObject({ variants: [{ name: 'lazy', values: { doze: 30 } }] });
  await expect.poll(() => savedNode(server, 'rest')).toMatchObject({ params: { seconds: { setting: 'doze' } } });
});

test('a scenario is put together without typing JSON, and runs', async ({ page, server }) => {
  await open(page, '/blackboards/senses');
  await command(page, 'New scenario');
  await nameIt(page, 'night');
  const sheet = page.getByRole('main');
  await enter(sheet.getByLabel('Frames', { exact: true }), '20');
  await sheet.getByRole('button', { name: 'Add agents' }).press('Enter');
  await sheet.getByLabel('Runs', { exact: true }).selectOption({ label: 'sentry' });
  await enter(sheet.getByLabel('How many'), '2');
  await sheet.getByRole('button', { name: 'Give a key a starting value' }).press('Enter');
  await choose(page, 'temper');
  await sheet.getByLabel('temper', { exact: true }).selectOption('angry');

  await sheet.getByRole('button', { name: 'Add a cue' }).press('Enter');
  const cue = sheet.getByRole('group', { name: 'Cue 1' });
  await enter(cue.getByLabel('Frame'), '10');
  await cue.getByLabel('Agent').selectOption({ label: 'sentry 1' });
  await cue.getByRole('button', { name: 'Set a key' }).press('Enter');
  await choose(page, 'arrows');
  await enter(cue.getByLabel('arrows', { exact: true }), '9');
  await cue.getByRole('button', { name: 'Do more' }).press('Enter');
  await chooseFromMenu(page, 'Restart');
  await expect
    .poll(() => server.get('scenario', 'night'))
    .toMatchObject({
      frames: 20,
      agents: [{ tree: 'sentry', count: 2, values: { temper: 'angry' } }],
      timeline: [{ frame: 10, agent: 1, set: { arrows: 9 }, restart: true }],
    });
  await expectAccessible(page);

  await server.command('export', 'project', '--db', server.db);
  const { stdout } = await server.command('run', 'project', '--scenario', 'night', '--trace');
  expect(stdout).toContain('10 1 set arrows 9');
});

test('a cue forces a result inside a subtree and steers an agent, and groups fold to a line', async ({
  page,
  server,
}) => {
  const nodes = [
    { id: 'root', type: 'Root' },
    { id: 'top', type: 'Sequence', parent: 'root', y: 90 },
    { id: 'post', type: 'RunBehaviorDynamic', parent: 'top', y: 200, params: { tag: 'duty' } },
  ];
  const agents = [
    { name: 'Watch', tree: 'sentry', count: 2, values: { temper: 'angry' } },
    { name: 'Chief', tree: 'chief', subtrees: { duty: 'sentry' } },
  ];
  await server.put(
    { kind: 'tree', name: 'chief', blackboard: 'senses', nodes },
    { kind: 'scenario', name: 'drill', world: 'arena', frames: 70, agents },
  );
  await open(page, '/scenarios/drill');
  const sheet = page.getByRole('main');
  const watch = sheet.getByRole('button', { name: /^2 × Watch/ });
  await expect(watch).toContainText('runs sentry · temper = angry');
  await expect(sheet.getByLabel('How many')).toBeHidden();
  await watch.click();
  await expect(sheet.getByLabel('How many')).toHaveValue('2');
  await watch.press('Enter');
  await expect(sheet.getByLabel('How many')).toBeHidden();

  await sheet.getByRole('button', { name: 'Add a cue' }).press('Enter');
  const cue = sheet.getByRole('group', { name: 'Cue 1' });
  await cue.getByLabel('Agent').selectOption({ label: 'Chief' });
  await cue.getByRole('button', { name: 'Do more' }).press('Enter');
  await chooseFromMenu(page, 'Steer');
  await cue.getByLabel('Direction').selectOption('↓ Down');
  await expect(cue.getByRole('alert')).toContainText('not playable');
  await cue.getByRole('button', { name: 'Make Chief playable' }).press('Enter');
  await expect(cue.getByRole('alert')).toBeHidden();
  await cue.getByRole('button', { name: 'Force a result' }).press('Enter');
  await page.locator('.picker').getByRole('option', { name: 'Wait 2 s' }).click();
  await cue.getByLabel('Result of Wait 2 s').selectOption({ label: 'Fails at once' });
  await expect
    .poll(() => server.get('scenario', 'drill'))
    .toMatchObject({
      timeline: [{ frame: 60, agent: 2, force: { 'post:sentry/rest': 'failed' }, input: { move: { x: 0, y: 1 } } }],
    });

  await server.command('export', 'project', '--db', server.db);
  const { stdout } = await server.command('run', 'project', '--scenario', 'drill', '--trace');
  expect(stdout).toMatch(/^60 2 .*post:sentry\/rest.* failed/m);
});
