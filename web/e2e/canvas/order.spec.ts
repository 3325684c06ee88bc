import { overlaps, type Rect } from '../../ui/graph';
import type { Tree } from '../../ui/wire';
import { command, drag, expect, open, test } from '../harness';
import { canvasOf, clickPart, dragPart, drawn, eventually, expectDrawn, graphPoint, partPoint, viewOf } from '.';
import { Bench, log, nested, node, refusal, root, tree } from './samples';

const row = (type: string, ...xs: number[]) =>
  tree([root, node('top', type, 'root', 0, 92), ...xs.map((x, i) => log('ABCD'[i] as string, 'top', x, 220 + 50 * i))]);

test('a drag shows the new indices and marks the siblings that swap, and Escape takes it back', async ({
  page,
  server,
}) => {
  const bench = await Bench.open(page, server, row('Sequence', -200, 0, 200));
  const dragPast = async () => {
    const [from, to] = [await partPoint(page, 'B'), await graphPoint(page, { x: -280, y: 290 })];
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 4 });
    await expectDrawn(page, 'B', { index: 1, swapped: true });
    await expectDrawn(page, 'A', { index: 2, swapped: true });
    await expectDrawn(page, 'C', { index: 3, swapped: false });
  };
  await dragPast();
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await expectDrawn(page, 'B', { index: 2, swapped: false });
  await dragPast();
  await page.mouse.up();
  await bench.expectStep('Sequence(B A C)');

  await dragPart(page, 'B', await graphPoint(page, { x: -185, y: 290 }));
  for (const id of ['A', 'B']) await expectDrawn(page, id, { notes: ['order unclear: move apart'] });
  await expectDrawn(page, 'C', { notes: [] });
});

test('a parent drags its subtree along, and with Alt goes alone', async ({ page, server }) => {
  const bench = await Bench.open(page, server, nested());
  await dragPart(page, 'seq', await graphPoint(page, { x: 300, y: 300 }));
  await bench.expectShape('Selector(C Sequence(A B))');
  await eventually(async () => (await bench.part('A')())?.x).toBeGreaterThan(150);
  await bench.undoOnce();
  await dragPart(page, 'seq', await graphPoint(page, { x: 220, y: 220 }));
  await eventually(async () => (await bench.part('C')())?.x, 'C makes way').toBeLessThan(20);
  await bench.undoOnce();
  await page.keyboard.down('Alt');
  await dragPart(page, 'seq', await graphPoint(page, { x: 300, y: 300 }));
  await page.keyboard.up('Alt');
  await bench.expectShape('Selector(C Sequence(A B))');
  await eventually(bench.part('A')).toMatchObject({ x: -270, y: 350 });
});

test('tidy, align and distribute keep the order, or say why they cannot', async ({ page, server }) => {
  const bench = await Bench.open(page, server, row('Sequence', -250, -200, -120, 260));
  await clickPart(page, 'top');
  await page.keyboard.press('l');
  await eventually(async () => new Set((await bench.saved()).nodes.map(({ y }) => y)).size).toBe(3);
  await bench.expectStep('Sequence(A B C D)');

  await page.keyboard.press('Home');
  const select = async (...ids: string[]) => {
    await page.keyboard.press('Escape');
    await page.keyboard.down('Shift');
    for (const id of ids) await clickPart(page, id);
    await page.keyboard.up('Shift');
  };
  await select('A', 'B', 'C', 'D');
  await page.keyboard.press('q');
  await eventually(bench.part('D')).toMatchObject({ y: 220 });
  await bench.expectStep('Sequence(A B C D)');
  await command(page, 'Distribute evenly');
  await eventually(bench.part('B')).toMatchObject({ x: -80 });
  await bench.expectStep('Sequence(A B C D)');
  await select('A', 'D');
  await page.keyboard.press('Shift+Q');
  await expect(refusal(page, 'That would change the order')).toBeVisible();
});

test('what never runs is dimmed and says why, and a SimpleParallel shows its sides', async ({ page, server }) => {
  await Bench.open(
    page,
    server,
    nested({ top: { decorators: [{ id: 'idle', type: 'Invert' }] }, seq: { type: 'SimpleParallel' } }),
  );
  await expectDrawn(page, 'idle', { dim: true });
  const { x, y } = await partPoint(page, 'idle');
  await page.mouse.move(x, y);
  await expect(page.getByRole('tooltip')).toContainText('only act when this tree is run as a subtree');
  await expectDrawn(page, 'A', { side: 'main task' });
  await expectDrawn(page, 'B', { side: 'background' });
  await drag(page, await partPoint(page, 'seq', 'out'), await partPoint(page, 'C'));
  await expect(refusal(page, 'has two children')).toBeVisible();
});

test('selecting an observer tints what it can abort, and problems show on their nodes', async ({ page, server }) => {
  const watch = (id: string, aborts: 'both' | 'self', key: string) => ({
    decorators: [{ id, type: 'Blackboard', aborts, params: { key } }],
  });
  await Bench.open(page, server, nested({ seq: watch('wide', 'both', 'alarm'), A: watch('narrow', 'self', 'alarn') }));
  await clickPart(page, 'wide');
  for (const [id, tint] of Object.entries({ seq: 'self', B: 'self', C: 'lowerPriority', top: undefined }))
    await expectDrawn(page, id, { tint });
  await clickPart(page, 'narrow');
  for (const [id, tint] of Object.entries({ A: 'self', B: undefined, C: undefined }))
    await expectDrawn(page, id, { tint });
  await expectDrawn(page, 'narrow', { problems: 1 });
  const { x, y } = await partPoint(page, 'narrow');
  await page.mouse.move(x + 2, y);
  await expect(page.getByRole('tooltip')).toContainText('alarn');
});

test('a tree that only fits from far away keeps its numbers and names, which can be clicked', async ({
  page,
  server,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await open(page, '/trees/guard');
  await canvasOf(page).press('Home');
  await expectDrawn(page, 'fight', { plate: { text: '11 Fight' } });
  expect((await viewOf(page)).zoom).toBeLessThan(0.2);
  const nodes = (await server.get<Tree>('tree', 'guard'))?.nodes.filter(({ type }) => type !== 'Root') ?? [];
  const plates: Rect[] = [];
  for (const { id } of nodes) {
    const { index, plate } = (await drawn(page, id)) ?? {};
    expect(plate?.text.split(' ')[0]).toBe(String(index));
    expect(
      plates.filter((other) => plate && overlaps(other, plate.rect)),
      `what covers ${id}`,
    ).toEqual([]);
    if (plate) plates.push(plate.rect);
  }
  const { rect, plate } = (await drawn(page, 'investigate')) ?? {};
  const { x = 0, y = 0 } = plate?.rect ?? {};
  expect(x + 8).toBeLessThan(rect?.x ?? 0);
  await page.mouse.click(x + 3, y + 6);
  await expectDrawn(page, 'investigate', { selected: true });

  await page.keyboard.press('c');
  await page.locator('.graph').getByRole('textbox').fill('Noises');
  const written = await page.evaluateHandle(() => {
    const scales: Record<string, number> = {};
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (...args) {
      scales[args[0]] = this.getTransform().a;
      fillText.apply(this, args);
    };
    return scales;
  });
  await page.keyboard.press('Enter');
  await eventually(() => written.evaluate((scales) => scales.Noises ?? 0), 'the scale of a box’s title').toBeCloseTo(1);
  await clickPart(page, 'flee');
  await page.keyboard.press('h');
  await expectDrawn(page, 'flee', { plate: { text: '5 Flee +4' } });
});
