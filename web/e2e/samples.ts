// A small project that the workbench's tests share. Its names differ from the examples', which every server has.
import type { Page } from '@playwright/test';
import type { Node, Tree } from '../ui/wire';
import { expect, outlineRow, type Seed, type Server } from './harness';

export const senses: Seed = {
  kind: 'blackboard',
  name: 'senses',
  keys: [
    { name: 'foe', type: 'entity' },
    { name: 'stamina', type: 'float', default: 80 },
    { name: 'arrows', type: 'int', default: 3 },
    { name: 'temper', type: 'enum', values: ['calm', 'angry'] },
    { name: 'camp', type: 'vector', default: [1, 2, 0] },
    { name: 'horn', type: 'bool', shared: true },
  ],
};

export const sentry: Seed = {
  kind: 'tree',
  name: 'sentry',
  blackboard: 'senses',
  nodes: [
    { id: 'root', type: 'Root', x: 0, y: 0 },
    {
      id: 'top',
      type: 'Selector',
      parent: 'root',
      x: 0,
      y: 90,
      services: [{ id: 'hum', type: 'Log', params: { text: 'hum' } }],
    },
    {
      id: 'fight',
      type: 'Sequence',
      name: 'Fight',
      parent: 'top',
      x: -120,
      y: 240,
      decorators: [{ id: 'seen', type: 'Blackboard', params: { key: 'foe' } }],
    },
    { id: 'blow', type: 'Set', parent: 'fight', x: -230, y: 390, params: { key: 'horn', value: true } },
    {
      id: 'aim',
      type: 'Wait',
      parent: 'fight',
      x: -10,
      y: 390,
      params: { seconds: 1 },
      decorators: [{ id: 'fresh', type: 'Expression', params: { expr: 'stamina > 20' } }],
    },
    { id: 'rest', type: 'Wait', parent: 'top', x: 220, y: 240, params: { seconds: 2 } },
  ],
};

/** The saved form of one of a tree's nodes, for `expect.poll`. */
export async function savedNode(server: Server, id: string, tree = 'sentry'): Promise<Node | undefined> {
  return (await server.get<Tree>('tree', tree))?.nodes.find((node) => node.id === id);
}

export const inspector = (page: Page) => page.getByRole('tabpanel', { name: 'Inspector' });

/** The inspector's control of this name. */
export const control = (page: Page, label: string) => inspector(page).getByLabel(label, { exact: true });

/** Selects a part in the outline, and waits for the inspector to follow. */
export async function select(page: Page, id: string) {
  await outlineRow(page, id).click();
  await expect(inspector(page).locator(`[data-shows="${id}"]`)).toBeVisible();
}

/** Answers a dialog that asks for a name, and perhaps a type. */
export async function nameIt(page: Page, name: string, type?: string) {
  const dialog = page.locator('dialog');
  await dialog.getByLabel('Name').fill(name);
  if (type) await dialog.getByLabel('Type').selectOption({ label: type });
  await dialog.getByLabel('Name').press('Enter');
  await expect(dialog).toBeHidden();
}

export async function chooseFromMenu(page: Page, label: string) {
  await page.getByRole('menu').getByText(label, { exact: true }).click();
}
