import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Node, Tree } from '../ui/wire';
import { eventually, expectDrawn } from './canvas';
import { Bench, board, log, nested, shapeOf } from './canvas/samples';
import { command, expect, expectAccessible, open, test } from './harness';

const before = nested({}, log('D', 'top', 420, 200), log('E', 'top', 640, 200));

function edited(base: Tree, changes: Record<string, Partial<Node> | null>, ...added: Node[]) {
  return {
    ...base,
    nodes: [
      ...base.nodes.flatMap((node) => (changes[node.id] === null ? [] : { ...node, ...changes[node.id] })),
      ...added,
    ],
  };
}

test('two revisions show what changed, and one can be named and restored', async ({ page, server }) => {
  await server.put(board, { ...before });
  const after = edited(
    before,
    { B: { x: -500 }, C: { params: { text: 'C!' } }, D: null, E: { parent: 'seq', y: 350 }, root: { y: -20 } },
    log('F', 'top', 900, 200),
  );
  const bench = await Bench.open(page, server, after);
  await command(page, 'Show the history of this asset');

  await expectDrawn(page, 'D', { mark: { change: 'removed' } }, 0);
  for (const [id, change] of Object.entries({ F: 'added', C: 'changed', E: 'reparented', B: 'reordered' })) {
    await expectDrawn(page, id, { mark: { change } }, 1);
  }
  await expectDrawn(page, 'root', { mark: undefined }, 1);
  const changes = page.getByRole('region', { name: 'Changes' });
  await expect(changes.getByText(/on the canvas/).first()).toBeHidden();
  await expect(changes.getByText(/moves? that changes? nothing/)).toBeVisible();
  await expect(changes.getByRole('group', { name: 'Added' }).getByRole('button')).toHaveText(
    'Added node “Log F” under node “Selector”',
  );
  await changes.getByRole('group', { name: 'Changed' }).getByRole('button').click();
  await expectDrawn(page, 'C', { selected: true }, 0);
  await expectAccessible(page);

  const earlier = page.getByRole('region', { name: 'Before' });
  await earlier.getByRole('button', { name: 'Name…' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Before <b>the</b> rework');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('list', { name: 'Revisions' })).toContainText('Before <b>the</b> rework');
  await earlier.getByRole('button', { name: 'Restore' }).click();
  await bench.expectStep(shapeOf(before));
});

test('a deleted asset is restored, and assets that are not drawn list their changes', async ({ page, server }) => {
  await server.put(board, { ...board, keys: board.keys.slice(1) });
  await open(page, '/history/blackboard/sample');
  await expect(page.getByRole('group', { name: 'Removed' })).toContainText('alarm');

  const bench = await Bench.open(page, server, before);
  await command(page, 'Delete the open asset');
  await eventually(bench.saved).toBeUndefined();
  await command(page, 'Restore a deleted asset…');
  await page.getByRole('button', { name: 'Restore sample' }).click();
  await eventually(bench.saved).toEqual(bench.first);
  await expectDrawn(page, 'A');
});

test('the conflicts of a merge are settled in the editor', async ({ page, server }) => {
  const versions = {
    base: before,
    ours: edited(before, { A: { params: { text: 'ours' } }, C: { name: 'Kept' } }),
    theirs: edited(before, { A: { params: { text: 'theirs' } }, C: null }),
  };
  for (const [name, version] of Object.entries(versions))
    await writeFile(path.join(server.dir, name), JSON.stringify({ format: 1, ...version }));
  await expect(server.command('merge', 'base', 'ours', 'theirs')).rejects.toMatchObject({ code: 1 });
  const bench = await Bench.open<Tree>(page, server, JSON.parse(await readFile(path.join(server.dir, 'ours'), 'utf8')));

  const banner = page.getByRole('region', { name: 'Merge conflicts' });
  await expect(banner).toContainText('2 merge conflicts');
  await expectDrawn(page, 'A', { mark: { change: 'conflict' } });
  await expectAccessible(page);
  await banner.getByRole('button', { name: 'Keep theirs' }).click();
  await expect(banner).toContainText('1 merge conflict');
  await bench.expectStep('Selector(Sequence(theirs B) C D E)');

  await banner.getByRole('button', { name: 'Keep ours' }).click();
  await expect(banner).toContainText('1 merge conflict');
  await banner.getByRole('button', { name: 'Delete it (theirs)' }).click();
  await expect(banner).toBeHidden();
  await bench.expectShape('Selector(Sequence(ours B) D E)');
  expect((await bench.saved()).conflicts).toBeUndefined();
});
