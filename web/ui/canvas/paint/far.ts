import { grown, NODE_WIDTH, overlaps, type Point } from '../../graph';
import type { Card } from '../cards';
import { fillOf, isActive, isDim, lookOf } from './looks';
import type { Brush, Ink, Picture } from './picture';
import type { Raster } from './raster';
import { strokeOf } from './wires';

/** Below this many pixels across, a card is one block, in a colour that still shows. */
const SPECK = 14;

/** For each card that anything is said of, the one colour that says most. */
export function signalsOf({ scene, tints, problems, marks, selected, swapped }: Picture): Map<Card, Ink> {
  const signals = new Map<Card, Ink>();
  const say = (id: string, ink: Ink) => {
    const row = scene.parts.get(id);
    const card = row && row.kind !== 'transition' && scene.cards.get(row.owner);
    if (card) signals.set(card, ink);
  };
  for (const id of tints?.lowerPriority ?? []) say(id, 'bad');
  for (const id of tints?.self ?? []) say(id, 'service-text');
  for (const [id, found] of problems ?? []) if (found.some(({ severity }) => severity === 'error')) say(id, 'bad');
  for (const [id, mark] of marks ?? []) {
    const look = lookOf(mark);
    if (look?.dash) say(id, look.ink);
  }
  for (const id of selected ?? []) say(id, 'focus');
  for (const id of marks?.keys() ?? []) if (isActive({ marks }, id)) say(id, 'accent');
  for (const id of swapped ?? []) say(id, 'accent');
  return signals;
}

/** Paints cards and wires from far away, as plain blocks. `left` and `top` are where the origin is, in device pixels. */
export function paintFar(brush: Brush, raster: Raster, left: number, top: number, ratio: number) {
  const { ink, scene, zoom } = brush;
  const sight = grown(brush.visible, 2 / zoom);
  const scale = zoom * ratio;
  const pixel = Math.max(1, Math.round(ratio));
  const block = (color: string, x0: number, y0: number, x1: number, y1: number, edge: number) => {
    const x = Math.round(Math.min(x0, x1) * scale + left);
    const y = Math.round(Math.min(y0, y1) * scale + top);
    const width = Math.max(pixel, Math.round(Math.max(x0, x1) * scale + left) - x);
    const height = Math.max(pixel, Math.round(Math.max(y0, y1) * scale + top) - y);
    raster.block(color, x - edge, y - edge, width + 2 * edge, height + 2 * edge);
  };
  const line = (color: string, points: readonly Point[]) => {
    for (let i = 1; i < points.length; i++) {
      const a = points[i - 1] as Point;
      const b = points[i] as Point;
      block(color, a.x, a.y, b.x, b.y, 0);
    }
  };
  const wires = scene.graph.kind === 'tree' ? scene.wires.filter((wire) => overlaps(wire, sight)) : [];
  const isSpeck = NODE_WIDTH * zoom < SPECK;
  const wireColor = isSpeck ? ink['border-strong'] : ink.wire;
  for (const wire of wires) line(wireColor, wire.points);
  for (const wire of brush.marks?.size ? wires : []) if (strokeOf(brush, wire) === 'lit') line(ink.accent, wire.points);

  const paint = (card: Card, signal?: Ink) => {
    const { x, y, width, height } = card;
    const dim = isDim(brush, card.id);
    if (signal) block(ink[signal], x, y, x + width, y + height, 2 * pixel);
    else if (isSpeck) block(dim ? ink.wire : ink.muted, x, y, x + width, y + height, 0);
    else block(dim ? ink.grid : ink['border-strong'], x, y, x + width, y + height, pixel);
    if (isSpeck) return;
    for (const band of card.bands) {
      block(
        dim ? ink.panel : ink[fillOf(card, band, scene.types)],
        x,
        y + band.top,
        x + width,
        y + band.top + band.height,
        0,
      );
    }
  };
  for (const card of scene.cards.values()) if (overlaps(card, sight)) paint(card);
  for (const [card, signal] of signalsOf(brush)) if (overlaps(card, sight)) paint(card, signal);
  // Blocks cannot be blended, so heat fills a share of the card.
  for (const [id, { heat }] of brush.marks ?? []) {
    const card = heat ? scene.cards.get(id) : undefined;
    if (!heat || !card || !overlaps(card, sight)) continue;
    block(ink.breakpoint, card.x, card.y, card.x + card.width * Math.min(1, heat), card.y + card.height, 0);
  }
}
