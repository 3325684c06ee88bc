import path from 'node:path';
import type { Page } from '@playwright/test';
import { buildSync } from 'esbuild';
import type * as trials from './crowd/trials';
import { expect, test } from './harness';
import { repoRoot } from './harness/build';

type Trials = typeof trials;

const seeds = Number(process.env.ESPALIER_SEEDS ?? 4);

/** Runs a trial on a page of the server's that has no editor of its own. */
async function trial<N extends keyof Trials>(page: Page, name: N, argument = 0) {
  const entryPoints = [path.join(repoRoot, 'web/e2e/crowd/trials.ts')];
  const [script] = buildSync({ entryPoints, bundle: true, globalName: 'trials', write: false }).outputFiles;
  await page.goto('/static/icon.svg');
  return (await page.evaluate(`${script?.text}; trials.${name}(${argument})`)) as Awaited<ReturnType<Trials[N]>>;
}

test('any run of edits, undone, gives back the same bytes, and so does redoing it', async ({ page }) => {
  for (let seed = 1; seed <= seeds; seed++) {
    const { before, after, undone, redone } = await trial(page, 'undoEverything', seed);
    expect(after, `seed ${seed}`).not.toEqual(before);
    expect(undone, `seed ${seed}`).toEqual(before);
    expect(redone, `seed ${seed}`).toEqual(after);
  }
});

test('pages that edit through delays and lost connections converge', async ({ page }) => {
  for (let seed = 1; seed <= seeds; seed++) {
    const { differing, cycles, marks, marked } = await trial(page, 'editTogether', seed);
    expect({ differing, cycles, marked }, `seed ${seed}`).toEqual({ differing: [], cycles: 0, marked: marks });
  }
});

test('of two wires that would make a cycle, the later is taken back', async ({ page }) => {
  const nodes = ['a<b 0,0', 'b<root 0,0', 'c<root 0,0', 'root< 0,0'];
  expect(await trial(page, 'crossWires')).toEqual({
    ann: nodes,
    bob: nodes,
    notices: [expect.stringContaining('below itself')],
  });
});

test('undo takes back your own changes, and leaves the work of others', async ({ page }) => {
  const nodes = ['a<root 0,0', 'b<root 0,2', 'c<root 2,0', 'his<used 0,0', 'moved<a 0,2', 'root< 0,0', 'used<a 0,0'];
  expect(await trial(page, 'undoBesideOthers')).toEqual({
    ann: nodes,
    bob: nodes,
    notices: [expect.stringContaining('someone else')],
  });
});

test('an edit or an undo on 5,000 nodes sends and replaces only what changed', async ({ page, server }) => {
  const nodes = Array.from({ length: 5000 }, (_, i) => ({
    id: `n${i}`,
    type: i === 0 ? 'Root' : 'Sequence',
    parent: i === 0 ? undefined : `n${Math.floor((i + 3) / 5)}`,
    x: i * 200,
    y: 0,
  }));
  await server.put({ kind: 'tree', name: 'main', nodes });
  const result = await trial(page, 'editLargeTree', process.env.ESPALIER_BENCH ? 50 : 2);
  if (process.env.ESPALIER_BENCH) console.log(result);
  expect(result.bytesEach).toBeLessThan(400);
  expect(result.replaced).toBe(1);
});
