import { grown, overlaps } from '../../graph';
import { FAR_ZOOM } from '../hit';
import { PLATE_ZOOM, SMALL_PRINT_ZOOM } from '../plates';
import type { View } from '../viewport';
import { paintBox, paintBoxText } from './boxes';
import { paintCard, paintCardMarks } from './card';
import { paintFar } from './far';
import { paintGuide, paintPorts, paintSelections } from './handles';
import { paintLandmarks } from './landmarks';
import { paintNotes } from './notes';
import { type Brush, inks, type Picture } from './picture';
import { paintPlates } from './plates';
import { Raster } from './raster';
import { paintTransitionLabel, paintWires } from './wires';

const GRID = 24;
/** How far notes and badges reach beyond their card. */
const OVERHANG = 80;
const MAX_PLATES = 200;

/** Paints a picture over the whole of a canvas that has `ratio` device pixels to each of the page's. */
export function paintFrame(ctx: CanvasRenderingContext2D, picture: Picture, view: View, ratio: number, grid = true) {
  const { zoom } = view;
  const scale = zoom * ratio;
  // Whole device pixels keep edges and text sharp after any pan.
  const [x, y] = [Math.round(view.x * ratio), Math.round(view.y * ratio)];
  const { width, height } = ctx.canvas;
  const visible = { x: -x / scale, y: -y / scale, width: width / scale, height: height / scale };
  const brush: Brush = { ...picture, ctx, ink: inks.value, zoom, visible };
  ctx.reset();
  const raster = zoom < FAR_ZOOM ? new Raster(ctx, brush.ink.bg) : undefined;
  if (raster) {
    if (grid) forGridDots(brush, x, y, ratio, (left, top, size) => raster.block(brush.ink.grid, left, top, size, size));
    paintFar(brush, raster, x, y, ratio);
    raster.show();
  } else {
    ctx.fillStyle = brush.ink.bg;
    ctx.fillRect(0, 0, width, height);
    ctx.fillStyle = brush.ink.grid;
    if (grid) forGridDots(brush, x, y, ratio, (left, top, size) => ctx.fillRect(left, top, size, size));
  }
  ctx.setTransform(scale, 0, 0, scale, x, y);
  ctx.textBaseline = 'middle';
  // Hinted text does not keep its width when it is scaled.
  ctx.textRendering = 'geometricPrecision';
  ctx.lineCap = ctx.lineJoin = 'round';
  const boxes = picture.scene.boxes.filter((box) => overlaps(box, visible));
  for (const box of boxes) paintBox(brush, box);
  if (!raster || picture.scene.graph.kind === 'machine') paintWires(brush);
  for (const box of boxes) paintBoxText(brush, box);
  if (raster) paintNames(brush);
  else paintNear(brush);
  for (const guide of picture.guides ?? []) paintGuide(brush, guide);
}

/** In the order of painting: the selected ones last. */
function cardsInSight({ scene, selected, visible }: Brush) {
  const sight = grown(visible, OVERHANG);
  const cards = [...scene.cards.values()].filter((card) => overlaps(card, sight));
  const isSelected = (id: string) => Number(selected?.has(id) ?? false);
  return cards.sort((a, b) => isSelected(a.id) - isSelected(b.id));
}

/** From far away every card is named while there is room and time for it, and else only the main ones. */
function paintNames(brush: Brush) {
  const cards = brush.zoom < PLATE_ZOOM ? [] : cardsInSight(brush);
  const plated = cards.length > MAX_PLATES ? [] : cards;
  paintPlates(brush, plated);
  if (plated.length === 0) paintLandmarks(brush);
}

function paintNear(brush: Brush) {
  const { scene } = brush;
  const cards = cardsInSight(brush);
  if (brush.zoom >= SMALL_PRINT_ZOOM) for (const card of cards) paintNotes(brush, card);
  for (const card of cards) paintCard(brush, card);
  for (const wire of scene.graph.kind === 'machine' ? scene.wires : []) paintTransitionLabel(brush, wire);
  paintSelections(brush);
  if (brush.zoom < SMALL_PRINT_ZOOM) paintPlates(brush, cards);
  for (const card of cards) paintCardMarks(brush, card);
  if (brush.editable) for (const card of cards) paintPorts(brush, card);
}

function forGridDots(
  { ctx, zoom }: Brush,
  left: number,
  top: number,
  ratio: number,
  dot: (x: number, y: number, size: number) => void,
) {
  const step = GRID * zoom * ratio * 2 ** Math.max(0, Math.ceil(Math.log2(0.8 / zoom)));
  const size = Math.round(1.6 * ratio);
  const { width, height } = ctx.canvas;
  for (let x = left % step; x < width; x += step) {
    for (let y = top % step; y < height; y += step) dot(Math.round(x), Math.round(y), size);
  }
}
