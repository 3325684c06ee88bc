import type { Box } from '../../wire';
import { BOX_TITLE_HEIGHT, FAR_ZOOM } from '../hit';
import { PLATE_LINE, SMALL_PRINT_ZOOM } from '../plates';
import { paintMarks } from './marks';
import type { Brush } from './picture';
import { fillRound, strokeRound } from './shapes';
import { fonts, widthOf, wrapped } from './text';

const LINE = 19;
const GROUND_ALPHA = 0.07;
const TITLE_ALPHA = 0.16;
/** A box narrower than this many pixels goes without its title. */
const MIN_TITLED = 32;

/** A comment box's ground, which lies under the wires. */
export function paintBox(brush: Brush, box: Box) {
  const { ctx, ink, zoom } = brush;
  fillRound(
    brush,
    { ...box, y: box.y + BOX_TITLE_HEIGHT, height: Math.max(0, box.height - BOX_TITLE_HEIGHT) },
    [0, 0, 10, 10],
    ink.muted,
    GROUND_ALPHA,
  );
  fillRound(brush, { ...box, height: BOX_TITLE_HEIGHT }, [10, 10, 0, 0], ink.muted, TITLE_ALPHA);
  const farSelected = zoom < FAR_ZOOM && brush.selected?.has(box.id);
  strokeRound(brush, box, 10, farSelected ? ink.focus : ink['border-strong'], 1);
  paintMarks(brush, box.id, box);
  if (!brush.editable) return;
  const [right, bottom] = [box.x + box.width - 5, box.y + box.height - 5];
  ctx.strokeStyle = brush.hover?.on === 'corner' && brush.hover.id === box.id ? ink.focus : ink.wire;
  ctx.beginPath();
  for (const length of [5, 10]) {
    ctx.moveTo(right - length, bottom);
    ctx.lineTo(right, bottom - length);
  }
  ctx.stroke();
}

/** Zoomed out, only the first line, at a fixed size. It stands on the box if it is too tall for the title bar. */
function paintFarTitle(brush: Brush, box: Box) {
  const { ctx, ink, zoom } = brush;
  if (box.width * zoom < MIN_TITLED) return;
  const [title = ''] = wrapped(box.text || 'Comment', fonts.plate, Math.max(2 * MIN_TITLED, box.width * zoom - 6), 1);
  const bar = BOX_TITLE_HEIGHT * zoom;
  const [x, y] = [box.x * zoom + 3, box.y * zoom + (bar >= PLATE_LINE ? bar / 2 : -PLATE_LINE / 2 - 1)];
  ctx.save();
  ctx.scale(1 / zoom, 1 / zoom);
  fillRound(
    brush,
    { x: x - 2, y: y - PLATE_LINE / 2, width: widthOf(title, fonts.plate) + 4, height: PLATE_LINE },
    2,
    ink.bg,
    0.8,
  );
  ctx.font = fonts.plate;
  ctx.fillStyle = box.text ? ink['text-soft'] : ink.muted;
  ctx.fillText(title, x, y + 0.5);
  ctx.restore();
}

/** A comment box's words, which lie over the wires so that none strikes through its title. */
export function paintBoxText(brush: Brush, box: Box) {
  const { ctx, ink } = brush;
  if (brush.zoom < SMALL_PRINT_ZOOM) return paintFarTitle(brush, box);
  const lines = wrapped(
    box.text || 'Comment',
    fonts.box,
    box.width - 24,
    Math.max(1, Math.floor((box.height - 16) / LINE)),
  );
  const plate = {
    x: box.x + 8,
    y: box.y + 3,
    width: widthOf(lines[0] ?? '', fonts.box) + 8,
    height: BOX_TITLE_HEIGHT - 3,
  };
  fillRound(brush, plate, 0, ink.bg);
  fillRound(brush, plate, 0, ink.muted, TITLE_ALPHA);
  ctx.font = fonts.box;
  ctx.fillStyle = box.text ? ink['text-soft'] : ink.muted;
  for (const [i, line] of lines.entries()) ctx.fillText(line, box.x + 12, box.y + 17 + i * LINE + (i > 0 ? 8 : 0));
}
