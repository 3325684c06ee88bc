import { canvasOf, eventually, expectDrawn, partPoint, viewOf } from '../canvas';
import { centre, enter, expect, expectAccessible, outlineRow, panel } from '../harness';
import {
  canvasSettled,
  chooseAgent,
  chosenAgent,
  expectAt,
  expectState,
  menu,
  rightClick,
  run,
  runToEnd,
  runToShout,
  select,
  status,
  test,
  value,
} from './helpers';

test('a step shows what runs, what was blocked and what was cut off, and Why explains each', async ({ page }) => {
  await runToShout(page);
  await expectState(page, 'fight', 'running');
  await expectDrawn(page, 'flee', { mark: { state: 'blocked', caption: 'health is 80' } });
  await expectDrawn(page, 'hurt', { mark: { armed: true, caption: '' } });
  await expectDrawn(page, 'patrol', {
    mark: { state: 'aborted', caption: expect.stringMatching(/^aborted by alarm/) },
  });
  await expectDrawn(page, 'look', { mark: { detail: 'next in 0.83 s' } });
  await expect(page.locator('.values [data-key=alarm]')).toHaveAttribute('data-changed', 'true');
  await expect(page.locator('.values [data-key=alarm] s')).toHaveText('false');

  const why = await panel(page, 'Why');
  await expect(why.getByRole('heading')).toHaveText(['Why is Shout running?']);
  await select(page, 'flee');
  await expect(why.locator('[data-path=flee]')).toContainText(/Why not Flee\?.*health.*80/);
  await rightClick(page, 'walk', 'Why?');
  const card = why.locator('[data-path=walk]');
  await expect(card).toContainText(/Why was Walk aborted\?.*alarm/);
  await expectAccessible(page);
  await card
    .getByRole('link', { name: /^alarm (is )?set/ })
    .first()
    .click();
  await expect(outlineRow(page, 'alarmed')).toHaveAttribute('aria-selected', 'true');
});

test('the timeline shows lanes and marks, and scrubs, zooms and takes keys', async ({ page }) => {
  await runToEnd(page);
  await chooseAgent(page, 1);
  const timeline = await panel(page, 'Timeline');
  const spans = (lane: string) => timeline.locator(`[data-lane=${lane}] .timeline-span`);
  await expect(spans('alarm')).toHaveText(['false', 'true', 'false']);
  const middle = await centre(canvasOf(page));
  const offCentre = async () => Math.abs((await partPoint(page, 'attack')).x - middle.x);
  await page.mouse.move(middle.x, middle.y);
  await page.keyboard.down('Shift');
  await page.mouse.wheel(3000, 0);
  await page.keyboard.up('Shift');
  await eventually(offCentre).toBeGreaterThan(1000);
  await spans('task').filter({ hasText: 'Swing' }).click();
  await eventually(offCentre, 'the running node comes into sight').toBeLessThan(440);
  await expect(status(page)).toHaveText(/^Viewing the past/);
  await expectState(page, 'attack', 'running');
  await expect(value(page, 'alarm')).toHaveText('true');
  await expect(value(page, 'alarm', 'now')).toHaveText('false');

  await timeline.locator('[data-kind=abort]').click();
  await expectAt(page, 70, /aborted Patrol/);
  const playhead = timeline.getByRole('slider');
  await expect(playhead).toHaveText(/^frame 70 · step 2 of \d+$/);
  await playhead.press('ArrowLeft');
  await expect(playhead).toHaveText('frame 69');
  await playhead.press('End');
  await expect(playhead).toHaveText('frame 239');

  const ticks = timeline.locator('.timeline-ruler span');
  await timeline.getByRole('button', { name: 'Show the whole run' }).click();
  await expect(ticks.nth(1)).toHaveText('0.5 s');
  await timeline.getByRole('button', { name: 'Zoom the timeline in' }).click();
  await expect(ticks.first()).toHaveText('2 s');
  await timeline.getByRole('button', { name: 'Keys' }).click();
  await menu(page, 'health');
  await expect(spans('health')).toHaveText(['80']);
  await expectAccessible(page);
});

test('the steps fold and filter, the log lists every agent, and a key has a history', async ({ page }) => {
  await runToEnd(page);
  const steps = await panel(page, 'Steps');
  await steps.getByRole('searchbox').fill('entered walk');
  await expect(steps.locator('.step-line')).toHaveText([/Entered Walk8 times/]);
  await steps.getByRole('checkbox', { name: 'Fold repeats' }).uncheck();
  await expect(steps.locator('.step-line')).toHaveCount(8);
  await steps.locator('.step-line').nth(6).click();
  await expectAt(page, 180, /^Entered Walk/);

  const log = await panel(page, 'Log');
  await log.getByRole('searchbox').fill('halt');
  await expect(log.locator('.step-line')).toHaveText([/frame 70sentry 1Halt!/]);
  await log.locator('.step-line').click();
  await expectAt(page, 70, /^Halt!/);

  await page.locator('.values').getByRole('button', { name: 'alarm' }).click();
  const history = page.getByRole('tabpanel', { name: 'Key history' });
  await expect(history.getByRole('row')).toHaveText([/Time/, /100false.*Calm down/, /70true.*timeline/]);
  await history.getByRole('row').nth(1).click();
  await expectAt(page, 100, /^alarm = false/);
  await history.getByRole('combobox', { name: 'Key' }).selectOption('laps');
  await expect(history.getByRole('img')).toHaveAccessibleName('laps over time, from 0 to 8');
});

