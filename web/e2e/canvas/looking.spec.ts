import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { centre, command, drag, expect, open, outlineRow, test } from '../harness';
import { canvasOf, clickPart, drawn, eventually, expectDrawn, graphPoint, partPoint, viewOf } from '.';
import { Bench, log, nested, node, root, tree } from './samples';

async function isInSight(page: Page, id: string) {
  const [{ x, y }, box] = [await partPoint(page, id), await canvasOf(page).boundingBox()];
  return !!box && x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
}

/** The colour of a point of the window, as the canvas has painted it. */
function colourAt(page: Page, at: { x: number; y: number }) {
  return canvasOf(page).evaluate((canvas: HTMLCanvasElement, { x, y }) => {
    const corner = canvas.getBoundingClientRect();
    const copy = new OffscreenCanvas(1, 1).getContext('2d');
    copy?.drawImage(
      canvas,
      -Math.round((x - corner.x) * devicePixelRatio),
      -Math.round((y - corner.y) * devicePixelRatio),
    );
    return `#${[...(copy?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [])].map((c) => c.toString(16).padStart(2, '0')).join('')}`;
  }, at);
}

test('the wheel zooms at the pointer; buttons, Space and a trackpad pan', async ({ page, server }) => {
  await Bench.open(page, server, nested());
  const [spot, { zoom }] = [await partPoint(page, 'C'), await viewOf(page)];
  await page.mouse.move(spot.x, spot.y);
  await page.mouse.wheel(0, 240);
  await eventually(async () => (await viewOf(page)).zoom).toBeLessThan(zoom * 0.9);
  const after = await partPoint(page, 'C');
  expect(Math.hypot(after.x - spot.x, after.y - spot.y)).toBeLessThan(1);

  const expectPan = async (gesture: () => Promise<void>) => {
    const before = await viewOf(page);
    await gesture();
    await eventually(() => viewOf(page)).toEqual({
      x: expect.closeTo(before.x + 30, 1),
      y: expect.closeTo(before.y + 20, 1),
      zoom: before.zoom,
    });
  };
  const pull = (button: 'left' | 'right' | 'middle') => async () => {
    await page.mouse.move(spot.x, spot.y);
    await page.mouse.down({ button });
    await page.mouse.move(spot.x + 30, spot.y + 20, { steps: 2 });
    await page.mouse.up({ button });
  };
  await expectPan(pull('right'));
  await expectPan(pull('middle'));
  await page.keyboard.down('Space');
  await expectPan(pull('left'));
  await page.keyboard.up('Space');
  await expectPan(() => page.mouse.wheel(-30, -20));
  await expect(page.locator('.popup, .toast')).toHaveCount(0);
  await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled();
});

test('Home, F, the minimap and the outline bring far parts into sight', async ({ page, server }) => {
  await Bench.open(page, server, nested({}, log('far', 'top', 6000, 200)));
  expect(await isInSight(page, 'far')).toBe(false);
  await canvasOf(page).press('Home');
  await eventually(() => isInSight(page, 'far')).toBe(true);
  await clickPart(page, 'far');
  const { x } = await partPoint(page, 'far');
  await page.keyboard.press('0');
  await eventually(() => viewOf(page)).toMatchObject({ zoom: 1 });
  expect((await partPoint(page, 'far')).x).toBeCloseTo(x);
  await page.keyboard.press('Home');
  await eventually(() => isInSight(page, 'root')).toBe(true);
  await page.keyboard.press('f');
  await eventually(() => viewOf(page)).toMatchObject({ zoom: 1 });
  expect([await isInSight(page, 'far'), await isInSight(page, 'root')]).toEqual([true, false]);

  const map = await centre(page.getByRole('img', { name: 'Minimap' }));
  await drag(page, map, { x: map.x - 60, y: map.y });
  await eventually(() => isInSight(page, 'C')).toBe(true);
  await outlineRow(page, 'far').click();
  await eventually(() => isInSight(page, 'far')).toBe(true);
});

test('a branch folds, stays folded after a reload, and unfolds when something in it is wanted', async ({
  page,
  server,
}) => {
  await Bench.open(page, server, nested());
  const expectFolded = () => eventually(() => drawn(page, 'A')).toBeUndefined();
  await clickPart(page, 'seq');
  await page.keyboard.press('h');
  await expectFolded();
  await expect(page).toHaveURL(/#seq$/);
  await open(page, '/trees/sample');
  await expectDrawn(page, 'C', { index: 4 });
  await expectFolded();
  const chip = await partPoint(page, 'seq', 'fold');
  await page.mouse.click(chip.x, chip.y);
  await clickPart(page, 'A');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('h');
  await expectFolded();
  await outlineRow(page, 'A').click();
  await expectDrawn(page, 'A', { selected: true });
});

test('a double-click goes down through trees and machines, and breadcrumbs lead back', async ({ page, server }) => {
  const inner = tree([root, node('deep', 'Sequence', 'root', 0, 92)], 'inner');
  const modes = {
    kind: 'machine' as const,
    name: 'modes',
    initial: 'busy',
    states: [{ id: 'busy', x: 0, y: 0, tree: 'inner' }],
  };
  await Bench.open(page, server, nested({ C: { type: 'RunMachine', params: { machine: 'modes' } } }), inner, modes);
  await clickPart(page, 'C', { clickCount: 2 });
  await clickPart(page, 'busy', { clickCount: 2 });
  await expectDrawn(page, 'deep');
  const crumbs = page.getByRole('navigation', { name: 'Breadcrumbs' });
  await expect(crumbs).toHaveText(/sample.*modes.*inner/);
  await crumbs.getByRole('link', { name: 'sample' }).click();
  await expectDrawn(page, 'C', { selected: true });
  await expect(crumbs).toHaveText('sample');
});

test('another page’s selection and edits show on the canvas', async ({ page, context, server }) => {
  await Bench.open(page, server, nested());
  const other = await context.newPage();
  await open(other, '/trees/sample');
  await clickPart(other, 'B');
  await expectDrawn(page, 'B', { peers: [expect.any(String)], selected: false });
  await other.keyboard.press('Alt+ArrowLeft');
  await expectDrawn(page, 'B', { index: 2 });
  await other.close();
  await expectDrawn(page, 'B', { peers: [] });
});

test.describe('on a high-density screen', () => {
  test.use({ deviceScaleFactor: 2, viewport: { width: 1280, height: 720 } });

  test('the canvas has every pixel, follows the theme, and exports a PNG', async ({ page, server }) => {
    await Bench.open(page, server, nested());
    await eventually(() =>
      canvasOf(page).evaluate((canvas: HTMLCanvasElement) => Math.round(canvas.width / canvas.clientWidth)),
    ).toBe(2);
    const expectTaskFill = async () => {
      const wanted = await page.evaluate(() =>
        getComputedStyle(document.documentElement).getPropertyValue('--task').trim(),
      );
      await eventually(async () => colourAt(page, await graphPoint(page, { x: 270, y: 232 }))).toBe(wanted);
    };
    await expectTaskFill();
    await page.getByRole('button', { name: 'Light theme' }).click();
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
    await expectTaskFill();

    const download = page.waitForEvent('download');
    await command(page, 'Export as PNG');
    expect((await download).suggestedFilename()).toBe('sample.png');
    const png = await readFile(await (await download).path());
    // The tree is 654 by 390, and gets a margin of 56 and twice the pixels.
    expect([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(['PNG', 1532, 1004]);
  });
});
