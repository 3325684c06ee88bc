import type { Tree } from '../ui/wire';
import { graphPoint, selectedPart } from './canvas';
import { centre, command, drag, expect, expectAccessible, open, outlineRow, panel, saved, test } from './harness';
import { chooseFromMenu, control, inspector, nameIt, savedNode, select, senses, sentry } from './samples';

test.beforeEach(({ server }) => server.put(senses, sentry));

test('tabs and addresses follow what is open and selected', async ({ page }) => {
  await open(page, '/trees/sentry#aim');
  await expect(outlineRow(page, 'aim')).toHaveAttribute('aria-selected', 'true');
  await expect(page).toHaveTitle('sentry · Espalier');
  await select(page, 'rest');
  await expect(page).toHaveURL(/\/trees\/sentry#rest$/);

  await (await panel(page, 'Assets')).getByRole('link', { name: 'senses' }).click();
  await expect(page).toHaveURL(/\/blackboards\/senses$/);
  await page.goBack();
  await expect(control(page, 'Seconds')).toHaveValue('2');

  await page.reload();
  const tabs = page.getByRole('navigation', { name: 'Open assets' });
  await expect(tabs.getByRole('link')).toHaveText(['sentry', 'senses']);
  await page.keyboard.press('Alt+Shift+BracketRight');
  await expect(tabs.getByRole('link')).toHaveText(['senses', 'sentry']);
  const first = await centre(tabs.getByRole('link', { name: 'senses' }));
  await drag(page, await centre(tabs.getByRole('link', { name: 'sentry' })), { x: first.x - 20, y: first.y });
  await expect(tabs.getByRole('link')).toHaveText(['sentry', 'senses']);
  await tabs.getByRole('button', { name: 'Close sentry' }).click();
  await expect(page.getByRole('heading', { name: 'senses' })).toBeVisible();
  await expect(tabs.getByRole('link')).toHaveText(['senses']);

  const allTabs = tabs.getByRole('button', { name: 'All open tabs' });
  await expect(allTabs).toBeHidden();
  for (const name of ['boss-charge', 'boss-fight', 'boss-heal', 'boss-sleep']) {
    await (await panel(page, 'Assets')).getByRole('link', { name }).click();
  }
  await allTabs.click();
  await chooseFromMenu(page, 'senses');
  await expect(tabs.getByRole('link', { name: 'senses' })).toBeInViewport({ ratio: 0.9 });

  await open(page, '/settings/racer');
  await expect(page.locator('[data-panel=assets] [aria-current=true]')).toBeInViewport();

  await open(page, '/trees/nowhere');
  await expect(page.getByText('There is no tree named “nowhere”.')).toBeVisible();
});

test('the outline lists parts in priority order, and is worked by keyboard', async ({ page }) => {
  await open(page, '/trees/sentry');
  for (const [index, id] of ['top', 'hum', 'seen', 'fight', 'blow', 'fresh', 'aim', 'rest'].entries()) {
    await expect(outlineRow(page, id)).toHaveAttribute('data-index', String(index));
  }
  await expect(outlineRow(page, 'root')).not.toHaveAttribute('data-index');

  await select(page, 'fight');
  await page.keyboard.press('ArrowLeft');
  await expect(outlineRow(page, 'blow')).toBeHidden();
  await page.keyboard.press('ArrowDown');
  await expect(outlineRow(page, 'rest')).toHaveAttribute('aria-selected', 'true');
  await page.keyboard.press('Shift+ArrowUp');
  await expect(inspector(page).getByRole('heading', { name: '2 selected' })).toBeVisible();

  await select(page, 'rest');
  await page.setViewportSize({ width: 1280, height: 360 });
  await expect(outlineRow(page, 'rest')).toBeInViewport();
});

test('the outline of a large tree draws only the rows in view', async ({ page, server }) => {
  const leaves = Array.from({ length: 2000 }, (_, i) => ({
    id: `n${i}`,
    type: 'Wait',
    parent: 'top',
    x: i * 200,
    y: 240,
  }));
  const top = { id: 'top', type: 'Sequence', parent: 'root', x: 0, y: 90 };
  await server.put({ kind: 'tree', name: 'wide', nodes: [{ id: 'root', type: 'Root', x: 0, y: 0 }, top, ...leaves] });
  await open(page, '/trees/wide#n1500');
  await expect(outlineRow(page, 'n1500')).toBeInViewport();
  await expect(outlineRow(page, 'n1500')).toHaveAttribute('data-index', '1501');
  await expect(outlineRow(page, 'n1400')).toHaveCount(0);
});

test('a tree is built by keyboard alone', async ({ page, server }) => {
  const { keyboard } = page;
  const choose = async (key: string, query: string) => {
    await keyboard.press(key);
    await expect(page.locator('.picker').getByRole('combobox')).toBeFocused();
    await keyboard.type(query);
    await expect(page.locator('.picker').getByRole('option', { selected: true })).toHaveAccessibleName(query);
    if (query === 'Sequence') await expect(page.locator('.picker')).toContainText('until one fails.');
    await keyboard.press('Enter');
    await expect(page.locator('.picker')).toBeHidden();
  };
  const tree = page.getByRole('tree');
  const selected = tree.getByRole('treeitem', { selected: true });
  const goToOutline = async () => {
    await keyboard.press('Alt+o');
    await expect(tree).toBeFocused();
  };
  const addLog = async (text: string) => {
    await choose('Space', 'Log');
    await expect(control(page, 'Text')).toHaveValue('');
    await keyboard.press('Alt+i');
    await expect(control(page, 'Text')).toBeFocused();
    await keyboard.type(`${text}\n`);
    await expect(selected).toContainText(text);
    await goToOutline();
  };

  await open(page, '/trees/sentry');
  await choose('Control+k', 'New tree');
  await expect(page.locator('dialog').getByLabel('Name')).toBeFocused();
  await keyboard.type('typed\n');
  await expect(tree.getByRole('treeitem')).toHaveCount(1);
  await goToOutline();
  await keyboard.press('ArrowDown');
  await choose('Space', 'Sequence');
  await addLog('second');
  await keyboard.press('ArrowLeft');
  await expect(selected).toContainText('Sequence');
  await addLog('first');
  await keyboard.press('Alt+ArrowLeft');
  await expect(selected).toHaveAttribute('data-index', '1');
  await choose('d', 'Cooldown');

  await expect(tree.getByRole('treeitem')).toHaveText([/Root/, /Sequence/, /Cooldown/, /first/, /second/]);
  await expect
    .poll(async () => (await server.get<Tree>('tree', 'typed'))?.nodes.flatMap((n) => n.decorators ?? []))
    .toHaveLength(1);
});

test('the palette finds a type, which is dragged onto the canvas or clicked', async ({ page, server }) => {
  await open(page, '/trees/sentry#fight');
  const palette = await panel(page, 'Nodes');
  await palette.getByRole('searchbox').fill('finsh');
  const finish = palette.getByRole('group', { name: 'Matches' }).getByRole('button', { name: 'Finish' });
  await finish.click();
  const clicked = await selectedPart(page, 'fight');
  await expect.poll(() => savedNode(server, clicked)).toMatchObject({ type: 'Finish', parent: 'fight' });

  await drag(page, await centre(finish), await graphPoint(page, { x: 260, y: 20 }));
  const dragged = await selectedPart(page, clicked);
  await expect.poll(() => savedNode(server, dragged)).toMatchObject({ type: 'Finish' });
});

test('Ctrl+K finds nodes, keys, assets and commands, and ? lists the keys', async ({ page }) => {
  await open(page, '/blackboards/senses');
  await command(page, 'stamina > 20');
  await expect(outlineRow(page, 'fresh')).toHaveAttribute('aria-selected', 'true');
  await command(page, 'temper');
  await expect(control(page, 'Option 2')).toHaveValue('angry');
  await command(page, 'sentry');
  await expect(page).toHaveURL(/trees\/sentry/);
  await command(page, 'Light theme');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('UndoCtrl+Z');
});

test('docks are resized and folded, and the layout and theme are remembered', async ({ page }) => {
  await open(page, '/trees/sentry');
  const side = page.getByRole('complementary', { name: 'Left panels' });
  const edge = await centre(page.getByRole('separator', { name: 'Width of the left panels' }));
  await drag(page, edge, { x: edge.x + 64, y: edge.y });
  await expect(side).toHaveCSS('width', '300px');
  const problems = page.getByRole('tabpanel', { name: 'Problems' });
  await expect(problems).toBeHidden();
  await page.keyboard.press('Control+j');
  await expect(problems).toBeVisible();
  await page.keyboard.press('Control+Backslash');
  await expect(side).toBeHidden();
  await page.getByRole('button', { name: 'Hide or show all panels' }).click();
  await page.getByRole('button', { name: 'Light theme' }).click();
  await expect(side).toHaveCSS('background-color', 'rgb(255, 255, 255)');

  await open(page, '/trees/sentry');
  await expect(side).toHaveCSS('width', '300px');
  await expect(side).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  await expect(problems).toBeVisible();
  await page.keyboard.press('Control+j');
  await expect(problems).toBeHidden();
});

test('an input method’s Enter belongs to the input method', async ({ page, server }) => {
  await open(page, '/trees/sentry#rest');
  const name = control(page, 'Name');
  await name.click();
  const browser = await page.context().newCDPSession(page);
  await browser.send('Input.imeSetComposition', { text: 'xiuxi', selectionStart: 5, selectionEnd: 5 });
  await browser.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
  await browser.send('Input.insertText', { text: '休息' });
  await expect(name).toHaveValue('休息');
  await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled();
  await name.press('Enter');
  await expect(outlineRow(page, 'rest')).toContainText('休息');
  await expect.poll(() => savedNode(server, 'rest')).toMatchObject({ name: '休息' });

  await command(page, 'Rename the open asset');
  await nameIt(page, '哨兵');
  await expect(page).toHaveTitle('哨兵 · Espalier');
  await saved(page);
  await page.reload();
  await expect(outlineRow(page, 'rest')).toContainText('休息');
});

test('assets are made, renamed everywhere, and deleted after their uses are shown', async ({ page, server }) => {
  await open(page, '/trees/sentry');
  const assets = await panel(page, 'Assets');
  await assets.getByRole('button', { name: 'New asset' }).click();
  await chooseFromMenu(page, 'New tree');
  await page.locator('dialog').getByLabel('Name').fill('SENTRY');
  await expect(page.locator('dialog')).toContainText('There is a tree named sentry already.');
  await nameIt(page, 'scout');
  await expect(page).toHaveURL(/trees\/scout$/);

  await assets.getByRole('link', { name: 'senses' }).click({ button: 'right' });
  await chooseFromMenu(page, 'Rename');
  await nameIt(page, 'mind');
  await expect.poll(() => server.get('tree', 'sentry')).toMatchObject({ blackboard: 'mind' });

  await assets.getByRole('link', { name: 'mind', exact: true }).click({ button: 'right' });
  await chooseFromMenu(page, 'Delete');
  await expect(page.locator('dialog').getByRole('listitem')).toHaveText(['sentry']);
  await page.getByRole('button', { name: 'Delete anyway' }).click();
  await expect.poll(() => server.get('blackboard', 'mind')).toBeUndefined();

  await page.getByRole('button', { name: 'Undo' }).click();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => server.get('tree', 'sentry')).toMatchObject({ blackboard: 'senses' });
  await expect.poll(() => server.get('blackboard', 'senses')).toMatchObject({ keys: senses.keys });
});

