import { expect, open, test } from './harness';
import { inView } from './world';

test('a designer drives a car with the keyboard', async ({ page, server }) => {
  // The tree never touches the controls, so only the keys can move the car.
  const nodes = [
    { id: 'root', type: 'Root' },
    { id: 'top', type: 'Sequence', parent: 'root', y: 100 },
    { id: 'idle', type: 'StandIn', parent: 'top', y: 200, params: { result: 'running' } },
  ];
  const agents = [{ name: 'kart', tree: 'parked' }];
  await server.put(
    { kind: 'tree', name: 'parked', nodes },
    { kind: 'scenario', name: 'practice', world: 'racing', frames: 1_000_000, setup: { traffic: 0 }, agents },
  );
  await open(page, '/trees/parked');
  await page.getByRole('toolbar', { name: 'Run' }).getByRole('button', { name: 'Run', exact: true }).click();
  await expect(inView(page, 'kart at 109.0, -4.0')).toBeAttached();
  await expect(page.getByRole('button', { name: 'Follow the agent' })).toHaveAttribute('aria-pressed', 'true');

  await page.getByRole('button', { name: 'Drive kart' }).click();
  await expect(page.getByRole('button', { name: 'Hand back kart' })).toBeVisible();
  await page.keyboard.down('ArrowUp');
  await expect(inView(page, /kart at (?!109\.)/)).toBeAttached();
  await page.keyboard.up('ArrowUp');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Drive kart' })).toBeVisible();
});
