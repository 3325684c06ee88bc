import type { Page } from '@playwright/test';
import { drag, enter, expect, expectAccessible, open, type Server, test } from './harness';
import { clickAt, enlarge, pixelOf, worldCanvas } from './world';

interface Yard {
  setup: Record<string, unknown> & { map: string[] };
  agents: { count?: number; body?: Record<string, unknown> }[];
}

const map = ['##########', '#........#', '#........#', '#........#', '#........#', '##########'];
const yard = { kind: 'scenario', name: 'yard', world: 'arena', agents: [{ name: 'Guard', tree: 'guard' }] };
const stored = (server: Server) => server.get<Yard>('scenario', 'yard');
const useTool = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

async function openYard(page: Page, server: Server, setup: object = {}) {
  await server.put({ ...yard, setup: { map, ...setup } });
  await open(page, '/scenarios/yard');
  await enlarge(page);
}

test('paints and clears walls, a stroke to each undo, and never over a thing', async ({ page, server }) => {
  await openYard(page, server, { items: [{ name: 'gem', at: [4.5, 3.5] }] });
  const rows = expect.poll(async () => (await stored(server))?.setup.map.slice(1, 5));
  await useTool(page, 'Paint walls');
  await drag(page, await pixelOf(page, 4.5, 1.5), await pixelOf(page, 4.5, 4.5), await pixelOf(page, 6.5, 4.5));
  await rows.toEqual(['#...#....#', '#...#....#', '#........#', '#...###..#']);
  await useTool(page, 'Clear walls');
  await clickAt(page, 4.5, 1.5);
  await rows.toEqual(['#........#', '#...#....#', '#........#', '#...###..#']);
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+z');
  await rows.toEqual(map.slice(1, 5));
  await expectAccessible(page);
});

test('places a door with its key, and a rename or a delete keeps the two in step', async ({ page, server }) => {
  await openYard(page, server);
  const side = page.locator('.world-side');
  const setup = expect.poll(async () => (await stored(server))?.setup);
  await useTool(page, 'Add items');
  await clickAt(page, 2.5, 2.5);
  await expect(side.getByLabel('Name')).toHaveValue('item1');
  await useTool(page, 'Add doors');
  await clickAt(page, 9.5, 2.5);
  await side.getByLabel('State').selectOption('locked');
  await side.getByLabel('Key').selectOption('item1');

  await useTool(page, 'Select and move');
  await drag(page, await pixelOf(page, 2.5, 2.5), await pixelOf(page, 3.5, 4.5));
  await expect(side.getByLabel('Name')).toHaveValue('item1');
  await enter(side.getByLabel('Name'), '钥匙');
  await setup.toEqual({
    map: map.with(2, '#.........'),
    items: [{ name: '钥匙', at: [3.5, 4.5] }],
    doors: [{ name: 'door1', at: [9.5, 2.5], state: 'locked', key: '钥匙' }],
  });
  await worldCanvas(page).press('Delete');
  await setup.toMatchObject({ items: [] });
  await setup.toHaveProperty('doors', [{ name: 'door1', at: [9.5, 2.5], state: 'locked' }]);
});

test('makes a map, and places spawn points, an area and a route', async ({ page, server }) => {
  await server.put(yard);
  await open(page, '/scenarios/yard');
  await page.getByRole('main').getByRole('button', { name: 'Make a map' }).click();
  await page.getByRole('button', { name: 'Paint the map' }).click();
  const side = page.locator('.world-side');
  await expect(side.getByLabel('Width')).toHaveValue('32');
  const group = expect.poll(async () => (await stored(server))?.agents[0]);

  await useTool(page, 'Add route points');
  await clickAt(page, 3.5, 3.5);
  await expect(page.getByLabel('Route to extend')).toContainText('route1');
  await clickAt(page, 9.5, 3.5);
  await useTool(page, 'Add spawn points');
  await clickAt(page, 0.5, 5.5);
  await expect(page.getByText('That is inside a wall')).toBeVisible();
  await clickAt(page, 5.5, 5.5);
  await group.toHaveProperty('body.at.length', 1);
  await clickAt(page, 7.5, 5.5);
  await group.toHaveProperty('count', 2);
  await clickAt(page, 7.5, 5.5);
  await side.getByLabel('Route').selectOption('route1');
  await drag(page, await pixelOf(page, 12.5, 8.5), await pixelOf(page, 10.5, 4.5));
  await group.toHaveProperty('body', { area: [10, 4, 3, 5], route: 'route1' });

  await enter(side.getByLabel('Width'), '14');
  const setup = expect.poll(async () => (await stored(server))?.setup);
  await setup.toHaveProperty('map.1', '#............#');
  await setup.toHaveProperty('routes.0.points.1', [9.5, 3.5]);
});
