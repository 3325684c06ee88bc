import { drag, expect, expectAccessible, panel, test } from '../harness';
import {
  addChild,
  canvasOf,
  choose,
  clickPart,
  dragPart,
  drawn,
  eventually,
  expectDrawn,
  graphPoint,
  partPoint,
  selectedPart,
} from '.';
import { Bench, chooseFromMenu, log, nested, node, refusal, root, tree } from './samples';

test('a wire dropped on empty canvas, Space and a right-click offer what is legal there', async ({ page, server }) => {
  const bench = await Bench.open(page, server, tree([root]));
  await drag(page, await partPoint(page, 'root', 'out'), await graphPoint(page, { x: 0, y: 110 }));
  await expect(page.getByRole('option', { name: 'Selector', exact: true })).toBeVisible();
  await expect(page.getByRole('option', { name: 'Wait', exact: true })).toHaveCount(0);
  await page.keyboard.type('sequnce');
  await expect(page.locator('.picker [aria-selected=true]')).toHaveAccessibleName('Sequence');
  await page.keyboard.press('Enter');
  const top = await selectedPart(page, 'root');
  await addChild(page, top, 'Wait', { x: -200, y: 240 });
  await bench.expectShape('Sequence(Wait)');

  await page.keyboard.press('Space');
  await choose(page, 'Log');
  await page.keyboard.press('Space');
  await choose(page, 'Cooldown');
  await bench.expectShape('Sequence(Wait [Cooldown]Log)');

  const empty = await graphPoint(page, { x: 250, y: 20 });
  await page.mouse.click(empty.x, empty.y, { button: 'right' });
  await expect(page.getByRole('option', { name: 'Wait', exact: true })).toBeAttached();
  await expect(page.getByRole('option', { name: 'Invert', exact: true })).toHaveCount(0);
  await choose(page, 'On update');
  await page.keyboard.press('Space');
  await choose(page, 'Log');
  await bench.expectShape('Sequence(Wait [Cooldown]Log) + OnUpdate(Log)');
  await expectDrawn(page, await selectedPart(page), { index: 4, dim: false });
  await expectAccessible(page);
});

test('on a small screen the search opens near the pointer, and a first composite hangs from the Root', async ({
  page,
  server,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const bench = await Bench.open(page, server, tree([root]));
  await page.mouse.click(600, 400, { button: 'right' });
  await eventually(async () => (await page.locator('.picker').boundingBox())?.y).toBeGreaterThan(200);
  await choose(page, 'Selector');
  await bench.expectStep('Selector');
});

test('the palette drops on the canvas, on a node and on a wire', async ({ page, server }) => {
  const bench = await Bench.open(page, server, nested());
  const palette = await panel(page, 'Nodes');
  const dropType = async (type: string, to: { x: number; y: number }) => {
    await palette.locator(`[data-type="${type}"]`).first().hover();
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 4 });
    await page.mouse.up();
  };
  await dropType('Wait', await graphPoint(page, { x: 200, y: 400 }));
  await bench.expectStep('Selector(Sequence(A B) C) + Wait');
  await dropType('Wait', await partPoint(page, 'seq'));
  await bench.expectStep('Selector(Sequence(A B Wait) C)');
  await dropType('Invert', await partPoint(page, 'C'));
  await bench.expectStep('Selector(Sequence(A B) [Invert]C)');
  await dropType('Parallel', await partPoint(page, 'A', 'wire'));
  await bench.expectStep('Selector(Sequence(Parallel(A) B) C)');
  await dropType('Invert', await partPoint(page, 'root'));
  await expect(refusal(page, 'A root cannot carry decorators')).toBeVisible();
});

test('a free node dropped on a wire is inserted there', async ({ page, server }) => {
  const bench = await Bench.open(
    page,
    server,
    nested({}, node('free', 'Parallel', undefined, 250, 20), log('D', undefined, 250, 400)),
  );
  await expectDrawn(page, 'free', { dim: true, notes: ['not connected: never runs'] });
  await dragPart(page, 'free', await partPoint(page, 'seq', 'wire'));
  await bench.expectStep('Selector(Parallel(Sequence(A B)) C) + D');
  const [a, b] = [await partPoint(page, 'A', 'wire'), await graphPoint(page, { x: -200, y: 320 })];
  await dragPart(page, 'D', { x: (a.x + b.x) / 2, y: b.y });
  await bench.expectStep('Selector(Sequence(A D B) C) + Parallel');
});

