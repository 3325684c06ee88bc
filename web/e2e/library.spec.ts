import type { Page } from '@playwright/test';
import { enter, expect, expectAccessible, open, saved, test } from './harness';

const card = (page: Page, name: string) => page.locator(`.library-card[data-kind=tree][data-name="${name}"]`);
const nameField = (page: Page) => page.getByRole('dialog').getByRole('textbox', { name: 'Name' });

async function act(page: Page, name: string, action: string) {
  await card(page, name).getByRole('button').click();
  await page.getByRole('menuitem', { name: action }).click();
}

test('a first start suggests one thing, and the library shows and finds the examples', async ({ page }) => {
  await open(page, '/');
  await expect(card(page, 'guard').locator('.thumbnail-task')).toBeVisible();
  await expectAccessible(page);

  const search = page.getByRole('searchbox', { name: 'Search the library' });
  await search.fill('DOOR tree');
  await expect(card(page, 'door')).toBeVisible();
  await expect(card(page, 'guard')).toBeHidden();
  await search.fill('<b>nothing');
  await expect(page.getByText('No asset has “<b>nothing”')).toBeVisible();

  await page.getByRole('button', { name: 'Open the guard' }).click();
  await expect(page).toHaveURL(/\/trees\/guard$/);
  await open(page, '/');
  await expect(card(page, 'guard')).toBeVisible();
  await expect(page.getByText('Try this first')).toBeHidden();
});

test('a tree is made, duplicated, renamed and deleted from the library', async ({ page, server }) => {
  await open(page, '/');
  await page.getByRole('button', { name: 'New', exact: true }).click();
  await page.getByRole('menuitem', { name: 'New tree' }).click();
  await enter(nameField(page), '巡逻');
  await expect(page).toHaveTitle(/^巡逻/);

  await page.getByRole('link', { name: 'Espalier' }).click();
  await act(page, '巡逻', 'Duplicate');
  await enter(nameField(page), 'copy');
  await expect(page).toHaveURL(/\/trees\/copy$/);

  await page.getByRole('link', { name: 'Espalier' }).click();
  await act(page, 'copy', 'Rename');
  await enter(nameField(page), 'sentry');
  await expect(card(page, 'sentry')).toBeVisible();
  await act(page, '巡逻', 'Delete');
  await expect(card(page, '巡逻')).toBeHidden();
  await saved(page);
  const exists = () => Promise.all(['巡逻', 'copy', 'sentry'].map(async (name) => !!(await server.get('tree', name))));
  await expect.poll(exists).toEqual([false, false, true]);

  await page.getByRole('button', { name: 'Undo', exact: true }).click();
  await expect.poll(exists).toEqual([true, false, true]);
});