function hasRed(canvas: HTMLCanvasElement) {
  const pixels = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data;
  return pixels?.some((red, i) => i % 4 === 0 && red > 200 && (pixels[i + 1] ?? 0) < 100);
}

test('every agent at once: the table, counts on the tree, and the profile', async ({ page }) => {
  await runToShout(page);
  await expectDrawn(page, 'patrol', { mark: { count: 2 } });
  await canvasSettled(page);
  const { x, y } = await partPoint(page, 'patrol', 'count');
  await page.mouse.click(x, y);
  const agents = page.getByRole('tabpanel', { name: 'Agents' });
  const listed = agents.getByRole('status');
  await expect(listed).toHaveText('2 of 3 agents');
  await agents.getByRole('button', { name: 'In Patrol' }).click();
  await expect(listed).toHaveText('3 agents');
  await agents.getByRole('searchbox').fill('shout');
  await expect(listed).toHaveText('1 of 3 agents');
  await agents.getByRole('searchbox').fill('');
  await enter(agents.getByLabel('Filter by expression'), 'alarm == false && laps > 0');
  await expect(listed).toHaveText('2 of 3 agents');
  await chooseAgent(page, 2);
  await expectState(page, 'walk', 'running');
  await chosenAgent(page).click();
  await page.getByRole('option').nth(1).click();
  await expectState(page, 'shout', 'paused');

  const profile = await panel(page, 'Profile');
  const walk = profile.getByRole('row').filter({ hasText: 'Walk' });
  await expect(walk.getByRole('cell')).toHaveText(['Walk', 'sentry', '9', '6', '–', '1', '–', '3.5 s']);
  await profile.getByRole('combobox', { name: 'Heat' }).selectOption('entries');
  for (const id of ['walk', 'look']) await expectDrawn(page, id, { mark: { heat: 1 } });
  await profile.getByRole('combobox', { name: 'Heat' }).selectOption('aborted');
  await expectDrawn(page, 'walk', { mark: { heat: 1, detail: 'aborted: 1' } });
  await profile.getByRole('checkbox', { name: 'Every agent' }).uncheck();
  await expect(walk.getByRole('cell').nth(2)).toHaveText('3');

  // From far away nothing but heat is red.
  await canvasOf(page).hover();
  await eventually(async () => {
    await page.mouse.wheel(0, 100);
    return (await viewOf(page)).zoom;
  }).toBeLessThan(0.15);
  await eventually(() => canvasOf(page).evaluate(hasRed)).toBe(true);
});

test('the agents table turns pages, and picks out those that are stuck or flip', async ({ page, server }) => {
  const node = (id: string, type: string, parent?: string, x = 0) => ({ id, type, parent, x, y: parent ? 100 : 0 });
  const forever = (id: string, x: number) => ({ ...node(id, 'StandIn', 'top', x), params: { result: 'running' } });
  const tree = (name: string, services: object[]) => ({
    kind: 'tree',
    name,
    blackboard: 'sentry',
    nodes: [
      node('root', 'Root'),
      { ...node('top', 'Selector', 'root'), services },
      {
        ...forever('fight', -200),
        decorators: [{ id: 'if', type: 'Blackboard', aborts: 'both', params: { key: 'alarm' } }],
      },
      forever('idle', 200),
    ],
  });
  const toggle = { id: 'toggle', type: 'Set', interval: 0.1, params: { key: 'alarm', value: { expr: '!alarm' } } };
  const agents = [{ tree: 'sentry', count: 28 }, { tree: 'statue' }, { tree: 'ditherer' }];
  await server.put(tree('statue', []), tree('ditherer', [toggle]), {
    kind: 'scenario',
    name: 'drill',
    rate: 10,
    frames: 110,
    agents,
  });
  await run(page);
  await expect(status(page)).toHaveText('The run ended at frame 109');

  const table = await panel(page, 'Agents');
  const first = table.getByRole('row').nth(1);
  await table.getByRole('button', { name: 'Next agents' }).click();
  await expect(first).toContainText('sentry 25');
  await expect(table.getByText('26–30')).toBeVisible();
  await expect(table.getByRole('button', { name: 'Next agents' })).toBeDisabled();
  await table.getByRole('button', { name: 'Previous agents' }).click();
  await expect(first).toContainText('sentry 0');
  await table.getByRole('button', { name: 'Next agents' }).click();
  await table.getByRole('button', { name: '1 stuck, 1 flipping' }).click();
  await expect(table.getByRole('row')).toHaveText([
    /Agent/,
    /statue.*Nothing has succeeded/,
    /ditherer.*Interrupted 6 times/,
  ]);
});
