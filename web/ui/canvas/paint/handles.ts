import { bottomOf, centreOf, childrenOf, grown, overlaps, type Rect, topOf } from '../../graph';
import type { Card } from '../cards';
import { hasInPort, hasOutPort } from '../hit';
import { partRect } from '../scene';
import { radiusOf } from './card';
import type { Brush, Guide } from './picture';
import { fillRound, paintChip, paintDot, strokeRound } from './shapes';
import { fitted, fonts, writeCentred } from './text';
import { trace } from './wires';

// What is drawn for the person editing: selections, ports, and the guides of a gesture.

/** A node is outlined with its whole stack; anything else by itself. */
function outline(brush: Brush, id: string, color: string, gap: number): Rect | undefined {
  const card = brush.scene.cards.get(id);
  const rect = card ?? partRect(brush.scene, id);
  if (!rect || !overlaps(rect, brush.visible)) return undefined;
  const kind = brush.scene.parts.get(id)?.kind;
  const reach = card || kind === 'transition' ? gap : gap - 3;
  const radius = card ? radiusOf(card) : kind === 'transition' ? rect.height / 2 : 6;
  strokeRound(brush, grown(rect, reach), radius + reach, color, 2);
  return rect;
}

export function paintSelections(brush: Brush) {
  for (const { ids, color, name } of brush.peers ?? []) {
    const first = ids.flatMap((id) => outline(brush, id, color, 6) ?? [])[0];
    if (first)
      paintChip(brush, fitted(name, fonts.badge, 76), first.x - 4, first.y - 14, {
        fill: color,
        text: '#14161b',
        anchor: 0,
      });
  }
  for (const id of brush.selected ?? []) outline(brush, id, brush.ink.focus, 3);
}

/** Ports show on the card at hand, and wherever a wire is missing. */
export function paintPorts(brush: Brush, card: Card) {
  const { ink, scene, hover } = brush;
  const { graph, parts } = scene;
  const atHand = (hover && 'card' in hover && hover.card.id === card.id) || brush.selected?.has(card.id);
  const port = (side: 'in' | 'out') => {
    const { x, y } = side === 'in' ? topOf(card) : bottomOf(card);
    const hot = hover?.on === side && hover.id === card.id;
    paintDot(brush, x, y, hot ? 6.5 : 4.5, hot ? ink.focus : ink.bg, atHand ? ink.focus : ink.muted);
  };
  const childless = graph.kind === 'machine' ? !graph.transitions?.length : childrenOf(graph, card.id).length === 0;
  if ((atHand || childless) && hasOutPort(scene, card)) port('out');
  if (hasInPort(card) && (atHand || !parts.has(('parent' in card.part && card.part.parent) || ''))) port('in');
}

export function paintGuide(brush: Brush, guide: Guide) {
  const { ctx, ink, zoom } = brush;
  const color = 'refused' in guide && guide.refused ? ink.bad : ink.focus;
  ctx.strokeStyle = color;
  ctx.lineWidth = Math.max(2.5, 1.5 / zoom);
  switch (guide.shape) {
    case 'marquee':
      fillRound(brush, guide.rect, 0, color, 0.1);
      strokeRound(brush, guide.rect, 0, color, 1);
      break;
    case 'target':
      strokeRound(brush, grown(guide.rect, 4), 11, color, 2.5, guide.refused ? [6, 5] : undefined);
      break;
    case 'zone': {
      const { x, y } = centreOf(guide.rect);
      fillRound(brush, grown(guide.rect, -2), 6, guide.active ? ink.focus : ink.task);
      writeCentred(brush, guide.text, x, y + 0.5, fonts.badge, guide.active ? ink.bg : ink.text);
      break;
    }
    case 'line':
      ctx.beginPath();
      trace(ctx, guide.points);
      ctx.lineWidth *= 1.4;
      ctx.stroke();
      break;
    case 'wire': {
      const { from, to } = guide;
      const slack = Math.max(24, Math.abs(to.y - from.y) / 2);
      ctx.setLineDash(guide.refused ? [6, 6] : []);
      ctx.beginPath();
      ctx.moveTo(from.x, from.y);
      ctx.bezierCurveTo(from.x, from.y + slack, to.x, to.y - slack, to.x, to.y);
      ctx.stroke();
      ctx.setLineDash([]);
      for (const end of [from, to]) paintDot(brush, end.x, end.y, 4, color);
    }
  }
}
