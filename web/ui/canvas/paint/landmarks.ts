import {
  contains,
  type Graph,
  grown,
  labelOf,
  outline,
  overlaps,
  type Rect,
  type Row,
  remembered,
  topOf,
} from '../../graph';
import { isLit } from './looks';
import type { Brush } from './picture';
import { fillRound } from './shapes';
import { fitted, fonts, widthOf, writeCentred } from './text';

const MAX_TRIED = 48;
const MAX_WIDTH = 120;
const HEIGHT = 15;

/** States, the nodes that have children, and last the tasks that have a name, the nearest to a root first. */
const landmarksOf = remembered((graph: Graph) => {
  const parents = new Set<string | undefined>();
  const rows: Row[] = [];
  for (const row of outline(graph)) {
    if (row.kind === 'node') parents.add(row.part.parent);
    if (row.kind === 'state' || (row.kind === 'node' && row.part.type !== 'Root')) rows.push(row);
  }
  return rows
    .filter((row) => row.kind === 'state' || parents.has(row.id) || (row.kind === 'node' && row.part.name))
    .sort((a, b) => Number(parents.has(b.id)) - Number(parents.has(a.id)) || a.depth - b.depth);
});

/** Names the main branches from far away, as a map does its cities: at a fixed size, and where there is room. */
export function paintLandmarks(brush: Brush) {
  const { ctx, ink, scene, visible, zoom } = brush;
  const taken: Rect[] = [];
  let tried = 0;
  ctx.save();
  ctx.scale(1 / zoom, 1 / zoom);
  for (const row of landmarksOf(scene.graph)) {
    const card = scene.cards.get(row.id);
    if (!card || !contains(visible, card)) continue;
    if (++tried > MAX_TRIED) break;
    const text = fitted(
      `${row.index === undefined ? '' : `${row.index} · `}${labelOf(row, scene.types)}`,
      fonts.line,
      MAX_WIDTH,
    );
    const width = widthOf(text, fonts.line) + 6;
    const [x, y] = [topOf(card).x * zoom, card.y * zoom - HEIGHT / 2 - 2];
    const plate = { x: x - width / 2, y: y - HEIGHT / 2, width, height: HEIGHT };
    if (taken.some((other) => overlaps(other, plate))) continue;
    taken.push(grown(plate, 6));
    fillRound(brush, plate, 4, ink.bg, 0.85);
    writeCentred(brush, text, x, y + 0.5, fonts.line, isLit(brush, card) ? ink['accent-text'] : ink['text-soft']);
  }
  ctx.restore();
}