test('a problem leads to its part, and its fix is one click', async ({ page, server }) => {
  await server.put({
    ...senses,
    keys: (senses.keys as { name: string }[]).map((key) => (key.name === 'foe' ? { ...key, name: 'foes' } : key)),
  });
  await open(page, '/blackboards/senses');
  const problem = (await panel(page, 'Problems')).locator('[data-code="unknown-key"]');
  await problem.getByRole('button', { name: /sentry/ }).click();
  await expect(outlineRow(page, 'seen')).toHaveAttribute('aria-selected', 'true');
  await expect(inspector(page).getByRole('alert').filter({ hasText: 'foes' })).toBeVisible();
  await expect(page.getByRole('button', { name: '1 error in sentry' })).toBeVisible();
  await expect(problem.locator('.problem-place')).toHaveText('foe is set (2)');

  await problem.locator('.fix').click();
  await expect(problem).toBeHidden();
  await expect(page.getByRole('button', { name: '1 error in sentry' })).toBeHidden();
});

test('the workbench fits 1280×720, and axe finds nothing serious in either theme', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await open(page, '/trees/sentry#seen');
  await expect(control(page, 'Aborts')).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole('button', { name: 'Keyboard shortcuts' })).toBeInViewport({ ratio: 1 });
  await expect(page.getByText('All changes saved')).toBeInViewport();
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Light theme' }).click();
  await page.keyboard.press('Control+k');
  await expect(page.locator('.picker')).toBeVisible();
  await expectAccessible(page);
});
