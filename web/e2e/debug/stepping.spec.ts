import { expectDrawn } from '../canvas';
import { expect, outlineRow } from '../harness';
import {
  control,
  expectAt,
  expectState,
  menu,
  rightClick,
  runToShout,
  setSpeed,
  status,
  step,
  test,
  toggleBreakpoint,
} from './helpers';

test('every kind of step goes forward in the world, and back through the recording', async ({ page }) => {
  await runToShout(page);
  await toggleBreakpoint(page, 'shout', false);
  const press = async (keys: string, frame: number, sentence: RegExp) => {
    await page.keyboard.press(keys);
    await expectAt(page, frame, sentence);
  };
  await press('F10', 70, /^Shout succeeded/);
  await press('F11', 70, /^Entered Attack/);
  await press('Period', 70, /^Entered Blow/);
  await expect(page).toHaveURL(/trees\/strike/);
  await press('Period', 70, /^Entered Aim/);
  await press('Shift+Period', 71, /^In Aim$/);
  await expectDrawn(page, 'aim', { mark: { state: 'running', caption: '0.02 s' } });
  await press('Shift+F11', 85, /^Aim succeeded/);
  await press('Shift+F7', 100, /^Attack succeeded/);
  await expect(page).toHaveURL(/trees\/sentry/);

  await press('ControlOrMeta+F10', 70, /^Entered Attack/);
  await press('Comma', 70, /^Shout succeeded/);
  await press('ControlOrMeta+Shift+F11', 70, /^Entered Fight/);
  await press('Shift+Comma', 69, /^In Walk$/);
  await expectState(page, 'walk', 'running');

  await rightClick(page, 'calm', 'Run to here');
  await expectAt(page, 100, /^Entered Calm down/);
  await rightClick(page, 'attack', 'Open what it runs');
  await rightClick(page, 'swing', 'Back to here');
  await expectAt(page, 85, /^Entered Swing/);
  await press('ControlOrMeta+Shift+F7', 70, /^Entered Attack/);
});

test('the toolbar starts, steps, pauses, restarts and stops a run', async ({ page }) => {
  await page.getByTitle('What to run').click();
  await menu(page, 'Just sentry');
  await control(page, 'More ways to step').click();
  await menu(page, 'Run, pausing at the first step');
  await expectAt(page, 0, /^Started tree sentry/);
  await control(page, 'Step').click();
  await expectAt(page, 0, /^Entered Selector/);
  await control(page, 'Next frame').click();
  await expect(status(page)).toHaveText('Paused at frame 1');
  await control(page, 'Step back').click();
  await expectAt(page, 0, /^Entered Walk/);
  await page.getByRole('button', { name: 'Go to the present' }).click();
  await expect(status(page)).toHaveText('Paused at frame 1');

  await setSpeed(page, '4×');
  await control(page, 'Continue').click();
  await expect(status(page)).toHaveText(/^Running: frame \d\d/);
  await control(page, 'Pause').click();
  await expect(status(page)).toHaveText(/^Paused at frame \d\d/);

  await toggleBreakpoint(page, 'count');
  await page.keyboard.press('ControlOrMeta+Shift+F8');
  await expectAt(page, 0, /^Breakpoint: Entered Count/);
  await control(page, 'Stop the run').click();
  await expect(step(page)).toBeHidden();
  await expect(outlineRow(page, 'count')).not.toHaveAttribute('data-state');
});

test('a tree that cannot run says why', async ({ page, server }) => {
  await server.put({
    kind: 'tree',
    name: 'strike',
    nodes: [
      { id: 'root', type: 'Root', x: 0, y: 0 },
      { id: 'odd', type: 'game.Unknown', parent: 'root', x: 0, y: 100 },
    ],
  });
  await control(page, 'Run').click();
  await expect(page.getByText(/drill cannot run\. In the tree strike: /)).toBeVisible();
});
