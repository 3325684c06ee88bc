import { centreOf, clamp, descriptionOf, distance, grown, overlaps, type Point } from '../../graph';
import type { Wire } from '../routes';
import { DIM_ALPHA, isActive, isDim, isLit, lookOf } from './looks';
import { paintIndex, paintMarks } from './marks';
import { captionOf, paintNote } from './notes';
import type { Brush, Ink } from './picture';
import { fillRound, strokeRound } from './shapes';
import { fonts, write } from './text';

const CORNER = 10;

/** Adds a line with rounded corners to the present path. */
export function trace(ctx: CanvasRenderingContext2D, points: readonly Point[]) {
  for (const [i, point] of points.entries()) {
    const [before, after] = [points[i - 1], points[i + 1]];
    if (!before) ctx.moveTo(point.x, point.y);
    else if (!after) ctx.lineTo(point.x, point.y);
    else
      ctx.arcTo(
        point.x,
        point.y,
        after.x,
        after.y,
        Math.min(CORNER, distance(before, point) / 2, distance(point, after) / 2),
      );
  }
}

function paintArrowhead(ctx: CanvasRenderingContext2D, points: readonly Point[]) {
  const [before, tip] = points.slice(-2) as [Point, Point];
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  const barb = (turn: number) => [tip.x - 9 * Math.cos(angle + turn), tip.y - 9 * Math.sin(angle + turn)] as const;
  ctx.beginPath();
  ctx.moveTo(...barb(0.42));
  ctx.lineTo(tip.x, tip.y);
  ctx.lineTo(...barb(-0.42));
  ctx.closePath();
  ctx.fill();
  ctx.stroke();
}

/** From the back to the front, so that the running path is never covered where wires run together. */
const strokes = {
  dim: { ink: 'wire', width: 1.5 },
  plain: { ink: 'wire', width: 1.5 },
  lit: { ink: 'accent', width: 2.5 },
  picked: { ink: 'focus', width: 2.5 },
} satisfies Record<string, { ink: Ink; width: number }>;

export function strokeOf(brush: Brush, wire: Wire): keyof typeof strokes {
  if (brush.hover?.on === 'wire' && brush.hover.id === wire.id) return 'picked';
  if (wire.label && brush.selected?.has(wire.id)) return 'picked';
  if (brush.marks?.size) {
    const child = wire.label ? undefined : brush.scene.cards.get(wire.to);
    if (child ? isLit(brush, child) : isActive(brush, wire.id) || brush.marks.get(wire.id)?.state === 'succeeded')
      return 'lit';
  }
  return brush.scene.parts.get(wire.id)?.inert ? 'dim' : 'plain';
}

export function paintWires(brush: Brush) {
  const { ctx, ink, zoom } = brush;
  const sight = grown(brush.visible, 2 * CORNER);
  const runs = new Set<string>();
  const shown = brush.scene.wires.flatMap((wire) => {
    if (!overlaps(wire, sight)) return [];
    const stroke = strokeOf(brush, wire);
    // Siblings' wires that leave the screen together are one line, however many there are.
    const [, bus, turn] = wire.points;
    const side =
      bus && turn?.y === bus.y && wire.points.length === 4
        ? Math.sign(turn.x - clamp(turn.x, sight.x, sight.x + sight.width))
        : 0;
    const run = side === 0 ? '' : `${wire.from} ${stroke} ${side}`;
    if (run && runs.has(run)) return [];
    runs.add(run);
    return { wire, stroke };
  });
  for (const [name, stroke] of Object.entries(strokes)) {
    ctx.strokeStyle = ctx.fillStyle = ink[stroke.ink];
    ctx.lineWidth = stroke.width * Math.max(1, 0.66 / zoom);
    ctx.globalAlpha = name === 'dim' ? DIM_ALPHA : 1;
    // One path for each wire: a path that spans the screen is slow to fill in software.
    for (const { wire } of shown.filter((one) => one.stroke === name)) {
      ctx.beginPath();
      trace(ctx, wire.points);
      ctx.stroke();
      if (wire.label) paintArrowhead(ctx, wire.points);
    }
  }
}

/** A transition's priority and triggers, on its line. */
export function paintTransitionLabel(brush: Brush, wire: Wire) {
  const { ctx, ink, scene } = brush;
  const row = scene.parts.get(wire.id);
  const { label } = wire;
  if (!label || !row) return;
  const stroke = strokeOf(brush, wire);
  fillRound(brush, label, label.height / 2, ink.bg);
  ctx.globalAlpha = isDim(brush, wire.id) ? DIM_ALPHA : 1;
  fillRound(brush, label, label.height / 2, ink.decorator);
  if (stroke === 'lit') strokeRound(brush, label, label.height / 2, ink.accent, 1.5);
  const middle = centreOf(label);
  const digits = row.index === undefined ? 0 : String(row.index).length;
  write(
    brush,
    descriptionOf(row, scene.types).title,
    label.x + 10,
    middle.y + 0.5,
    label.width - 27 - 6 * digits,
    fonts.detail,
    'text',
  );
  if (digits) paintIndex(brush, row, label.x + label.width - 4, label.y + 3.5);
  ctx.globalAlpha = 1;
  paintMarks(brush, wire.id, label);
  const mark = brush.marks?.get(wire.id);
  const note = captionOf(brush, wire.id, Boolean(mark?.coverage));
  const shown = note ?? (mark?.detail ? { text: mark.detail, ink: lookOf(mark)?.ink ?? 'muted' } : undefined);
  if (shown) paintNote(brush, shown, middle.x, middle.y + 21);
}
