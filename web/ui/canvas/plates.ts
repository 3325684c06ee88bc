// Zoomed out, a card is too small for its name. Its plate holds its number and its name at a size that can be read,
// and takes what room the neighbours leave. Plates are in pixels: the graph's coordinates times the zoom.
import {
  around,
  clamp,
  contains,
  labelOf,
  NODE_WIDTH,
  overlaps,
  type Point,
  type Rect,
  type Row,
  remembered,
} from '../graph';
import type { Band, Card } from './cards';
import { fonts, widthOf, wrapped } from './paint/text';
import type { Scene } from './scene';

/** Below this zoom the words on a card could not be read. */
export const SMALL_PRINT_ZOOM = 0.49;
/** Below this zoom not even a short word fits between two neighbours. */
export const PLATE_ZOOM = 26 / NODE_WIDTH;

export const PLATE_LINE = 11;
export const PLATE_PADDING = 2;
/** How far letters may be narrowed to keep a word whole. */
const SQUEEZE = 0.8;
/** How far a plate may reach past each side of its card: less than the margin around a framed graph. */
const OVERHANG = 22;
const MAX_LINES = 4;
const GAP = 2;
const ONE_LINE = PLATE_LINE + 2;

export interface Plate extends Rect {
  card: Card;
  band: Band;
  row: Row;
  font: string;
  /** The width of the number, with which the first line begins. */
  indent: number;
  lines: string[];
}

const scaled = ({ x, y, width, height }: Rect, zoom: number): Rect => ({
  x: x * zoom,
  y: y * zoom,
  width: width * zoom,
  height: height * zoom,
});

/** Widens a rectangle about its middle, at most halfway to the cards beside it. */
function widen(rect: Rect, wanted: number, cards: readonly Rect[]) {
  const end = rect.x + rect.width;
  let [left, right] = [rect.x - OVERHANG, end + OVERHANG];
  for (const other of cards) {
    if (other.y - ONE_LINE / 2 >= rect.y + rect.height || other.y + other.height + ONE_LINE / 2 <= rect.y) continue;
    if (other.x >= end) right = Math.min(right, Math.max(end, (end + other.x - GAP) / 2));
    else if (other.x + other.width <= rect.x) {
      left = Math.max(left, Math.min(rect.x, (other.x + other.width + rect.x + GAP) / 2));
    }
  }
  const width = clamp(wanted, rect.width, right - left);
  rect.x = clamp(rect.x + (rect.width - width) / 2, left, right - width);
  rect.width = width;
}

function roomBelow(plate: Rect, others: readonly Rect[]): number {
  let room = Infinity;
  for (const other of others) {
    const isBelow =
      other.y > plate.y + ONE_LINE / 2 && other.x < plate.x + plate.width && other.x + other.width > plate.x;
    if (isBelow) room = Math.min(room, other.y - plate.y - GAP);
  }
  return room;
}

/** The first line has the words that fit beside the number, which may be none. */
function linesOf({ font, indent, width }: Plate, text: string, count: number): string[] {
  const room = (width - 2 * PLATE_PADDING) / SQUEEZE;
  const beside = room - indent / SQUEEZE;
  if (count === 1) return wrapped(text, font, beside, 1).map((line) => (line === '…' ? '' : line));
  const [start = ''] = wrapped(text, font, beside, 2);
  const endsWord = start === text || text[start.length] === ' ' || !indent;
  const first = endsWord && widthOf(start, font) <= beside ? start : '';
  const rest = text.slice(first.length).trimStart();
  return rest ? [first, ...wrapped(rest, font, room, count - 1)] : [first];
}

/** The level stretches of a tree's wires, which say whose child a node is, and so are not to be covered. */
function crossbarsOf(scene: Scene, cards: readonly Card[]): Rect[] {
  if (scene.graph.kind !== 'tree' || cards.length === 0) return [];
  const sight = around(cards);
  const bars: Rect[] = [];
  for (const wire of scene.wires) {
    const [, from, to] = wire.points;
    if (from && from.y === to?.y && from.x !== to.x && overlaps(wire, sight)) bars.push(around([from, to]));
  }
  return bars;
}

/** The Root is known by its shape. */
export const hasPlate = (card: Card) => card.width === NODE_WIDTH;

const lastLaid = remembered((_: Scene): { zoom?: number; plates: Plate[] } => ({ plates: [] }));

/** Lays out the plates of the cards that are in sight. */
export function layPlates(scene: Scene, cards: readonly Card[], zoom: number): Plate[] {
  const font = zoom < 0.24 ? fonts.smallPlate : fonts.plate;
  const rects = cards.map((card) => scaled(card, zoom));
  const plates: Plate[] = [];
  for (const card of cards) {
    const [row, band] = [scene.parts.get(card.id), card.bands.find(({ id }) => id === card.id)];
    if (!row || !band || !hasPlate(card)) continue;
    const indent = row.index === undefined ? 0 : Math.ceil(widthOf(String(row.index), fonts.plateNumber)) + 5;
    const hidden = scene.folds.get(card.id);
    const text = labelOf(row, scene.types) + (hidden ? ` +${hidden}` : '');
    const own = scaled({ ...card, y: card.y + band.top, height: band.height }, zoom);
    const height = Math.max(own.height, ONE_LINE);
    const plate = {
      ...own,
      y: Math.max(card.y * zoom - 1, own.y + (own.height - height) / 2),
      height,
      card,
      band,
      row,
      font,
      indent,
      lines: [text],
    };
    widen(plate, indent + widthOf(text, font) + 2 * PLATE_PADDING + 1, rects);
    plates.push(plate);
  }
  const taken = [...rects, ...plates, ...crossbarsOf(scene, cards).map((bar) => scaled(bar, zoom))];
  for (const plate of plates) {
    const count = clamp(Math.floor((roomBelow(plate, taken) - 2) / PLATE_LINE), 1, MAX_LINES);
    plate.lines = linesOf(plate, plate.lines.join(), count);
    plate.height = Math.max(plate.height, plate.lines.length * PLATE_LINE + 2);
  }
  Object.assign(lastLaid(scene), { zoom, plates });
  return plates;
}

/** The plates that were last drawn, which is what the pointer must find. */
export function platesShown(scene: Scene, zoom: number): readonly Plate[] {
  const last = lastLaid(scene);
  return last.zoom === zoom ? last.plates : [];
}

export const plateAt = (scene: Scene, at: Point, zoom: number) =>
  platesShown(scene, zoom).findLast((plate) => contains(plate, { x: at.x * zoom, y: at.y * zoom }));
