// Finds places of a world on the screen.
import type { Locator, Page } from '@playwright/test';
import { expect } from './harness';

interface View {
  x: number;
  y: number;
  scale: number;
  width: number;
  height: number;
}

export const worldCanvas = (page: Page) => page.locator('.world-canvas');

/** Where the world's origin is drawn in the canvas, and the pixels to a metre. */
export async function viewOf(page: Page): Promise<View> {
  return JSON.parse((await worldCanvas(page).getAttribute('data-view')) ?? '{}');
}

/** The pixel of a place, once the canvas has been drawn at its present size. */
export async function pixelOf(page: Page, x: number, y: number) {
  let pixel = { x: 0, y: 0 };
  await expect(async () => {
    const box = await worldCanvas(page).boundingBox();
    const view = await viewOf(page);
    expect(Math.hypot(view.width - (box?.width ?? 0), view.height - (box?.height ?? 0))).toBeLessThan(1.5);
    pixel = { x: (box?.x ?? 0) + view.x + x * view.scale, y: (box?.y ?? 0) + view.y + y * view.scale };
  }).toPass({ intervals: [20, 100] });
  return pixel;
}

export async function clickAt(page: Page, x: number, y: number) {
  const pixel = await pixelOf(page, x, y);
  await page.mouse.click(pixel.x, pixel.y);
}

export async function enlarge(page: Page) {
  await page.getByRole('button', { name: 'Enlarge the world' }).click();
  await expect(page.locator('.world.enlarged')).toBeVisible();
}

/** What the World panel tells screen readers is in view, such as "Guard 2 at 12.0, 4.5". */
export const inView = (page: Page, text: string | RegExp): Locator =>
  page.getByRole('list', { name: 'In view' }).getByRole('listitem').filter({ hasText: text });
