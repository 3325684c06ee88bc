import { grown } from '../../graph';
import type { Card } from '../cards';
import { layPlates, PLATE_LINE, PLATE_PADDING, type Plate } from '../plates';
import { signalsOf } from './far';
import { DIM_ALPHA, fillOf, isDim } from './looks';
import type { Brush } from './picture';
import { fonts } from './text';

/** Where the middle of a plate's first line is. */
const firstLine = ({ y, height, lines }: Plate) => Math.round(y + (height - (lines.length - 1) * PLATE_LINE) / 2) + 0.5;

/** Paints the cards' numbers and names at a fixed size. All the grounds come first, since a change of font is slow. */
export function paintPlates(brush: Brush, cards: readonly Card[]) {
  const { ctx, ink, scene, zoom } = brush;
  const plates = layPlates(scene, cards, zoom);
  if (plates.length === 0) return;
  const signals = signalsOf(brush);
  const block = (color: string, { x, y, width, height }: Pick<Plate, 'x' | 'y' | 'width' | 'height'>, alpha = 1) => {
    ctx.fillStyle = color;
    ctx.globalAlpha = alpha;
    const [left, top] = [Math.round(x), Math.round(y)];
    ctx.fillRect(left, top, Math.round(x + width) - left, Math.round(y + height) - top);
  };
  const strength = ({ card }: Plate) => (isDim(brush, card.id) ? DIM_ALPHA : 1);
  const isSwapped = ({ card }: Plate) => brush.swapped?.has(card.id);
  ctx.save();
  ctx.scale(1 / zoom, 1 / zoom);
  for (const plate of plates) {
    const { card, band, indent } = plate;
    const signal = signals.get(card);
    const edge = signal ?? (brush.hover?.id === card.id ? 'muted' : 'border-strong');
    block(ink[edge], grown(plate, signal ? 2 : 0.5));
    const inside = grown(plate, signal ? 0 : -0.5);
    if (strength(plate) < 1) block(ink.bg, inside);
    block(ink[fillOf(card, band, scene.types)], inside, strength(plate));
    const heat = brush.marks?.get(card.id)?.heat;
    if (heat) block(ink.breakpoint, inside, 0.08 + 0.5 * Math.min(1, heat));
    const chip = { x: plate.x + 0.5, y: firstLine(plate) - 6, width: indent - 1, height: PLATE_LINE };
    if (indent) block(isSwapped(plate) ? ink.accent : ink.bg, chip, isSwapped(plate) ? 1 : 0.6);
  }
  ctx.font = fonts.plateNumber;
  for (const plate of plates) {
    if (!plate.indent) continue;
    ctx.globalAlpha = strength(plate);
    ctx.fillStyle = isSwapped(plate) ? ink['on-accent'] : ink.text;
    ctx.fillText(String(plate.row.index), plate.x + 2.5, firstLine(plate));
  }
  ctx.font = plates[0]?.font ?? fonts.plate;
  ctx.fillStyle = ink.text;
  for (const plate of plates) {
    ctx.globalAlpha = strength(plate);
    for (const [i, line] of plate.lines.entries()) {
      const indent = PLATE_PADDING + (i === 0 ? plate.indent : 0);
      if (line)
        ctx.fillText(line, plate.x + indent, firstLine(plate) + i * PLATE_LINE, plate.width - indent - PLATE_PADDING);
    }
  }
  ctx.restore();
}
