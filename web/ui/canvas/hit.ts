import {
  bottomOf,
  contains,
  distanceToLine,
  grown,
  isRoot,
  type Point,
  type Rect,
  takesChildren,
  topOf,
} from '../graph';
import type { Box } from '../wire/asset.gen';
import type { Band, Card } from './cards';
import { plateAt, SMALL_PRINT_ZOOM } from './plates';
import type { Wire } from './routes';
import type { Scene } from './scene';

/** What is under the pointer. `id` is the part that a click there selects. */
export type Hit = { id: string } & (
  | { on: 'band'; card: Card; band: Band }
  | { on: 'in' | 'out' | 'fold'; card: Card }
  | { on: 'wire'; wire: Wire }
  | { on: 'box' | 'corner'; box: Box }
);

export const BOX_TITLE_HEIGHT = 32;
/** Below this zoom, cards are plain blocks that can only be selected and moved whole. */
export const FAR_ZOOM = 0.28;

export function hasOutPort({ types }: Scene, { part }: Card): boolean {
  return 'type' in part ? takesChildren(part, types) : !part.final;
}

export function hasInPort({ part }: Card): boolean {
  return 'type' in part && !isRoot(part);
}

export function foldChip(card: Card): Rect {
  const { x, y } = bottomOf(card);
  return { x: x - 38, y: y + 8, width: 76, height: 20 };
}

/** Where the number of agents in a part is shown. */
export function countChip(part: Rect): Rect {
  return { x: part.x + part.width - 8, y: part.y + part.height - 19, width: 38, height: 17 };
}

/** The topmost card at a point, or the one whose plate is there. */
export function cardAt(scene: Scene, at: Point, zoom: number, margin = 0): Card | undefined {
  const plate = plateAt(scene, at, zoom);
  if (plate) return plate.card;
  let found: Card | undefined;
  for (const card of scene.cards.values()) if (contains(margin ? grown(card, margin) : card, at)) found = card;
  return found;
}

/** The wire at a point. Where siblings' wires run together, it is the one that turns off nearest. */
export function wireAt(scene: Scene, at: Point, reach: number, accept?: (wire: Wire) => boolean): Wire | undefined {
  let best: { wire?: Wire; score: number } = { score: Infinity };
  for (const wire of scene.wires) {
    if (!contains(grown(wire, reach), at) || accept?.(wire) === false) continue;
    if (wire.label && contains(wire.label, at)) return wire;
    const gap = distanceToLine(at, wire.points);
    const score = gap + Math.abs((wire.points.at(-1) as Point).x - at.x) / 1e6;
    if (gap <= reach && score < best.score) best = { wire, score };
  }
  return best.wire;
}

function portAt(scene: Scene, at: Point, zoom: number): Hit | undefined {
  const outside = Math.min(20, 11 / zoom);
  const near = (port: Point, outwards: number) =>
    Math.abs(at.x - port.x) <= 26 && (at.y - port.y) * outwards >= -5 && (at.y - port.y) * outwards <= outside;
  for (const card of scene.cards.values()) {
    if (at.x < card.x || at.x > card.x + card.width) continue;
    const { id } = card;
    if (zoom >= SMALL_PRINT_ZOOM && scene.folds.has(id) && contains(foldChip(card), at))
      return { on: 'fold', id, card };
    if (near(bottomOf(card), 1) && hasOutPort(scene, card)) return { on: 'out', id, card };
    if (near(topOf(card), -1) && hasInPort(card)) return { on: 'in', id, card };
  }
  return undefined;
}

function boxAt(scene: Scene, at: Point, zoom: number): Hit | undefined {
  for (const box of scene.boxes.toReversed()) {
    const corner = { x: box.x + box.width - 6, y: box.y + box.height - 6, width: 0, height: 0 };
    if (contains(grown(corner, 10 / zoom), at)) return { on: 'corner', id: box.id, box };
    if (contains({ ...box, height: BOX_TITLE_HEIGHT }, at)) return { on: 'box', id: box.id, box };
  }
  return undefined;
}

export function hitAt(scene: Scene, at: Point, zoom: number): Hit | undefined {
  const far = zoom < FAR_ZOOM;
  const port = far ? undefined : portAt(scene, at, zoom);
  if (port) return port;
  const plate = plateAt(scene, at, zoom);
  if (plate) return { on: 'band', id: plate.card.id, card: plate.card, band: plate.band };
  const labelled = scene.graph.kind === 'machine' && scene.wires.find((wire) => wire.label && contains(wire.label, at));
  if (labelled) return { on: 'wire', id: labelled.id, wire: labelled };
  const card = cardAt(scene, at, zoom) ?? (far ? cardAt(scene, at, zoom, 3 / zoom) : undefined);
  const band = card?.bands.find((one) => (far ? one.id === card.id : at.y - card.y <= one.top + one.height));
  if (card && band) return { on: 'band', id: band.id, card, band };
  const box = boxAt(scene, at, zoom);
  const wire = far || box ? undefined : wireAt(scene, at, 6 / zoom);
  return wire ? { on: 'wire', id: wire.id, wire } : box;
}
