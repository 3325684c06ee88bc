import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Locator, type Page } from '@playwright/test';

/** Opens an address such as `/trees/guard`, and waits until the project and its node types have arrived. */
export async function open(page: Page, url: string) {
  await page.goto(url);
  await expect(page.locator('.workbench[data-ready=true]')).toBeVisible();
}

/** Waits until the server has acknowledged every edit. Wait for the edit's visible effect first. */
export async function saved(page: Page) {
  await expect(page.getByText('All changes saved')).toBeVisible();
}

/** A part's row in the outline. */
export const outlineRow = (page: Page, id: string) => page.locator(`[role=treeitem][data-id="${id}"]`);

/** Brings a panel to the front, and gives its body. */
export async function panel(page: Page, title: string): Promise<Locator> {
  const body = page.getByRole('tabpanel', { name: title, exact: true });
  await page.locator(`[role=tab][data-title="${title}"]`).click();
  await expect(body).toBeVisible();
  return body;
}

/** Runs a command, or opens anything else, through Ctrl+K. */
export async function command(page: Page, title: string) {
  await page.getByRole('button', { name: 'Search nodes, keys, commands' }).click();
  await page.getByRole('combobox', { name: 'Search nodes, keys, assets and commands' }).fill(title);
  await page.getByRole('option', { name: title, exact: true }).first().click();
}

/** Types into a field and finishes the edit. */
export async function enter(field: Locator, text: string) {
  await field.fill(text);
  await field.press('Enter');
}

/** Drags with real pointer events, through points of the window. */
export async function drag(page: Page, from: { x: number; y: number }, ...through: { x: number; y: number }[]) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  for (const { x, y } of through) await page.mouse.move(x, y, { steps: 4 });
  await page.mouse.up();
}

/** The middle of an element, once it has stopped moving. */
export async function centre(element: Locator) {
  await element.scrollIntoViewIfNeeded();
  const box = await element.boundingBox();
  if (!box) throw new Error(`${element} is not on the screen.`);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Drops files on the page: paths, or names with their contents. */
export async function dropFiles(page: Page, ...files: (string | { name: string; content: string })[]) {
  const contents = await Promise.all(
    files.map(async (file) =>
      typeof file === 'string'
        ? { name: path.basename(file), bytes: [...(await readFile(file))] }
        : { name: file.name, bytes: [...Buffer.from(file.content)] },
    ),
  );
  const dataTransfer = await page.evaluateHandle((dropped) => {
    const transfer = new DataTransfer();
    for (const { name, bytes } of dropped) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, contents);
  for (const type of ['dragenter', 'dragover', 'drop']) await page.dispatchEvent('body', type, { dataTransfer });
}

/** Fails if axe finds a serious or critical fault in what the page now shows. */
export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  const faults = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  expect(faults).toEqual([]);
}
