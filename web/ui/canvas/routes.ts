import {
  around,
  bottomOf,
  centreOf,
  contains,
  distance,
  grown,
  minus,
  type Point,
  type Rect,
  ROW_HEIGHT,
  topOf,
} from '../graph';
import type { Transition } from '../wire/asset.gen';
import type { Card } from './cards';

/** The line from a parent to a child, which has the child's id, or a transition, which has its own. */
export interface Wire extends Rect {
  id: string;
  from: string;
  to: string;
  points: readonly Point[];
  /** Where a transition's label is. */
  label?: Rect;
}

const STUB = 14;
const BUS_RISE = 30;
const LABEL_HEIGHT = 22;
const MIN_LABEL_WIDTH = 72;
const LANE = 34;
const CURVE_STEPS = 24;

/** Routes the wires of one parent. Children below it share one level run, so that their order reads along it. */
export function routeFamily(parent: Card, children: readonly Card[]): Wire[] {
  const start = bottomOf(parent);
  const isBelow = (child: Card) => child.y >= start.y + STUB;
  const highest = children.reduce((top, child) => (isBelow(child) ? Math.min(top, child.y) : top), Infinity);
  const bus = Math.max(highest - BUS_RISE, (start.y + highest) / 2);
  return children.map((child) => {
    const end = topOf(child);
    const turns = isBelow(child)
      ? [
          { x: start.x, y: bus },
          { x: end.x, y: bus },
        ]
      : detour(parent, child);
    const points = [start, ...turns, end];
    const { x, y, width, height } = around(points);
    return { id: child.id, from: parent.id, to: child.id, points, x, y, width, height };
  });
}

/** The way round to a child that is not below its parent. */
function detour(parent: Card, child: Card): Point[] {
  const [start, end] = [bottomOf(parent), topOf(child)];
  const apart = Math.abs(start.x - end.x) > parent.width + STUB;
  const side = apart ? (start.x + end.x) / 2 : Math.max(parent.x + parent.width, child.x + child.width) + STUB;
  const [low, high] = [start.y + STUB, end.y - STUB];
  return [
    { x: start.x, y: low },
    { x: side, y: low },
    { x: side, y: high },
    { x: end.x, y: high },
  ];
}

/** An arc from edge to edge, whose middle is `bend` to the left of the straight way. */
function arc(from: Card, to: Card, bend: number): Point[] {
  // Between the title bands, so that states side by side are joined by a level line.
  const [a, b] = [centreOf({ ...from, height: ROW_HEIGHT }), centreOf({ ...to, height: ROW_HEIGHT })];
  const along = minus(b, a);
  const length = distance(a, b) || 1;
  const at = (t: number): Point => {
    const aside = (4 * t * (1 - t) * bend) / length;
    return { x: a.x + along.x * t + along.y * aside, y: a.y + along.y * t - along.x * aside };
  };
  const leaves = (rect: Rect, inside: number, outside: number) => {
    for (let i = 0; i < 12; i++) {
      const middle = (inside + outside) / 2;
      if (contains(rect, at(middle))) inside = middle;
      else outside = middle;
    }
    return outside;
  };
  const first = leaves(from, 0, 1);
  const last = Math.max(first, leaves(grown(to, 2), 1, 0));
  return Array.from({ length: CURVE_STEPS + 1 }, (_, i) => at(first + ((last - first) * i) / CURVE_STEPS));
}

function loop(card: Card, lane: number): Point[] {
  const { x, y } = topOf(card);
  return Array.from({ length: CURVE_STEPS + 1 }, (_, i) => {
    const angle = (Math.PI * i) / CURVE_STEPS;
    return { x: x + 30 - Math.cos(angle) * (28 + lane * 8), y: y - 1 - Math.sin(angle) * (40 + lane * 26) };
  });
}

/** Routes transitions so that those between the same states lie side by side, and lines and labels avoid the rest. */
export function routeTransitions(
  transitions: readonly Transition[],
  cards: ReadonlyMap<string, Card>,
  labelWidth: (id: string) => number,
): Wire[] {
  const lanes = new Map<string, number>();
  const ways = new Set(transitions.map(({ from, to }) => `${from} ${to}`));
  const taken: Rect[] = [...cards.values()];
  return transitions.flatMap(({ id, from, to }) => {
    const [source, target] = [cards.get(from), cards.get(to)];
    if (!source || !target) return [];
    const lane = lanes.get(`${from} ${to}`) ?? 0;
    lanes.set(`${from} ${to}`, lane + 1);
    const twoWay = ways.has(`${to} ${from}`);
    const bend = (lane + (twoWay ? 0.5 : 0)) * LANE;
    const near = grown(around([source, target]), 200);
    const obstacles = [...cards.values()].filter((card) => card !== source && card !== target && contains(near, card));
    const isClear = (line: Point[]) => !obstacles.some((card) => line.some((p) => contains(grown(card, 14), p)));
    let points = source === target ? loop(source, lane) : arc(source, target, bend);
    for (const extra of source === target || isClear(points)
      ? []
      : twoWay
        ? [60, 110, 170]
        : [60, -60, 110, -110, 170, -170]) {
      const detoured = arc(source, target, Math.sign(extra) * bend + extra);
      if (!isClear(detoured)) continue;
      points = detoured;
      break;
    }
    // A label on a level line leaves room for the arrowhead.
    const span = around(points);
    const room = span.height < 2 * LABEL_HEIGHT ? Math.max(MIN_LABEL_WIDTH, Math.floor(span.width) - 32) : Infinity;
    const label = placeLabel(points, Math.min(room, labelWidth(id)), taken);
    taken.push(label);
    return [{ id, from, to, points, label, ...around([...points, label]) }];
  });
}

function placeLabel(points: readonly Point[], width: number, taken: readonly Rect[]): Rect {
  const covered = (a: Rect, b: Rect) =>
    Math.max(0, Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) + 4) *
    Math.max(0, Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) + 4);
  let best = { rect: around(points), cost: Infinity };
  for (const step of [0, -3, 3, -6, 6, -8, 8]) {
    const { x, y } = points[CURVE_STEPS / 2 + step] as Point;
    const rect = { x: Math.round(x - width / 2), y: Math.round(y - LABEL_HEIGHT / 2), width, height: LABEL_HEIGHT };
    const cost = taken.reduce((sum, other) => sum + covered(rect, other), 0);
    if (cost < best.cost) best = { rect, cost };
    if (cost === 0) break;
  }
  return best.rect;
}
