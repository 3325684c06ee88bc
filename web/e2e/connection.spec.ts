import { execFileSync, spawnSync } from 'node:child_process';
import { readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Page } from '@playwright/test';
import type { Tree } from '../ui/wire';
import { clickPart, dragPart, expectDrawn, graphPoint } from './canvas';
import { expect, open, outlineRow, panel, saved, test } from './harness';
import type { Server } from './harness/server';

const nodes = [
  { id: 'root', type: 'Root', x: 0, y: 0 },
  { id: 'top', type: 'Sequence', parent: 'root', x: 0, y: 100 },
  { id: 'a', type: 'Wait', parent: 'top', x: -220, y: 220 },
  { id: 'b', type: 'Wait', parent: 'top', x: 0, y: 220 },
  { id: 'c', type: 'Wait', parent: 'top', x: 220, y: 220 },
];
const tree = { kind: 'tree', name: 'main', nodes };

const savedIds = (server: Server) =>
  expect.poll(async () => (await server.get<Tree>('tree', 'main'))?.nodes.map((node) => node.id).join(' '));

async function remove(page: Page, id: string) {
  await clickPart(page, id);
  await expectDrawn(page, id, { selected: true });
  await page.keyboard.press('Delete');
  await expect(outlineRow(page, id)).toBeHidden();
}

test('edits made while the server is down are saved when it is back, and can be undone', async ({ page, server }) => {
  await server.put(tree);
  await open(page, '/trees/main');
  await server.stop('SIGKILL');
  await remove(page, 'a');
  await remove(page, 'b');
  await expect(page.getByText('Reconnecting… 2 changes not saved yet')).toBeVisible();
  await server.start();
  await saved(page);
  await savedIds(server).toBe('c root top');
  await page.keyboard.press('ControlOrMeta+z');
  await savedIds(server).toBe('b c root top');
});

test('with a full disk the page keeps the change and says so, even across a reload', async ({ page, server }) => {
  test.skip(spawnSync('prlimit', ['--version']).status !== 0, 'prlimit stands in for a full disk');
  const limitFiles = (bytes: string) => execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
  const warning = page.getByText(/1 change not saved, but kept in this page: .*disk may be full/);
  await server.put(tree);
  await open(page, '/trees/main');
  limitFiles('1');
  await remove(page, 'a');
  await expect(warning).toBeVisible();

  page.on('dialog', (dialog) => dialog.accept());
  await page.reload();
  await expect(warning).toBeVisible();
  await expect(outlineRow(page, 'a')).toBeHidden();
  limitFiles('unlimited');
  await saved(page);
  await savedIds(server).toBe('b c root top');
});

test('two pages edit one tree, see each other, and undo only their own work', async ({
  page: ann,
  context,
  server,
}) => {
  await server.put(tree);
  await open(ann, '/trees/main');
  const bob = await context.newPage();
  await open(bob, '/trees/main');

  await clickPart(bob, 'c');
  await expectDrawn(ann, 'c', { peers: [expect.any(String)] });
  await dragPart(ann, 'a', await graphPoint(ann, { x: 110, y: 330 }));
  await expectDrawn(bob, 'a', { index: 2 });
  await remove(bob, 'c');
  await expect(outlineRow(ann, 'c')).toBeHidden();

  await ann.keyboard.press('ControlOrMeta+z');
  for (const page of [ann, bob]) await expectDrawn(page, 'a', { index: 1 });
  await savedIds(server).toBe('a b root top');
});

test.describe('with a project folder', () => {
  test.use({ serveArgs: ['--dir', '{dir}/project'] });

  test('a checkout shows up, an edit is written, and a broken file is reported', async ({ page, server }) => {
    const file = path.join(server.dir, 'project', 'main.tree.json');
    const checkOut = async (text: string) => {
      await writeFile(`${file}.new`, text);
      await rename(`${file}.new`, file);
    };
    await open(page, '/');
    await expect(page.getByText('This project is empty')).toBeVisible();
    await checkOut(JSON.stringify(tree));
    await page.getByRole('link', { name: 'main' }).click();
    await remove(page, 'a');
    await expect.poll(() => readFile(file, 'utf8')).toMatch(/"nodes": \[\n +\{"id": "b"/);

    await checkOut('<<<<<<< ours\n=======\n>>>>>>> theirs\n');
    await expect(await panel(page, 'Problems')).toContainText('conflict markers');
    await expect(outlineRow(page, 'b')).toBeVisible();
  });
});

test.describe('with a token, under a path', () => {
  test.use({ serveArgs: ['--token', 'sesame', '--prefix', '/tools/ai'] });

  test('the link opens the editor, and leaves the token out of the address', async ({ page, server }) => {
    await open(page, '/tools/ai?token=sesame');
    await expect(page).toHaveURL(`${server.url}/tools/ai/`);
    await page.locator('[data-kind=tree]').getByRole('link', { name: 'door', exact: true }).click();
    await expect(page).toHaveURL(`${server.url}/tools/ai/trees/door`);
    await page.reload();
    await expect(page.getByRole('treeitem').first()).toBeVisible();
  });
});
