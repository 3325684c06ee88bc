import { descriptionOf, grown, labelOf, ROW_HEIGHT, type Row, type Span } from '../../graph';
import { type Band, bandRect, type Card, listTitles } from '../cards';
import { DIM_ALPHA, fillOf, glyphOf, isDim, isLit } from './looks';
import { paintIndex, paintMarks } from './marks';
import type { Brush } from './picture';
import { fillRound, paintDot, paintGlyph, strokeRound } from './shapes';
import { fitted, fonts, widthOf, write, writeCentred } from './text';

/** Below this zoom a band shows only its title, in larger type. */
export const DETAIL_ZOOM = 0.56;

export const radiusOf = (card: Card) => (card.pill ? card.height / 2 : 8);

export function paintCard(brush: Brush, card: Card) {
  const { ctx, ink, scene, tints } = brush;
  const radius = radiusOf(card);
  const tint = tints?.self.has(card.id) ? 'service-text' : tints?.lowerPriority.has(card.id) ? 'bad' : undefined;
  if (tint) fillRound(brush, grown(card, 9), radius + 8, ink[tint], 0.24);
  if (card.bands.some((band) => brush.marks?.get(band.id)?.state === 'paused')) {
    for (const reach of [9, 5]) fillRound(brush, grown(card, reach), radius + reach, ink.accent, 0.18);
  }
  // Dimmed bands are see-through, and wires must not show through them.
  if (card.bands.some((band) => isDim(brush, band.id))) fillRound(brush, card, radius, ink.bg);
  for (const [i, band] of card.bands.entries()) {
    const row = scene.parts.get(band.id);
    if (!row) continue;
    const [top, bottom] = [i === 0 ? radius : 0, i === card.bands.length - 1 ? radius : 0];
    const corners = [top, top, bottom, bottom];
    const rect = bandRect(card, band);
    ctx.globalAlpha = isDim(brush, band.id) ? DIM_ALPHA : 1;
    fillRound(brush, rect, corners, ink[fillOf(card, band, scene.types)]);
    const heat = band.kind === 'heading' ? 0 : brush.marks?.get(band.id)?.heat;
    if (heat) fillRound(brush, rect, corners, ink.breakpoint, 0.08 + 0.5 * Math.min(1, heat));
    if (i > 0 && band.kind !== 'condition' && band.kind !== 'action') {
      fillRound(brush, { ...rect, height: 1 }, 0, ink.bg, 0.5);
    }
    paintWords(brush, card, band, row);
    ctx.globalAlpha = 1;
  }
  paintEdge(brush, card);
  for (const band of card.bands) if (band.kind !== 'heading') paintMarks(brush, band.id, bandRect(card, band));
}

function paintEdge(brush: Brush, card: Card) {
  const { ctx, ink, scene } = brush;
  const radius = radiusOf(card);
  if (isLit(brush, card)) strokeRound(brush, card, radius, ink.accent, 1.75);
  else {
    ctx.globalAlpha = isDim(brush, card.id) ? DIM_ALPHA : 1;
    const disabled = scene.parts.get(card.id)?.inert === 'disabled';
    const edge = disabled || brush.hover?.id === card.id ? ink.muted : ink['border-strong'];
    strokeRound(brush, grown(card, -0.5), radius, edge, 1, disabled ? [4, 4] : undefined);
    ctx.globalAlpha = 1;
  }
  if ('final' in card.part && card.part.final) {
    strokeRound(brush, grown(card, 3.5), radius + 3, ink[card.part.final === 'failed' ? 'bad' : 'good'], 1);
  }
  if (scene.graph.kind === 'machine' && scene.graph.initial === card.id) {
    const y = card.y + ROW_HEIGHT / 2;
    paintDot(brush, card.x - 30, y, 5, ink['text-soft']);
    ctx.fillRect(card.x - 30, y - 0.9, 20, 1.8);
    paintGlyph(brush, 'sequence', card.x - 8, y, ink['text-soft'], 1.8);
  }
}

function headingOf(card: Card, band: Band): Span[] {
  const phase = 'phase' in card.part ? card.part.phase : undefined;
  const when = band.list !== 'onUpdate' ? '' : phase ? ` · ${phase} phase` : ' · machine’s phase';
  return [{ text: `${listTitles[band.list ?? 'onEnter']}${when}` }];
}

function paintWords(brush: Brush, card: Card, band: Band, row: Row) {
  const { ink, scene, zoom } = brush;
  const top = card.y + band.top;
  const middle = top + band.height / 2 + 0.5;
  const detailed = zoom >= DETAIL_ZOOM;
  if (card.pill) {
    const font = detailed ? fonts.title : fonts.large;
    const text = fitted(labelOf(row, scene.types), font, card.width - 44);
    const marked = !('type' in card.part) || card.part.type !== 'Root';
    const centre = card.x + card.width / 2 + (marked ? 8 : 0);
    writeCentred(brush, text, centre, middle, font, ink.text);
    if (marked)
      paintGlyph(brush, glyphOf(row, scene.types), centre - widthOf(text, font) / 2 - 11, middle - 0.5, ink.muted);
    return;
  }
  if (band.kind === 'heading') {
    write(brush, headingOf(card, band), card.x + 10, middle + 1, card.width - 20, fonts.badge, 'task-text');
    return;
  }
  const { title, detail } = descriptionOf(row, scene.types);
  const mark = brush.marks?.get(band.id);
  const badge = row.index === undefined ? 0 : Math.max(16, 9 + 6.5 * String(row.index).length) * (detailed ? 1 : 1.4);
  if (row.inert === 'disabled') fillRound(brush, { x: card.x + 8, y: middle - 1, width: 14, height: 1.5 }, 0, ink.text);
  if (band.height < ROW_HEIGHT) {
    const left = card.x + 28 + band.indent * 12;
    paintGlyph(brush, glyphOf(row, scene.types), left - 13, middle - 0.5, ink.muted, 1);
    const line = detail.length > 0 && row.kind === 'action' ? [...title, { text: ' · ' }, ...detail] : title;
    write(brush, line, left, middle, card.x + card.width - left - 8, fonts.line, 'text');
  } else if (detailed) {
    paintGlyph(brush, glyphOf(row, scene.types), card.x + 15, middle - 0.5, ink['text-soft']);
    const note = mark?.detail ?? (row.inert === 'topDecorator' && !mark?.state ? 'acts only in a subtree' : undefined);
    const second = note === undefined ? detail : [{ text: note }];
    write(
      brush,
      title,
      card.x + 28,
      second.length > 0 ? top + 14 : middle,
      card.width - 35 - badge,
      fonts.title,
      'text',
    );
    const room = card.width - (mark?.armed || mark?.forced ? 52 : 36);
    write(brush, second, card.x + 28, top + 29, room, fonts.detail, mark?.detail ? 'text' : 'text-soft');
  } else write(brush, title, card.x + 9, middle + 1, card.width - 15 - badge, fonts.large, 'text');
  if (row.index === undefined) return;
  paintIndex(brush, row, card.x + card.width - 5, top + 5, detailed ? 1 : 1.4);
}
