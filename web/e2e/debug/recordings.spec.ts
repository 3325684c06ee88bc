import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expectDrawn } from '../canvas';
import { command, dropFiles, enter, expect, expectAccessible, open, panel, saved } from '../harness';
import { control, expectAt, expectState, menu, rightClick, runToShout, status, test } from './helpers';

test('a link and a reload return to the same agent and step', async ({ page, context }) => {
  await runToShout(page);
  await control(page, 'Step back').click();
  await expectAt(page, 70, /^Entered Fight/);
  await command(page, 'Copy a link to this step');
  await expect(page.getByText('Copied a link')).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  // The address follows the cursor after a delay, so it may still name the step before.
  await expect(page).toHaveURL(new RegExp(`agent=1&step=${new URL(link).searchParams.get('step')}\\b`));
  await page.reload();
  await expectAt(page, 70, /^Entered Fight/);

  const other = await context.newPage();
  await open(other, link);
  await expectAt(other, 70, /^Entered Fight/);
});

test('a recording is saved, reopened after a restart, exported, imported and deleted', async ({
  page,
  server,
  expectedErrors,
}) => {
  await runToShout(page);
  const recordings = await panel(page, 'Recordings');
  await expect(recordings).toContainText(/1\.2 s recorded, \d+ KiB of \d+ MiB/);
  await recordings.getByRole('button', { name: 'Save drill' }).click();
  await enter(page.getByRole('dialog').getByLabel('Name'), 'Alarm');
  await recordings.getByRole('button', { name: 'Rename Alarm' }).click();
  await enter(page.getByRole('dialog').getByLabel('Name'), 'Alarme <b>élevée');
  const opener = recordings.getByRole('button', { name: 'Alarme <b>élevée', exact: true });
  await expect(opener).toBeVisible();
  await expectAccessible(page);

  await server.restart();
  await expect(page.getByText('That run is no longer kept')).toBeVisible();
  await server.put({ kind: 'tree', name: 'sentry', nodes: [] });
  await opener.click();
  await expect(status(page)).toHaveText('Viewing a recording at frame 70');
  await expect(page.getByText('The tree as it was at this step')).toBeVisible();
  await expectState(page, 'walk', 'running');

  const download = page.waitForEvent('download');
  await recordings.getByRole('link', { name: /^Export/ }).click();
  expect((await download).suggestedFilename()).toBe('Alarme -b-élevée.esprec');
  const file = path.join(server.dir, 'from a tester.esprec');
  await (await download).saveAs(file);
  await recordings.getByRole('button', { name: /^Delete/ }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(opener).toBeHidden();

  const importFile = async (name: string) => {
    const chooser = page.waitForEvent('filechooser');
    await recordings.getByRole('button', { name: 'Import…' }).click();
    await (await chooser).setFiles(name);
  };
  expectedErrors.push(/400/);
  await writeFile(path.join(server.dir, 'notes.txt'), 'not a recording');
  await importFile(path.join(server.dir, 'notes.txt'));
  await expect(page.getByText(/notes.txt was not imported: .*recording/)).toBeVisible();
  await importFile(file);
  await expect(page.getByTitle('What to run')).toHaveText('from a tester');
  await control(page, 'Leave the run').click();
  await expect(status(page)).toBeHidden();

  // A recording carries its trees, so it opens in a project that lacks them.
  await (await panel(page, 'Assets')).getByText('sentry', { exact: true }).first().click({ button: 'right' });
  await menu(page, 'Rename');
  await enter(page.getByRole('dialog').getByRole('textbox'), 'watchman');
  await expect(page).toHaveURL(/trees\/watchman/);
  await saved(page);
  await dropFiles(page, file);
  await expect(status(page)).toHaveText('Viewing a recording at frame 70');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expectDrawn(page, 'walk', { mark: { state: 'running' } });
  await panel(page, 'Outline');
  await rightClick(page, 'look', 'Add breakpoint');
  await expectDrawn(page, 'look', { mark: { breakpoint: 'on' } });
});
