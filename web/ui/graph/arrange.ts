// Moves that keep the order in which things run, and the one that changes it on purpose.
import type { Node, Op, State, Tree } from '../wire';
import { type Graph, isEventRoot } from './document';
import { around, minus, type Point, plus, type Rect } from './geometry';
import { rectOf } from './metrics';
import { type Change, moveTo, Refusal } from './ops';
import { branchesOf, childrenOf, compareLayout, type Placed, rankedTransitions } from './order';
import { nodeOf, rowsOf } from './outline';

export type Places = Map<string, Point>;

export function branchNodes(tree: Tree, ids: Iterable<string>): Node[] {
  return [...branchesOf(tree, ids)].flatMap((id) => nodeOf(tree, id) ?? []);
}

export function branchRect(tree: Tree, ids: Iterable<string>): Rect {
  return around(branchNodes(tree, ids).map(rectOf));
}

/** Adds to `places` a move of whole branches. */
export function shiftBranches(tree: Tree, ids: Iterable<string>, by: Point, places: Places = new Map()): Places {
  for (const node of branchNodes(tree, ids)) places.set(node.id, plus(places.get(node.id) ?? node, by));
  return places;
}

/** The lists, each in order, whose order would be at stake if these nodes or states moved. */
export function rankingsOf(graph: Graph, ids: Iterable<string>): (readonly Placed[])[] {
  if (graph.kind === 'tree') {
    const parents = new Set(
      [...ids].map((id) => nodeOf(graph, id)).flatMap((node) => (node ? (node.parent ?? '') : [])),
    );
    return [...parents].map((id) => (id ? childrenOf(graph, id) : childrenOf(graph, '').filter(isEventRoot)));
  }
  const { fromAny, own } = rankedTransitions(graph);
  return [fromAny, ...own.values()].map((exits) => placedParts(graph, new Set(exits.map(({ to }) => to))));
}

function placedParts(graph: Graph, ids: Iterable<string>): (Node | State)[] {
  return rowsOf(graph, ids).flatMap((row) => (row.kind === 'node' || row.kind === 'state' ? [row.part] : []));
}

/**
 * Makes `places` give a wanted order where only a tie stands in the way, by parting the tied by one unit.
 * Returns false if some are plainly the wrong way round.
 */
export function holdOrder(wanted: readonly Placed[], places: Places): boolean {
  let before: Placed | undefined;
  let beforeAskedX = -Infinity;
  for (const item of wanted) {
    const { x, y } = places.get(item.id) ?? item;
    const placed = { id: item.id, x: Math.round(x), y: Math.round(y) };
    if (placed.x < beforeAskedX) return false;
    beforeAskedX = placed.x;
    if (before && compareLayout(before, placed) >= 0) {
      placed.x = before.x + 1;
      places.set(item.id, placed);
    }
    before = placed;
  }
  return true;
}

/** Moves nodes, with what hangs below them, or states, unless that would change what runs first. */
function rearrange(graph: Graph, wanted: Places): Op[] {
  const places = new Map(wanted);
  for (const [id, place] of places) {
    const node = nodeOf(graph, id);
    if (graph.kind !== 'tree' || !node) continue;
    for (const child of childrenOf(graph, id))
      if (!places.has(child.id)) places.set(child.id, plus(child, minus(place, node)));
  }
  const rankings = rankingsOf(graph, places.keys());
  // A state is in several rankings, so parting it from one neighbour can tie it with another.
  const all = graph.kind === 'machine' ? [...rankings, ...rankings] : rankings;
  const held = all.every((ranking) => holdOrder(ranking, places));
  if (!held || rankings.some((ranking) => reordered(ranking, places).length > 0)) {
    throw new Refusal('That would change the order in which they run. Select the ones in between too.');
  }
  return moveTo(graph, places);
}

/** Those of a ranking that would stand elsewhere in it at their new places. */
export function reordered(ranking: readonly Placed[], places: ReadonlyMap<string, Point>): string[] {
  const moved = ranking.map(({ id, x, y }) => {
    const place = places.get(id) ?? { x, y };
    return { id, x: Math.round(place.x), y: Math.round(place.y) };
  });
  return moved.sort(compareLayout).flatMap(({ id }, i) => (id === ranking[i]?.id ? [] : id));
}

export function alignTops(graph: Graph, ids: Iterable<string>): Op[] {
  const parts = placedParts(graph, ids);
  const { y } = around(parts);
  return rearrange(graph, new Map(parts.map(({ id, x }) => [id, { x, y }])));
}

export function alignCentres(graph: Graph, ids: Iterable<string>): Op[] {
  const parts = placedParts(graph, ids);
  const span = around(parts);
  return rearrange(graph, new Map(parts.map(({ id, y }) => [id, { x: span.x + span.width / 2, y }])));
}

/** Spaces evenly from the leftmost to the rightmost. */
export function distribute(graph: Graph, ids: Iterable<string>): Op[] {
  const parts = placedParts(graph, ids).sort(compareLayout);
  const span = around(parts);
  const step = span.width / Math.max(1, parts.length - 1);
  return rearrange(graph, new Map(parts.map(({ id, y }, i) => [id, { x: span.x + i * step, y }])));
}

/** Swaps a node's branch with that of its neighbour on the left (-1) or on the right (1). */
export function swapWithSibling(tree: Tree, node: Node, side: -1 | 1): Change {
  const siblings = rankingsOf(tree, [node.id])[0] ?? [];
  const at = siblings.indexOf(node);
  const first = Math.min(at, at + side);
  const [left, right] = [siblings[first], siblings[first + 1]];
  if (at < 0 || !left || !right) return { ops: [] };
  const [a, b] = [branchRect(tree, [left.id]), branchRect(tree, [right.id])];
  const wanted = siblings.toSpliced(first, 2, right, left);
  const swapped = (toRight: number, toLeft: number) =>
    shiftBranches(tree, [right.id], { x: toLeft, y: 0 }, shiftBranches(tree, [left.id], { x: toRight, y: 0 }));
  // Trading the room of the whole branches is tidier, but in a tangle only trading centres is sure to work.
  const byRoom = swapped(b.x + b.width - a.x - a.width, a.x - b.x);
  const places = holdOrder(wanted, byRoom) ? byRoom : swapped(right.x - left.x, left.x - right.x);
  holdOrder(wanted, places);
  return { ops: moveTo(tree, places), needsRoom: [left.id, right.id] };
}
