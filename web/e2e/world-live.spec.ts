import type { Page } from '@playwright/test';
import { drag, expect, expectAccessible, open, type Server, test } from './harness';
import { clickAt, enlarge, inView, pixelOf, viewOf, worldCanvas } from './world';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const map = ['############', '#..........#', '#..........#', '#..........#', '#..........#', '############'];

/** Runs a scenario that lasts for hours, in which nobody moves unless the designer moves them. */
async function runYard(page: Page, server: Server, ...others: object[]) {
  const services = [
    { id: 'look', type: 'arena.See', interval: 0.1, params: { nearest: 'enemy', range: 3 } },
    { id: 'listen', type: 'arena.Hear', interval: 0.1, params: { noise: 'noise' } },
  ];
  const nodes = [
    { id: 'root', type: 'Root', x: 0, y: 0 },
    { id: 'top', type: 'Sequence', parent: 'root', x: 0, y: 100, services },
    { id: 'stand', type: 'StandIn', parent: 'top', x: 0, y: 300, params: { result: 'running' } },
  ];
  const agents = [
    { name: 'Guard', tree: 'stand', body: { at: [[9.5, 4.5]], facing: 180 } },
    { name: 'Thief', tree: 'stand', body: { at: [[1.5, 1.5]], playable: true } },
    ...others,
  ];
  await server.put(
    { kind: 'tree', name: 'stand', blackboard: 'guard', nodes },
    { kind: 'scenario', name: 'yard', world: 'arena', frames: 1e6, setup: { map }, agents },
  );
  await open(page, '/trees/stand');
  await expect(page.getByTitle('What to run')).toHaveText('yard');
  await button(page, 'Run').click();
  await expect(inView(page, 'Guard at')).toHaveCount(1);
  await enlarge(page);
}

test('a designer drags and steers an agent, and the past shows what they did', async ({ page, server }) => {
  await runYard(page, server);
  await drag(page, await pixelOf(page, 1.5, 1.5), await pixelOf(page, 7.5, 4.5));
  await expect(inView(page, 'Thief at 7.5, 4.5')).toHaveCount(1);
  await expect(inView(page, 'Key enemy points at 7.5, 4.5')).toHaveCount(1);

  await button(page, 'Steer Thief').click();
  await expect(button(page, 'Hand back Thief')).toBeVisible();
  await page.keyboard.down('ArrowUp');
  await expect(inView(page, /Thief at 7.5, 1.[34]/)).toHaveCount(1);
  await page.keyboard.up('ArrowUp');
  await page.keyboard.press('Space');
  await expect(inView(page, /Key noise points at 7.5, 1.[34]/)).toHaveCount(1);
  await page.keyboard.press('Escape');
  await expect(button(page, 'Steer Thief')).toBeVisible();
  await expectAccessible(page);

  // The past is played again from the recording, so the thief is only there if the input was recorded.
  await button(page, 'Pause').click();
  await expect(button(page, 'Continue')).toBeVisible();
  await page.getByRole('toolbar', { name: 'Run' }).getByText('Back', { exact: true }).click();
  await expect(button(page, 'Steer Thief')).toBeHidden();
  await expect(inView(page, /Thief at 7.5, 1.[34]/)).toHaveCount(1);
  await page.keyboard.press('ControlOrMeta+F8');
  await expect(inView(page, 'Thief at 1.5, 1.5')).toHaveCount(1);
  await expect(inView(page, 'Key')).toHaveCount(0);
});

test('clicking an agent debugs it, and the view zooms, pans and follows', async ({ page, server }) => {
  await runYard(page, server);
  await clickAt(page, 1.5, 1.5);
  await expect(inView(page, 'Thief at')).toHaveAttribute('aria-current', 'true');
  await expect(page.getByTitle('Choose an agent')).toHaveText('Thief');

  const whole = await viewOf(page);
  const middle = expect.poll(async () => {
    const { x, y, scale, width, height } = await viewOf(page);
    return [(width / 2 - x) / scale, (height / 2 - y) / scale].map((n) => n.toFixed(1)).join(', ');
  });
  await drag(page, await pixelOf(page, 6, 3), await pixelOf(page, 4, 2));
  await middle.toBe('8.0, 4.0');
  await button(page, 'Follow the agent').click();
  await middle.toBe('1.5, 1.5');
  await worldCanvas(page).hover();
  await page.mouse.wheel(0, -600);
  await expect.poll(async () => (await viewOf(page)).scale).toBeGreaterThan(whole.scale * 1.5);
  await expect(inView(page, 'Guard at')).toHaveCount(0);

  await worldCanvas(page).focus();
  await page.keyboard.down('KeyS');
  await middle.toMatch(/1.5, 4.[67]/);
  await page.keyboard.up('KeyS');
  await page.keyboard.press('Home');
  await middle.toBe('6.0, 3.0');
  await expect(button(page, 'Follow the agent')).toHaveAttribute('aria-pressed', 'false');
  await expect(inView(page, 'Guard at')).toHaveCount(1);
  await button(page, 'Shrink the world').click();
  await expect.poll(async () => (await viewOf(page)).width).toBeLessThan(whole.width / 2);
});

test('a crowd is shown as dots, and the agents under the pointer in full', async ({ page, server }) => {
  const at = Array.from({ length: 30 }, (_, i) => [1.5 + (i % 10), 2 + Math.floor(i / 10) * 0.8]);
  await runYard(page, server, { name: 'Extra', tree: 'stand', count: 30, body: { at, radius: 0.1 } });
  await expect(page.getByText('Dots stand for 24 agents')).toBeVisible();
  await expect(inView(page, 'Extra 11 at')).toHaveCount(0);
  const { x, y } = await pixelOf(page, 1.5, 2.8);
  await page.mouse.move(x, y);
  await expect(inView(page, 'Extra 11 at')).toHaveCount(1);
  await page.mouse.click(x, y);
  await expect(page.getByTitle('Choose an agent')).toHaveText('Extra 11');
});

test("the keyboard drives a car, with a player's controls", async ({ page }) => {
  const inputs: unknown[] = [];
  page.on('websocket', (socket) =>
    socket.on('framesent', ({ payload }) => inputs.push(JSON.parse(String(payload)).params?.input)),
  );
  await open(page, '/scenarios/solo');
  await button(page, 'Run').click();
  await page.getByRole('button', { name: /^Drive / }).click();
  await expect(page.getByText('Arrows drive')).toBeVisible();
  for (const key of ['ArrowUp', 'ArrowLeft', 'Shift']) await page.keyboard.down(key);
  const last = expect.poll(() => inputs.findLast(Boolean));
  await last.toEqual({ steer: -1, throttle: 1, brake: 0, drift: false, nitro: true });
  await page.getByRole('button', { name: /^Hand back / }).click();
  await expect(page.getByRole('button', { name: /^Drive / })).toBeVisible();
});
