import { existsSync } from 'node:fs';
import path from 'node:path';
import { addChild, clickPart, dragPart, expectDrawn, graphPoint } from '../canvas';
import { dropFiles, enter, expect, open, outlineRow, panel, repoRoot, saved, test } from '../harness';
import { control, expectAt, expectState, menu, run, status, step, value } from './helpers';

test('from an empty tree to a breakpoint, a step back and a restart', async ({ page, server }) => {
  await server.put(
    { kind: 'blackboard', name: 'letters', keys: [{ name: 'last', type: 'string', default: 'none' }] },
    { kind: 'tree', name: 'letters', blackboard: 'letters', nodes: [{ id: 'root', type: 'Root', x: 0, y: 0 }] },
  );
  await open(page, '/trees/letters');
  const sequence = await addChild(page, 'root', 'Sequence', { x: 0, y: 90 });
  const ids: string[] = [];
  for (const [i, letter] of [...'ABCD'].entries()) {
    ids.push(await addChild(page, sequence, 'Set', { x: -312 + i * 208, y: 220 }));
    const inspector = await panel(page, 'Inspector');
    await inspector.getByRole('combobox', { name: 'Key' }).selectOption('last');
    await enter(inspector.getByRole('textbox', { name: 'Value' }), letter);
    await expect(outlineRow(page, ids[i] as string)).toContainText(letter);
  }
  const [a, b, c, d] = ids as [string, string, string, string];

  await dragPart(page, b, await graphPoint(page, { x: -400, y: 240 }));
  for (const [index, id] of [b, a, c, d].entries()) await expectDrawn(page, id, { index: index + 1 });

  await clickPart(page, c, { button: 'right' });
  await menu(page, 'Add breakpoint');
  await run(page);
  await expectAt(page, 0, /^Breakpoint: Entered .*C/);
  await expectDrawn(page, c, { mark: { state: 'paused', caption: 'paused before start', breakpoint: 'on' } });
  await expect(value(page, 'last')).toHaveText('A');

  // A ended, A wrote, A was entered.
  for (const sentence of [/A.* succeeded/, /last = "A"/, /Entered .*A/]) {
    await control(page, 'Step back').click();
    await expect(step(page)).toHaveText(sentence);
  }
  await expect(value(page, 'last')).toHaveText('B');
  await expect(value(page, 'last', 'now')).toHaveText('A');
  await expectState(page, b, 'succeeded');
  await expectState(page, c, 'unreached');

  await control(page, 'Continue').click();
  await expectAt(page, 0, /^Breakpoint: Entered .*C/);
  await control(page, 'Continue').click();
  await expectAt(page, 1, /^Breakpoint: Entered .*C/);
  const steps = await panel(page, 'Steps');
  await steps.getByRole('combobox', { name: 'Show' }).selectOption('Key changes');
  await expect(steps.locator('.step-text')).toHaveText([...'BACDBA'].map((letter) => `last = "${letter}"`));

  await saved(page);
  await server.restart();
  await expect(status(page)).toBeHidden();
  await open(page, '/trees/letters');
  for (const [index, id] of [b, a, c, d].entries()) await expectDrawn(page, id, { index: index + 1 });
  await expect(outlineRow(page, c)).toHaveAttribute('data-breakpoint', 'on');
  await control(page, 'Run').click();
  await expectAt(page, 0, /^Breakpoint: Entered .*C/);
});

const nav2 = path.join(
  repoRoot,
  '../shared/corpus/btcpp/ros-navigation__navigation2/navigate_to_pose_w_replanning_and_recovery.xml',
);

test("Nav2's tree runs, and stops at a breakpoint", async ({ page }) => {
  test.skip(!existsSync(nav2), 'the corpus is not beside the project');
  await open(page, '/');
  await dropFiles(page, nav2);
  await page.getByRole('dialog').getByRole('button', { name: 'Done' }).click();
  const task = page
    .getByRole('treeitem')
    .filter({ hasText: /Compute ?Path ?To ?Pose/i })
    .last();
  await task.click();
  await page.keyboard.press('F9');
  await expect(task).toHaveAttribute('data-breakpoint', 'on');
  await run(page);
  await expect(step(page)).toHaveText(/^Breakpoint: Entered Compute ?Path ?To ?Pose/i);
  await expect(task).toHaveAttribute('data-state', 'paused');
});
