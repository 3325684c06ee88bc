import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { command, dropFiles, expect, expectAccessible, open, saved, test } from './harness';

const xml = (action: string) => `<root BTCPP_format="4">
  <include path="parts/dock.xml"/>
  <BehaviorTree ID="Errand">
    <Sequence name="Run the errand">
      <Action ID="${action}" goal="{goal}"/>
      <SubTree ID="Dock" _autoremap="true"/>
    </Sequence>
  </BehaviorTree>
</root>`;
const errand = (action: string) => ({ name: 'errand.xml', content: xml(action) });
const dock = { name: 'dock.xml', content: '<root><BehaviorTree ID="Dock"><Plug/></BehaviorTree></root>' };

const row = (page: Page, text: string) => page.getByRole('treeitem').filter({ hasText: text });

async function dismissReport(page: Page, title: string) {
  const report = page.getByRole('dialog', { name: title });
  await report.getByRole('button', { name: 'Done' }).click();
  await expect(report).toBeHidden();
}

test('a file dropped on the library opens, and its report leads to the nodes', async ({ page }) => {
  await open(page, '/');
  await dropFiles(page, errand('Drive'));
  const report = page.getByRole('dialog', { name: 'Imported errand.xml' });
  await expect(report).toContainText('Brought in 1 tree, 1 blackboard and 1 set of node types.');
  await expect(report).toContainText('parts/dock.xml: the included file was not read');
  await expectAccessible(page);
  await report.getByRole('button', { name: 'line 5' }).click();
  await expect(page).toHaveURL(/trees\/Errand/);
  await expect(row(page, 'Drive')).toHaveAttribute('aria-selected', 'true');
  await saved(page);
  await page.reload();
  await expect(row(page, 'Run the errand')).toBeVisible();
});

test('a name that is taken is overwritten only on request', async ({ page }) => {
  await open(page, '/');
  await dropFiles(page, errand('Drive'), dock);
  await dismissReport(page, 'Imported 2 files');
  const question = page.getByRole('dialog', { name: 'These names are taken' });
  const answer = async (button: string) => {
    await dropFiles(page, errand('Fly'), dock);
    await expect(question).toContainText('tree Errand');
    await question.getByRole('button', { name: button }).click();
    await expect(question).toBeHidden();
  };

  await answer('Cancel');
  await answer('Keep both');
  await dismissReport(page, 'Imported 2 files');
  await expect(page).toHaveURL(/trees\/Errand_2/);
  await expect(row(page, 'Fly')).toBeVisible();
  await saved(page);
  await open(page, '/trees/Errand');
  await expect(row(page, 'Drive')).toBeVisible();

  await answer('Replace');
  await dismissReport(page, 'Imported 2 files');
  await expect(row(page, 'Fly')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(row(page, 'Drive')).toBeVisible();
});

test('a chosen file is exported as it came', async ({ page }) => {
  await open(page, '/');
  const chooser = page.waitForEvent('filechooser');
  await command(page, 'Import files…');
  await (await chooser).setFiles({ name: 'errand.xml', mimeType: 'text/xml', buffer: Buffer.from(xml('Drive')) });
  await dismissReport(page, 'Imported errand.xml');

  const download = page.waitForEvent('download');
  await command(page, 'Export as BehaviorTree.CPP XML');
  const file = await download;
  expect(file.suggestedFilename()).toBe('Errand.xml');
  expect(await readFile(await file.path(), 'utf8')).toContain(xml('Drive').replace('</root>', ''));
});

test('a tree of version 3 is exported in the spellings of version 4', async ({ page }) => {
  await open(page, '/');
  const content = '<root><BehaviorTree ID="Old"><SequenceStar><AlwaysSuccess/></SequenceStar></BehaviorTree></root>';
  await dropFiles(page, { name: 'old.xml', content });
  await dismissReport(page, 'Imported old.xml');

  const download = page.waitForEvent('download');
  await command(page, 'Export as XML in version 4’s spellings');
  expect(await readFile(await (await download).path(), 'utf8')).toContain('<SequenceWithMemory>');
});

test('our own files come in too, and what cannot go in or out says why', async ({ page }) => {
  await open(page, '/');
  await dropFiles(page, { name: 'broken.xml', content: '<root>\n<b>' });
  await expect(page.getByRole('dialog')).toContainText('broken.xml: the <b> of line 2 is never closed');
  await dismissReport(page, 'Nothing was imported');

  const nodes = [
    { id: 'root', type: 'Root' },
    { id: 'top', type: 'Sequence', parent: 'root', y: 100 },
    { id: 'say', type: 'Log', name: 'Say hello', parent: 'top', y: 200 },
  ];
  await dropFiles(page, { name: 'a.json', content: JSON.stringify({ format: 1, kind: 'tree', name: 'hello', nodes }) });
  await dismissReport(page, 'Imported a.json');
  await command(page, 'Export as BehaviorTree.CPP XML');
  const refusal = page.getByRole('dialog', { name: 'Nothing was exported' });
  await expect(refusal).toContainText('Log "Say hello" has no equivalent in BehaviorTree.CPP');
  await refusal.getByRole('button', { name: 'show' }).click();
  await expect(row(page, 'Say hello')).toHaveAttribute('aria-selected', 'true');
});
