import { bottomOf, centreOf, childrenOf, nodeOf, topOf } from '../../graph';
import type { Card } from '../cards';
import { foldChip } from '../hit';
import { DETAIL_ZOOM } from './card';
import { lookOf } from './looks';
import type { Brush, Ink, Picture } from './picture';
import { fillRound, type Glyph, paintChip, paintGlyph, strokeRound } from './shapes';
import { fitted, fonts, widthOf, writeCentred } from './text';

export interface Note {
  glyph?: Glyph;
  ink: Ink;
  text: string;
}

const MAX_NOTES = 3;
const NOTE_HEIGHT = 16;

/** What a run or a comparison says of a part. `always` also spells out a state that came with no caption. */
export function captionOf(picture: Picture, id: string, always: boolean): Note | undefined {
  const mark = picture.marks?.get(id);
  const look = lookOf(mark);
  const text = mark?.caption ?? (always || mark?.change || mark?.state === 'blocked' ? look?.words : undefined);
  return text ? { text, glyph: look?.glyph, ink: look?.ink ?? 'muted' } : undefined;
}

/** The lines under a card. */
export function notesOf(picture: Picture, card: Card): Note[] {
  const { graph, parts, unclear } = picture.scene;
  const notes: Note[] = [];
  if (picture.swapped?.has(card.id)) notes.push({ glyph: 'swap', ink: 'accent-text', text: 'changes places' });
  if (unclear.has(card.id)) notes.push({ glyph: 'alert', ink: 'warning', text: 'order unclear: move apart' });
  for (const band of picture.marks?.size ? card.bands : []) {
    const note = band.kind === 'heading' ? undefined : captionOf(picture, band.id, band.id === card.id);
    if (
      note &&
      !notes.some(
        ({ text }) => text === note.text || (note.glyph === 'barred' && !picture.marks?.get(band.id)?.caption),
      )
    )
      notes.push(note);
  }
  const inert = parts.get(card.id)?.inert;
  if (inert === 'disabled') notes.push({ glyph: 'barred', ink: 'muted', text: 'disabled' });
  if (inert === 'unconnected' && !nodeOf(graph, nodeOf(graph, card.id)?.parent)) {
    notes.push({ glyph: 'barred', ink: 'muted', text: 'not connected: never runs' });
  }
  return notes.slice(0, MAX_NOTES);
}

/** Which side of a SimpleParallel a node is on. */
export function sideOf({ scene }: Picture, card: Card): string | undefined {
  const { graph, cards } = scene;
  const parent = nodeOf(graph, 'parent' in card.part ? card.part.parent : undefined);
  if (graph.kind !== 'tree' || parent?.type !== 'SimpleParallel') return undefined;
  // By where the cards are, so that it follows a drag.
  const siblings = childrenOf(graph, parent.id).toSorted(
    (a, b) => (cards.get(a.id)?.x ?? 0) - (cards.get(b.id)?.x ?? 0),
  );
  return ['main task', 'background'][siblings.findIndex(({ id }) => id === card.id)];
}

export function paintNote(brush: Brush, note: Note, x: number, y: number) {
  const { ctx, ink } = brush;
  const font = brush.zoom < DETAIL_ZOOM ? fonts.largeDetail : note.ink === 'accent-text' ? fonts.line : fonts.detail;
  const text = fitted(note.text, font, 184);
  const lead = note.glyph ? 14 : 0;
  const width = widthOf(text, font) + lead;
  const left = Math.round(x - width / 2);
  fillRound(brush, { x: left - 4, y: y - NOTE_HEIGHT / 2, width: width + 8, height: NOTE_HEIGHT }, 4, ink.bg);
  if (note.glyph) paintGlyph(brush, note.glyph, left + 5, y - 0.5, ink[note.ink]);
  ctx.font = font;
  ctx.fillStyle = ink[note.ink];
  ctx.fillText(text, left + lead, y);
}

export function paintNotes(brush: Brush, card: Card) {
  const { ink, scene } = brush;
  const { x, y } = bottomOf(card);
  const hidden = scene.folds.get(card.id);
  if (hidden) {
    const chip = foldChip(card);
    fillRound(brush, { x: x - 1, y, width: 2, height: chip.y - y }, 0, ink.wire);
    fillRound(brush, chip, 10, ink.raised);
    strokeRound(brush, chip, 10, brush.hover?.on === 'fold' && brush.hover.id === card.id ? ink.focus : ink.wire, 1);
    writeCentred(brush, `${hidden} folded`, x, centreOf(chip).y + 0.5, fonts.badge, ink['text-soft']);
  }
  for (const [i, note] of notesOf(brush, card).entries())
    paintNote(brush, note, x, y + (hidden ? 40 : 16) + i * NOTE_HEIGHT);
  const side = sideOf(brush, card);
  if (side) {
    const style =
      side === 'main task' ? { fill: ink['text-soft'], text: ink.bg } : { fill: ink.composite, text: ink.text };
    paintChip(brush, side, topOf(card).x + 9, card.y - 13, { ...style, anchor: 0 });
  }
}
