// `make bench-canvas`: a tree of 5,000 nodes beside one of 30. It prints figures and judges nothing.
import type { Page } from '@playwright/test';
import { PITCH } from '../../ui/graph';
import type { Node } from '../../ui/wire';
import { saved, test } from '../harness';
import { canvasOf, expectDrawn, partPoint, viewOf } from '.';
import { board, log, node, root, tree } from './samples';

const FRAMES = 90;
const LEVEL = 190;

/** Four children to a parent. Tidy, its leaves stand in one row; packed, its branches are stacked to fill the screen. */
function grow(count: number, packed: boolean): Node[] {
  const nodes = [root];
  let column = 0;
  const add = (i: number, parent: string, depth: number): Node => {
    const id = `n${i}`;
    const children = [1, 2, 3, 4].filter((k) => 4 * i + k < count - 1).map((k) => add(4 * i + k, id, depth + 1));
    const [first, last] = [children[0], children.at(-1)];
    const decorators = i % 3 === 2 ? [{ id: `d${i}`, type: 'Blackboard', params: { key: 'alarm' } }] : undefined;
    const place = packed
      ? { x: (column % 128) * PITCH, y: (3 * Math.floor(column / 128) + 1) * LEVEL }
      : { x: column * PITCH, y: depth * LEVEL };
    if (!first) column++;
    const made =
      first && last
        ? node(
            id,
            depth % 2 ? 'Selector' : 'Sequence',
            parent,
            Math.round((first.x + last.x) / 2),
            Math.min(first.y, last.y) - LEVEL,
            { decorators },
          )
        : log(id, parent, place.x, place.y, { decorators });
    nodes.push(made);
    return made;
  };
  const top = add(0, 'root', 1);
  return nodes.with(0, { ...root, x: top.x, y: top.y - 100 });
}

/** Presses at a point, sways the pointer once a frame, and gives the mean time from one frame to the next. */
async function frameTime(page: Page, at: { x: number; y: number }, button: 'left' | 'middle') {
  await page.mouse.move(at.x, at.y);
  await page.mouse.down({ button });
  const mean = await page.evaluate(
    async ({ x, y, frames }) => {
      const times: number[] = [];
      for (let i = 0; i < frames + 10; i++) {
        await new Promise(requestAnimationFrame);
        times.push(performance.now());
        dispatchEvent(
          new PointerEvent('pointermove', {
            pointerId: 1,
            clientX: x + 260 * Math.sin(i / 8),
            clientY: y + 20 * Math.sin(i / 5),
          }),
        );
      }
      return ((times.at(-1) ?? 0) - (times[9] ?? 0)) / frames;
    },
    { ...at, frames: FRAMES },
  );
  await page.keyboard.press('Escape');
  await page.mouse.move(at.x, at.y);
  await page.mouse.up({ button });
  return mean;
}

/** The time from a key press until the frame that shows its effect has been painted. */
async function keyTime(page: Page, key: string) {
  const timer = await page.evaluateHandle(() => ({
    done: new Promise<number>((resolve) => {
      const onKey = ({ key }: KeyboardEvent) => {
        if (/^(Alt|Control|Meta)$/.test(key)) return;
        removeEventListener('keydown', onKey, true);
        const start = performance.now();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
      };
      addEventListener('keydown', onKey, true);
    }),
  }));
  await page.keyboard.press(key);
  const time = await timer.evaluate(({ done }) => done);
  await saved(page);
  return time;
}

async function lookAt(page: Page, id: string, zoom: number | 'all') {
  await page.evaluate((part) => location.assign(`${location.pathname}#${part}`), id);
  await expectDrawn(page, id, { selected: true });
  await canvasOf(page).press(zoom === 'all' ? 'Home' : 'f');
  while (zoom !== 'all' && (await viewOf(page)).zoom > zoom * 1.01) await page.keyboard.press('Minus');
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

test('the canvas with 30 and 5,000 nodes', async ({ page, server }) => {
  const figures: Record<string, Record<string, number>> = {};
  let sent = 0;
  page.on('websocket', (socket) =>
    socket.on('framesent', ({ payload }) => {
      if (payload.includes('project.edit')) sent = payload.length;
    }),
  );
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (...args) {
      CanvasRenderingContext2D.prototype.fillText = fillText;
      setTimeout(() => performance.mark('painted'));
      fillText.apply(this, args);
    };
  });

  for (const [column, count, packed] of [
    ['30 nodes', 30, false],
    ['5,000 tidy', 5000, false],
    ['5,000 packed', 5000, true],
  ] as const) {
    const note = (row: string, value: number) => {
      figures[row] = { ...figures[row], [column]: Number(value.toFixed(1)) };
    };
    const nodes = grow(count, packed);
    await server.put(board, { ...tree(nodes) });
    const openings: number[] = [];
    for (let i = 0; i < 3; i++) {
      await page.goto('about:blank');
      await page.goto('/trees/sample');
      const mark = await page.waitForFunction(() => performance.getEntriesByName('painted')[0]?.startTime);
      openings.push((await mark.jsonValue()) ?? 0);
    }
    note('open, ms', median(openings));

    const leaves = nodes.filter(({ type }) => type === 'Log');
    const leaf = (leaves[Math.floor(leaves.length * 0.51)] as Node).id;
    for (const zoom of [1, 0.5, 0.36, 0.25, 0.18, 0.09, 'all'] as const) {
      await lookAt(page, leaf, zoom);
      note(`pan at zoom ${zoom}, ms a frame`, await frameTime(page, await partPoint(page, leaf), 'middle'));
      note(`drag at zoom ${zoom}, ms a frame`, await frameTime(page, await partPoint(page, leaf), 'left'));
    }
    await lookAt(page, 'n0', 1);
    note('drag the whole tree, ms a frame', await frameTime(page, await partPoint(page, 'n0'), 'left'));

    await lookAt(page, leaf, 1);
    const times = { edit: [] as number[], undo: [] as number[] };
    for (let i = 0; i < 9; i++) {
      times.edit.push(await keyTime(page, 'Alt+ArrowDown'));
      note('an edit, bytes sent', sent);
      times.undo.push(await keyTime(page, 'ControlOrMeta+z'));
    }
    note('an edit, ms', median(times.edit));
    note('an undo, ms', median(times.undo));
  }
  console.table(figures);
});
