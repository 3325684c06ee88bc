import { clickPart, expectDrawn } from '../canvas';
import { expect, open, outlineRow, panel, test } from '../harness';
import { canvasSettled, control, expectState, rightClick, run, step, toggleBreakpoint } from './helpers';

test('the boss is debugged across its machine, its tree and the machine in that', async ({ page }) => {
  await open(page, '/machines/boss');
  await rightClick(page, 'wake', 'Add breakpoint');
  await run(page);
  await expect(step(page)).toHaveText('Breakpoint: Went from Asleep to Roaring');
  await expectState(page, 'wake', 'paused');

  await canvasSettled(page);
  await clickPart(page, 'fighting', { clickCount: 2 });
  await expect(page).toHaveURL(/trees\/boss-fight/);
  await canvasSettled(page);
  await clickPart(page, 'combo', { clickCount: 2 });
  await expect(page).toHaveURL(/machines\/combo/);
  await toggleBreakpoint(page, 'charge');
  await control(page, 'Continue').click();
  await expect(step(page)).toHaveText('Breakpoint: Entered Charge');
  const stack = page.getByRole('navigation', { name: 'Stack' }).getByRole('button');
  await expect(stack).toHaveText(['boss', 'boss-fight', 'combo']);
  await expectState(page, 'charge', 'paused');
  const why = await panel(page, 'Why');
  await expect(why.locator('[data-path$="charge"]')).toContainText(/Why is Charge running\?.*Wind up/);

  await stack.nth(1).click();
  await expectDrawn(page, 'combo', { mark: { state: 'running' } });
  await stack.nth(0).click();
  await expectDrawn(page, 'fighting', { mark: { state: 'running' } });
  await expectDrawn(page, 'roaring', { mark: { caption: expect.stringMatching(/^left .* ago$/) } });
  await expect(outlineRow(page, 'wake')).not.toHaveAttribute('data-state', 'succeeded');
  await outlineRow(page, 'retreat').click();
  await expect(why.locator('[data-path=retreat]')).toContainText(/Does Badly hurt fire\?.*health/);

  await page.keyboard.press('Period');
  await expect(page).toHaveURL(/trees\/boss-charge/);
  await expect(stack).toHaveText(['boss', 'boss-fight', 'combo', 'boss-charge']);
  for (const [level, sentence] of [
    ['machines/combo', /^Entered Charge|^Breakpoint: Entered Charge/],
    ['trees/boss-fight', /^Entered .*combo/],
    ['machines/boss', /^Entered Fighting/],
  ] as const) {
    await page.keyboard.press('ControlOrMeta+Shift+F7');
    await expect(step(page)).toHaveText(sentence);
    await expect(page).toHaveURL(new RegExp(`${level}\\b(?!-)`));
  }
  const branches = (await panel(page, 'Timeline')).locator('[data-lane=branch] .timeline-span');
  await expect(branches).toContainText(['Roaring', 'Fighting']);
});
