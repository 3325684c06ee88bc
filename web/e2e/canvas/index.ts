// Finds and works the parts that the canvas draws.
import { expect, type Page } from '@playwright/test';
import type { DrawnPart, Probe } from '../../ui/canvas/probe';
import type { Point } from '../../ui/graph';
import { drag } from '../harness';

type Probed = HTMLCanvasElement & { probe: Probe };

/** `expect.poll`, but looking again sooner, since a gesture shows within a frame or two. */
export const eventually = <T>(read: () => Promise<T>, message?: string) =>
  expect.poll(read, { message, intervals: [15, 30, 60, 120] });

/** The canvas of the editor; on the History page, 0 is the earlier revision's and 1 the later's. */
export const canvasOf = (page: Page, nth = 0) => page.locator('.graph > canvas').nth(nth);

/** How a part is drawn just now, for `expect.poll`. */
export function drawn(page: Page, id: string, nth = 0): Promise<DrawnPart | undefined> {
  return canvasOf(page, nth).evaluate((canvas: Probed, part) => canvas.probe.part(part), id);
}

/** Waits until a part is drawn as described: `await expectDrawn(page, 'b', { index: 2, mark: { state: 'paused' } })`. */
export async function expectDrawn(page: Page, id: string, like: Record<string, unknown> = {}, nth = 0) {
  await eventually(async () => (await drawn(page, id, nth)) ?? null, `how ${id} is drawn`).toMatchObject(like);
}

export const viewOf = (page: Page) => canvasOf(page).evaluate((canvas: Probed) => canvas.probe.view());

/** Where in the window a point of the graph is. */
export const graphPoint = (page: Page, at: Point) =>
  canvasOf(page).evaluate((canvas: Probed, point) => canvas.probe.toClient(point), at);

/** Where in the window a part is, once it is drawn: its middle, one of its ports, its wire, or one of its chips. */
export async function partPoint(page: Page, id: string, spot: keyof DrawnPart['spots'] = 'centre'): Promise<Point> {
  await expectDrawn(page, id);
  return ((await drawn(page, id)) as DrawnPart).spots[spot];
}

export async function clickPart(page: Page, id: string, options?: { button?: 'right'; clickCount?: number }) {
  const { x, y } = await partPoint(page, id);
  await page.mouse.click(x, y, options);
}

/** Drags a part by its middle to a point of the window. */
export async function dragPart(page: Page, id: string, to: Point) {
  await drag(page, await partPoint(page, id), to);
}

/** Chooses from the search that is open. */
export async function choose(page: Page, label: string) {
  const search = page.locator('.picker');
  await search.getByRole('combobox').fill(label);
  await search.getByRole('option', { name: label, exact: true }).click();
  await expect(search).toBeHidden();
}

/** Drops a wire from a node on empty canvas, at a point of the graph, and chooses a type. Gives the new node's id. */
export async function addChild(page: Page, parent: string, label: string, at: Point): Promise<string> {
  await drag(page, await partPoint(page, parent, 'out'), await graphPoint(page, at));
  await choose(page, label);
  return selectedPart(page, parent);
}

/** The id of the one selected part, once it is another than `except`. */
export async function selectedPart(page: Page, except?: string): Promise<string> {
  const selected = () => canvasOf(page).evaluate((canvas: Probed) => canvas.probe.selected());
  await eventually(async () => (await selected()).filter((id) => id !== except)).toHaveLength(1);
  return (await selected())[0] as string;
}
