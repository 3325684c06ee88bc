// Follows docs/embedding.md in the example game, which keeps its own loop and clock.
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, readFile } from 'node:fs/promises';
import path from 'node:path';
import { control, expectState, step, toggleBreakpoint } from './debug/helpers';
import { enter, expect, open, outlineRow, panel, test } from './harness';
import { repoRoot } from './harness/build';
import { inView } from './world';

const source = path.join(repoRoot, 'examples', 'game');
const binary = path.join(repoRoot, '.tools', 'sheepdog');
let game: ChildProcess | undefined;

test.beforeAll(() => {
  test.setTimeout(600_000);
  execFileSync('go', ['build', '-buildvcs=false', '-o', binary, '.'], { cwd: source, stdio: 'inherit' });
});

test.afterEach(async ({ page }) => {
  await page.close();
  if (game?.kill('SIGKILL')) await once(game, 'close');
});

test('a game with the editor inside it is edited, stopped, stepped back and forked', async ({ page, server }) => {
  const dir = path.join(server.dir, 'assets');
  await cp(path.join(source, 'assets'), dir, { recursive: true, filter: (file) => !file.endsWith('.espalier') });
  const child = spawn(binary, ['-dir', dir, '-addr', '127.0.0.1:0']);
  game = child;
  const [printed] = await once(child.stdout, 'data');
  child.stdout.resume();
  await open(page, String(printed).replace(/\n.*/s, ''));

  await expect(await panel(page, 'Agents')).toContainText('Sheep 5');
  await panel(page, 'World');
  await expect(inView(page, 'Dog').first()).toBeAttached();

  await outlineRow(page, 'scared').click();
  const inspector = await panel(page, 'Inspector');
  await enter(inspector.getByLabel('Expression', { exact: true }), 'distance(self, "Dog") < 5');
  await expect.poll(() => readFile(path.join(dir, 'sheep.tree.json'), 'utf8')).toContain('< 5');

  await toggleBreakpoint(page, 'flee');
  await expectState(page, 'flee', 'paused');
  await expect(step(page)).toContainText('Run from the dog');
  const why = await panel(page, 'Why');
  await expect(why).toContainText('Run from the dog');

  await control(page, 'Step back').click();
  await expect(outlineRow(page, 'flee')).not.toHaveAttribute('data-state', 'paused');
  await why.getByRole('button', { name: 'Fork from here' }).click();
  await expect(page.getByRole('group', { name: 'Fork', exact: true })).toContainText('It is the same as the original.');
});
