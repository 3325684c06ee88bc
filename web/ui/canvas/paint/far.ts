import { grown, overlaps, type Point } from '../../graph';
import type { Card } from '../cards';
import { fillOf, isDim, isLit, lookOf } from './looks';
import type { Brush, Ink, Picture } from './picture';
import { strokeOf, trace } from './wires';

/** Below this many pixels across, a card is one block, in a colour that still shows. */
const SPECK = 14;

/** The one colour that says most about a card, if anything is said of it. */
export function signalOf(picture: Picture, card: Card): Ink | undefined {
  if (picture.swapped?.has(card.id) || isLit(picture, card)) return 'accent';
  for (const { id } of card.bands) {
    if (picture.selected?.has(id)) return 'focus';
    const look = lookOf(picture.marks?.get(id));
    if (look?.dash) return look.ink;
    if (picture.problems?.get(id)?.some(({ severity }) => severity === 'error')) return 'bad';
  }
  if (picture.tints?.self.has(card.id)) return 'service-text';
  return picture.tints?.lowerPriority.has(card.id) ? 'bad' : undefined;
}

/** Paints a graph from far away, as blocks on whole pixels, which even a software renderer fills by the thousand. */
export function paintFar(brush: Brush) {
  const { ctx, ink, scene, zoom } = brush;
  const sight = grown(brush.visible, 2 / zoom);
  ctx.strokeStyle = ink.wire;
  ctx.lineWidth = 1 / zoom;
  for (const wire of scene.graph.kind === 'machine' ? scene.wires : []) {
    ctx.beginPath();
    trace(ctx, wire.points);
    ctx.stroke();
  }

  const { a: scale, e: left, f: top } = ctx.getTransform();
  const pixel = Math.max(1, Math.round(scale / zoom));
  let present: Ink | undefined;
  const block = (color: Ink, x0: number, y0: number, x1: number, y1: number, edge = 0) => {
    const [x, y] = [Math.round(Math.min(x0, x1) * scale + left), Math.round(Math.min(y0, y1) * scale + top)];
    const width = Math.max(pixel, Math.round(Math.max(x0, x1) * scale + left) - x);
    const height = Math.max(pixel, Math.round(Math.max(y0, y1) * scale + top) - y);
    if (color !== present) ctx.fillStyle = ink[color];
    present = color;
    ctx.fillRect(x - edge, y - edge, width + 2 * edge, height + 2 * edge);
  };
  const line = (color: Ink, points: readonly Point[]) => {
    for (let i = 1; i < points.length; i++) {
      const [a, b] = [points[i - 1] as Point, points[i] as Point];
      if ((Math.abs(a.x - b.x) + Math.abs(a.y - b.y)) * zoom >= 1) block(color, a.x, a.y, b.x, b.y);
    }
  };

  ctx.save();
  ctx.resetTransform();
  const wires = scene.graph.kind === 'tree' ? scene.wires.filter((wire) => overlaps(wire, sight)) : [];
  for (const wire of wires) line('wire', wire.points);
  for (const wire of brush.marks?.size ? wires : []) if (strokeOf(brush, wire) === 'lit') line('accent', wire.points);

  const signalled: [Card, Ink][] = [];
  const paint = (card: Card, signal?: Ink) => {
    const { x, y, width, height } = card;
    if (signal) block(signal, x, y, x + width, y + height, 2 * pixel);
    if (width * zoom < SPECK) {
      if (!signal) block(isDim(brush, card.id) ? 'grid' : 'wire', x, y, x + width, y + height);
      return;
    }
    const dim = isDim(brush, card.id);
    if (!signal) block(dim ? 'grid' : 'border-strong', x, y, x + width, y + height, pixel);
    for (const band of card.bands) {
      block(dim ? 'panel' : fillOf(card, band, scene.types), x, y + band.top, x + width, y + band.top + band.height);
    }
  };
  for (const card of scene.cards.values()) {
    if (!overlaps(card, sight)) continue;
    const signal = signalOf(brush, card);
    if (signal) signalled.push([card, signal]);
    else paint(card);
  }
  for (const [card, signal] of signalled) paint(card, signal);
  ctx.restore();
}
