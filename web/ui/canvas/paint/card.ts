import {
  centreOf,
  descriptionOf,
  grown,
  labelOf,
  type Rect,
  ROW_HEIGHT,
  type Row,
  type Span,
  textOf,
} from '../../graph';
import { type Band, bandRect, type Card, listTitles } from '../cards';
import { hasPlate, SMALL_PRINT_ZOOM } from '../plates';
import { DIM_ALPHA, fillOf, glyphOf, isDim, isLit } from './looks';
import { paintIndex, paintMarks } from './marks';
import type { Brush } from './picture';
import { fillRound, paintDot, paintGlyph, strokeRound } from './shapes';
import { fitted, fonts, splitSpans, widthOf, wrapped, write, writeCentred } from './text';

/** Below this zoom a band gives up its glyph, to have room for larger type. */
export const DETAIL_ZOOM = 0.72;

export const radiusOf = (card: Card) => (card.pill ? card.height / 2 : 8);

const hasComment = (row: Row | undefined) => row && 'comment' in row.part;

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
  if (brush.zoom >= SMALL_PRINT_ZOOM && card.bands.some(({ id }) => hasComment(scene.parts.get(id)))) {
    paintGlyph(brush, 'comment', card.x + card.width - 10, card.y - 7, ink.muted);
  }
}

/** Painted last, so that no neighbour or selection covers a breakpoint or a problem's sign. */
export function paintCardMarks(brush: Brush, card: Card) {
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

function paintPill(brush: Brush, card: Card, row: Row) {
  const { ink, scene, zoom } = brush;
  const font = zoom >= DETAIL_ZOOM ? fonts.title : fonts.large;
  const text = fitted(labelOf(row, scene.types), font, card.width - 44);
  const hasGlyph = !('type' in card.part) || card.part.type !== 'Root';
  const { x, y } = centreOf(card);
  writeCentred(brush, text, x + (hasGlyph ? 8 : 0), y + 0.5, font, ink.text);
  if (hasGlyph) paintGlyph(brush, glyphOf(row, scene.types), x - widthOf(text, font) / 2 - 3, y, ink.muted);
}

/** An action, or a condition in a group. */
function paintLine(brush: Brush, rect: Rect, indent: number, row: Row) {
  const { title, detail } = descriptionOf(row, brush.scene.types);
  const [left, middle] = [rect.x + 28 + indent * 12, centreOf(rect).y];
  paintGlyph(brush, glyphOf(row, brush.scene.types), left - 13, middle, brush.ink.muted, 1);
  const line = detail.length > 0 && row.kind === 'action' ? [...title, { text: ' · ' }, ...detail] : title;
  write(brush, line, left, middle + 0.5, rect.x + rect.width - left - 8, fonts.line, 'text');
}

function paintRow(brush: Brush, rect: Rect, row: Row) {
  const { ink, scene, zoom } = brush;
  const { title, detail } = descriptionOf(row, scene.types);
  const mark = brush.marks?.get(row.id);
  const near = zoom >= DETAIL_ZOOM;
  const [font, small, badgeScale] = near ? [fonts.title, fonts.detail, 1] : [fonts.large, fonts.largeDetail, 1.2];
  const left = rect.x + (near ? 28 : 9);
  const room = rect.x + rect.width - 7 - left;
  const titleRoom =
    room - (row.index === undefined ? 0 : Math.max(16, 9 + 6.5 * String(row.index).length) * badgeScale);
  const lowerRoom = room - (mark?.armed || mark?.forced ? 16 : 0) - (mark?.count ? 4 : 0);
  const note = mark?.detail ?? (row.inert === 'topDecorator' && !mark?.state ? 'acts only in a subtree' : undefined);
  const second = note === undefined ? detail : [{ text: note }];
  // A long title takes the second line, unless that tells of the run or of what the part aborts.
  const mayWrap = second.length === 0 || (note === undefined && !('aborts' in row.part));
  const [firstLine = '', runsOn] = mayWrap ? wrapped(textOf(title), font, titleRoom, 2) : [];
  const [upper, lower] = [rect.y + (near ? 14 : 13), rect.y + (near ? 29 : 30)];
  if (runsOn) {
    const [head, tail] = splitSpans(title, firstLine.length);
    write(brush, head, left, upper, titleRoom, font, 'text');
    write(brush, tail, left, lower - 1, lowerRoom, font, 'text');
  } else {
    write(brush, title, left, second.length > 0 ? upper : centreOf(rect).y + 0.5, titleRoom, font, 'text');
    write(brush, second, left, lower, lowerRoom, small, mark?.detail ? 'text' : 'text-soft');
  }
  const glyph = row.inert === 'disabled' ? 'barred' : glyphOf(row, scene.types);
  if (near) paintGlyph(brush, glyph, rect.x + 15, centreOf(rect).y, ink['text-soft']);
  if (row.index !== undefined) paintIndex(brush, row, rect.x + rect.width - 5, rect.y + (near ? 5 : 3), !near);
}

/** From afar a decorator or a service is only its title, as large as will fit. */
function paintTitle(brush: Brush, rect: Rect, row: Row) {
  const { title } = descriptionOf(row, brush.scene.types);
  const [text, left, room] = [textOf(title), rect.x + 7, rect.width - 12];
  const font = widthOf(text, fonts.huge) <= room ? fonts.huge : fonts.larger;
  const [firstLine = '', runsOn] = wrapped(text, font, room, 2);
  const lines = runsOn ? splitSpans(title, firstLine.length) : [title];
  for (const [i, line] of lines.entries())
    write(brush, line, left, centreOf(rect).y + 1 + (runsOn ? 18 * i - 9 : 0), room, font, 'text');
}

function paintWords(brush: Brush, card: Card, band: Band, row: Row) {
  const rect = bandRect(card, band);
  const small = brush.zoom < SMALL_PRINT_ZOOM;
  // The card's plate names it.
  if (small && hasPlate(card) && band.id === card.id && band.kind !== 'heading') return;
  if (card.pill) paintPill(brush, card, row);
  else if (band.kind === 'heading')
    write(brush, headingOf(card, band), rect.x + 10, centreOf(rect).y + 1.5, rect.width - 20, fonts.badge, 'task-text');
  else if (band.height < ROW_HEIGHT) paintLine(brush, rect, band.indent, row);
  else if (small) paintTitle(brush, rect, row);
  else paintRow(brush, rect, row);
}
