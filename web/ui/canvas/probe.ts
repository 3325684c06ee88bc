// A canvas has no elements for tests and screenshot scripts to find, so it answers for its parts itself.
import type { ReadonlySignal } from '@preact/signals';
import { bottomOf, centreOf, labelOf, type Point, type Rect, topOf } from '../graph';
import { countChip, foldChip } from './hit';
import type { PartOverlay } from './overlay';
import { isDim } from './paint/looks';
import { notesOf, sideOf } from './paint/notes';
import type { Picture } from './paint/picture';
import { platesShown } from './plates';
import { extentOf, partRect } from './scene';
import type { View, Viewport } from './viewport';

/** How a part is drawn. Places are the page's, as in pointer events. */
export interface DrawnPart {
  label: string;
  index?: number;
  rect: Rect;
  spots: Record<'centre' | 'in' | 'out' | 'wire' | 'fold' | 'count', Point>;
  /** Zoomed out: the name that is written at a fixed size, and where. */
  plate?: { text: string; rect: Rect };
  dim: boolean;
  selected: boolean;
  swapped: boolean;
  tint?: 'self' | 'lowerPriority';
  side?: string;
  notes: string[];
  problems: number;
  peers: string[];
  mark?: PartOverlay;
}

export interface Probe {
  /** The name of the graph that is drawn. */
  name(): string | undefined;
  part(id: string): DrawnPart | undefined;
  selected(): string[];
  view(): View;
  toClient(point: Point): Point;
}

function describePart(picture: Picture, viewport: Viewport, id: string): DrawnPart | undefined {
  const { scene, tints } = picture;
  const [row, rect, whole] = [scene.parts.get(id), partRect(scene, id), extentOf(scene, [id])];
  // Until the node types arrive, labels and ports are provisional.
  if (!row || !rect || !whole || scene.types.size === 0) return undefined;
  const card = scene.cards.get(id);
  const [turn = rect, end = rect] = scene.wires.find((wire) => wire.id === id)?.points.slice(-2) ?? [];
  const plate = platesShown(scene, viewport.zoom).find(({ card }) => card.id === id);
  const spots = {
    centre: centreOf(rect),
    in: topOf(whole),
    out: bottomOf(whole),
    wire: { x: turn.x * 0.7 + end.x * 0.3, y: turn.y * 0.7 + end.y * 0.3 },
    fold: centreOf(card ? foldChip(card) : rect),
    count: { x: countChip(rect).x + 8, y: centreOf(countChip(rect)).y },
  };
  return {
    label: labelOf(row, scene.types),
    index: row.index,
    rect: { ...viewport.toClient(rect), width: rect.width * viewport.zoom, height: rect.height * viewport.zoom },
    spots: Object.fromEntries(Object.entries(spots).map(([name, at]) => [name, viewport.toClient(at)])) as typeof spots,
    plate: plate && {
      text: [plate.row.index, ...plate.lines].filter((word) => word !== undefined && word !== '').join(' '),
      rect: {
        ...viewport.toClient({ x: plate.x / viewport.zoom, y: plate.y / viewport.zoom }),
        width: plate.width,
        height: plate.height,
      },
    },
    dim: isDim(picture, id),
    selected: picture.selected?.has(id) ?? false,
    swapped: picture.swapped?.has(id) ?? false,
    tint: tints?.self.has(id) ? 'self' : tints?.lowerPriority.has(id) ? 'lowerPriority' : undefined,
    side: card && sideOf(picture, card),
    notes: card ? notesOf(picture, card).map(({ text }) => text) : [],
    problems: picture.problems?.get(id)?.length ?? 0,
    peers: (picture.peers ?? []).filter(({ ids }) => ids.includes(id)).map(({ name }) => name),
    mark: picture.marks?.get(id),
  };
}

export function attachProbe(
  canvas: HTMLCanvasElement,
  viewport: Viewport,
  picture: ReadonlySignal<Picture | undefined>,
) {
  const probe: Probe = {
    name: () => picture.value?.scene.graph.name,
    part: (id) => picture.value && describePart(picture.value, viewport, id),
    selected: () => [...(picture.value?.selected ?? [])],
    view: () => viewport.view.value,
    toClient: (point) => viewport.toClient(point),
  };
  Object.assign(canvas, { probe });
}