test('wires are redrawn from either end, and an illegal one is refused with its reason', async ({ page, server }) => {
  const bench = await Bench.open(page, server, nested());
  await drag(page, await partPoint(page, 'seq', 'out'), await partPoint(page, 'C'));
  await bench.expectStep('Selector(Sequence(A B C))');
  await drag(page, await partPoint(page, 'B', 'in'), await partPoint(page, 'top'));
  await bench.expectStep('Selector(Sequence(A) B C)');
  await drag(page, await partPoint(page, 'A', 'wire'), await graphPoint(page, { x: -320, y: 100 }));
  await choose(page, 'Disconnect');
  await bench.expectStep('Selector(Sequence(B) C) + A');

  const [port, top] = [await partPoint(page, 'seq', 'out'), await partPoint(page, 'top')];
  await page.mouse.move(port.x, port.y);
  await page.mouse.down();
  await page.mouse.move(top.x, top.y, { steps: 3 });
  await expect(page.locator('.graph-tip.refused')).toContainText('That would make a loop');
  await page.mouse.up();
  await expect(refusal(page, 'That would make a loop')).toBeVisible();
  await drag(page, await partPoint(page, 'A', 'in'), await partPoint(page, 'C'));
  await expect(refusal(page, 'is a task, so it cannot have children')).toBeVisible();
  await drag(page, await partPoint(page, 'root', 'out'), await partPoint(page, 'C'));
  await expect(refusal(page, 'must be a composite')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled();
});

test('decorators and services are dragged within a stack and to other nodes', async ({ page, server }) => {
  const decorators = [
    { id: 'inv', type: 'Invert' },
    { id: 'cool', type: 'Cooldown', params: { seconds: 1 } },
  ];
  const services = [{ id: 'say', type: 'Log', params: { text: 'hi' } }];
  const bench = await Bench.open(
    page,
    server,
    nested({ C: { decorators, services }, B: { decorators: [{ id: 'any', type: 'Any' }] } }),
  );
  const above = await partPoint(page, 'inv');
  await dragPart(page, 'cool', { x: above.x, y: above.y - 12 });
  await bench.expectStep('Selector(Sequence(A [Any]B) [Cooldown Invert]C{Log})');
  await dragPart(page, 'inv', await partPoint(page, 'seq'));
  await bench.expectStep('Selector([Invert]Sequence(A [Any]B) [Cooldown]C{Log})');
  await dragPart(page, 'say', await partPoint(page, 'top'));
  // The taller node pushes its children down.
  await eventually(bench.part('seq')).toMatchObject({ y: 236 });
  await bench.expectStep('Selector{Log}(Sequence(A [Any]B) [Invert Cooldown]C)');
  await dragPart(page, 'cool', await partPoint(page, 'any'));
  await eventually(bench.part('B')).toMatchObject({ decorators: [{ id: 'any', decorators: [{ id: 'cool' }] }] });
  await bench.undoOnce();
});

test('the menu changes a type, wraps, extracts, inlines, disables and deletes', async ({ page, server }) => {
  const bench = await Bench.open(page, server, nested());
  const menu = async (id: string, ...labels: string[]) => {
    await clickPart(page, id, { button: 'right' });
    await chooseFromMenu(page, ...labels);
  };
  await menu('seq', 'Change the type…');
  await expect(page.getByRole('option', { name: 'Selector', exact: true })).toBeVisible();
  await expect(page.getByRole('option', { name: 'Wait', exact: true })).toHaveCount(0);
  await choose(page, 'Parallel');
  await bench.expectStep('Selector(Parallel(A B) C)');

  await drag(page, await graphPoint(page, { x: -330, y: 430 }), await partPoint(page, 'B'));
  await expectDrawn(page, 'A', { selected: true });
  await menu('B', 'Restructure', 'Wrap in a composite…');
  await choose(page, 'Selector');
  await bench.expectStep('Selector(Sequence(Selector(A B)) C)');

  await menu('seq', 'Disable');
  await expectDrawn(page, 'A', { dim: true });
  await expectDrawn(page, 'C', { index: 1 });
  await bench.undoOnce();
  await menu('seq', 'Delete');
  await bench.expectStep('Selector(C) + A + B');
  await clickPart(page, 'seq');
  await page.keyboard.press('Shift+Delete');
  await bench.expectStep('Selector(C)');

  await menu('seq', 'Restructure', 'Extract to a subtree…');
  await page.getByLabel('Name of the new tree').fill('greeting');
  await page.keyboard.press('Enter');
  await bench.expectShape('Selector(RunBehavior C)');
  await expect(page.locator('[role=treeitem]', { hasText: 'greeting' })).toBeVisible();
  await menu(await selectedPart(page), 'Restructure', 'Inline the subtree');
  await bench.expectShape('Selector(Sequence(A B) C)');
});

test('a box and Shift select several nodes, which move as one step', async ({ page, server }) => {
  const bench = await Bench.open(page, server, nested());
  await drag(page, await graphPoint(page, { x: -330, y: 430 }), await partPoint(page, 'B'));
  await page.keyboard.down('Shift');
  await clickPart(page, 'C');
  await clickPart(page, 'A');
  await page.keyboard.up('Shift');
  for (const [id, selected] of Object.entries({ A: false, B: true, C: true, seq: false }))
    await expectDrawn(page, id, { selected });
  await dragPart(page, 'B', await graphPoint(page, { x: -50, y: 430 }));
  await eventually(async () => (await bench.part('C')())?.y).toBeGreaterThan(250);
  await bench.undoOnce();
  await page.keyboard.press('Escape');
  await expectDrawn(page, 'B', { selected: false });
});

test('the system clipboard carries branches between trees and tabs, with fresh ids', async ({
  page,
  context,
  server,
}) => {
  const bench = await Bench.open(page, server, nested({ seq: { decorators: [{ id: 'inv', type: 'Invert' }] } }));
  await clickPart(page, 'seq');
  await page.keyboard.press('ControlOrMeta+d');
  await bench.expectStep('Selector([Invert]Sequence(A B) [Invert]Sequence(A B) C)');
  await clickPart(page, 'inv');
  await page.keyboard.press('ControlOrMeta+c');
  await clickPart(page, 'C');
  await page.keyboard.press('ControlOrMeta+v');
  await bench.expectStep('Selector([Invert]Sequence(A B) [Invert]C)');
  await clickPart(page, 'seq');
  await page.keyboard.press('ControlOrMeta+x');
  await bench.expectStep('Selector(C)');

  const tab = await context.newPage();
  const other = await Bench.open(tab, server, tree([root, node('top', 'Parallel', 'root', 0, 92)], 'other'));
  await clickPart(tab, 'top');
  await tab.keyboard.press('ControlOrMeta+v');
  await other.expectShape('Parallel([Invert]Sequence(A B))');
  expect(JSON.stringify(await other.saved())).not.toMatch(/"id":"(seq|inv|A|B)"/);

  await tab.evaluate(() => navigator.clipboard.writeText('{"nodes": [{"id": "x", "decorators": 5}]}'));
  await tab.keyboard.press('ControlOrMeta+v');
  await expect(refusal(tab, 'The clipboard holds no nodes')).toBeVisible();
});

test('F2 renames in place, and leaves Enter to an input method while it composes', async ({ page, server }) => {
  const bench = await Bench.open(page, server, nested());
  await clickPart(page, 'seq');
  await page.keyboard.press('F2');
  const field = page.getByRole('textbox', { name: 'New name' });
  await expect(field).toBeFocused();
  const browser = await page.context().newCDPSession(page);
  await browser.send('Input.imeSetComposition', { text: 'xunluo', selectionStart: 6, selectionEnd: 6 });
  await browser.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
  await browser.send('Input.insertText', { text: '巡逻' });
  await expect(field).toHaveValue('巡逻');
  await page.keyboard.press('Enter');
  await eventually(bench.part('seq')).toMatchObject({ name: '巡逻' });
  await expectDrawn(page, 'seq', { label: '巡逻' });
  await expect(canvasOf(page)).toBeFocused();

  await clickPart(page, 'seq', { clickCount: 2 });
  await field.fill('never mind');
  await page.keyboard.press('Escape');
  await expect(field).toBeHidden();
  await bench.undoOnce();
});

test('a comment box is put around a selection, carries its nodes, and is resized', async ({ page, server }) => {
  const bench = await Bench.open(page, server, nested());
  await clickPart(page, 'C');
  await page.keyboard.press('c');
  await page
    .getByRole('textbox', { name: 'Comment', exact: true })
    .and(page.locator('.graph-rename'))
    .fill('Last resort');
  await page.keyboard.press('Enter');
  const box = await selectedPart(page, 'C');
  await expectDrawn(page, box, { label: 'Last resort' });
  await drag(page, await graphPoint(page, { x: 250, y: 160 }), await graphPoint(page, { x: 250, y: 260 }));
  await eventually(async () => (await bench.part('C')())?.y).toBeGreaterThan(295);
  const { x = 0, y = 0, width = 0, height = 0 } = (await drawn(page, box))?.rect ?? {};
  await drag(page, { x: x + width - 5, y: y + height - 5 }, { x: x + width - 5, y: y + height + 45 });
  await eventually(async () => (await bench.saved()).boxes?.[0]?.height).toBeGreaterThan(165);
});

test('a tree is built on the canvas by keyboard alone', async ({ page, server }) => {
  const bench = await Bench.open(page, server, tree([root]));
  await canvasOf(page).focus();
  const add = async (key: string, name: string) => {
    await page.keyboard.press(key);
    await expect(page.locator('.picker input')).toBeFocused();
    await page.keyboard.type(name);
    await expect(page.locator('.picker [aria-selected=true]')).toHaveAccessibleName(name);
    await page.keyboard.press('Enter');
  };
  await add('Space', 'Selector');
  await add('Space', 'Sequence');
  await add('Space', 'Wait');
  await add('Space', 'Finish');
  await page.keyboard.press('Alt+ArrowLeft');
  await page.keyboard.press('ArrowUp');
  await add('d', 'Invert');
  await page.keyboard.press('ArrowUp');
  await add('Space', 'Log');
  await bench.expectShape('Selector([Invert]Sequence(Finish Wait) Log)');
  await add('p', 'Sequence');
  await bench.expectShape('Selector([Invert]Sequence(Finish Wait Log))');
});
