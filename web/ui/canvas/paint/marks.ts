import { grown, type Rect, type Row } from '../../graph';
import { countChip } from '../hit';
import type { PartOverlay } from '../overlay';
import { lookOf } from './looks';
import type { Brush } from './picture';
import { fillRound, paintChip, paintDot, paintGlyph, strokeRound } from './shapes';

/** The priority index, whose top right corner is at the point. It stands out while a drag changes it. */
export function paintIndex(brush: Brush, row: Row, right: number, top: number, large = false) {
  const { ink } = brush;
  const swapped = brush.swapped?.has(row.kind === 'transition' ? row.id : row.owner);
  const style = swapped ? { fill: ink.accent, text: ink['on-accent'] } : { fill: ink.bg, text: ink.text, alpha: 0.6 };
  paintChip(brush, String(row.index), right, top + (large ? 9 : 7.5), { ...style, anchor: 1, large });
}

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

/** What runs, checks and comparisons say of one part, drawn on and around its rectangle. */
export function paintMarks(brush: Brush, id: string, rect: Rect) {
  const { ink } = brush;
  const mark = brush.marks?.get(id);
  const bottom = rect.y + rect.height;
  if (mark) {
    const look = lookOf(mark);
    if (look?.dash) strokeRound(brush, grown(rect, -0.5), 6, ink[look.ink], 2, look.dash);
    if (mark.progress !== undefined) {
      const width = (rect.width - 12) * Math.min(1, Math.max(0, mark.progress));
      fillRound(brush, { x: rect.x + 6, y: bottom - 3.5, width, height: 2 }, 1, ink.accent);
    }
    const flag = mark.forced ? 'lock' : mark.armed ? 'eye' : undefined;
    if (flag) paintGlyph(brush, flag, rect.x + rect.width - 16, bottom - 11, ink['accent-text']);
    if (mark.count) {
      const chip = countChip(rect);
      const style = { fill: ink.accent, text: ink['on-accent'], anchor: 0 };
      paintChip(brush, compact.format(mark.count), chip.x, chip.y + chip.height / 2, style);
    }
    if (mark.breakpoint) paintBreakpoint(brush, mark.breakpoint, rect.x, rect.y + rect.height / 2);
  }
  const problems = brush.problems?.get(id);
  if (problems) {
    const error = problems.some((problem) => problem.severity === 'error');
    if (error) paintDot(brush, rect.x - 1, rect.y + 2, 8, ink.bad, ink.bg);
    else paintWarningSign(brush, rect.x - 1, rect.y + 2);
    paintGlyph(
      brush,
      error ? 'cross' : 'alert',
      rect.x - 1,
      rect.y + (error ? 2 : 3),
      error ? ink.bg : ink['on-accent'],
      1.8,
    );
  }
}

function paintWarningSign({ ctx, ink }: Brush, x: number, y: number) {
  ctx.beginPath();
  ctx.moveTo(x, y - 7);
  ctx.lineTo(x + 7.5, y + 6);
  ctx.lineTo(x - 7.5, y + 6);
  ctx.closePath();
  ctx.fillStyle = ctx.strokeStyle = ink.accent;
  ctx.lineWidth = 2.5;
  ctx.fill();
  ctx.stroke();
}

function paintBreakpoint(brush: Brush, kind: NonNullable<PartOverlay['breakpoint']>, x: number, y: number) {
  const { ink } = brush;
  if (kind === 'off') paintDot(brush, x, y, 5.5, ink.bg, ink.breakpoint);
  else if (kind === 'log') paintGlyph(brush, 'condition', x, y, ink.breakpoint, 4);
  else paintDot(brush, x, y, 6.5, ink.breakpoint, ink.bg);
  if (kind === 'conditional')
    for (const dy of [-2.5, 1]) fillRound(brush, { x: x - 3, y: y + dy, width: 6, height: 1.5 }, 0, '#fff');
}
