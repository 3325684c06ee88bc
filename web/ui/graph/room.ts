// Moves the rest of a graph out of the way of what an edit has made taller, or put in a new place.
import { apply } from '../project/apply';
import { refKey } from '../project/value';
import type { Machine, Node, Op, State, Tree } from '../wire';
import { branchNodes, type Places, shiftBranches } from './arrange';
import { type Graph, isRoot } from './document';
import { around, bottomOf, encloses, type Rect } from './geometry';
import { LEVEL_GAP, NODE_WIDTH, PITCH, ROW_HEIGHT, rectOf, SIBLING_GAP } from './metrics';
import { type Change, moveTo, set } from './ops';
import { childrenOf } from './order';
import { ancestorsOf, nodeOf } from './outline';

/** Heights are compared in strips of this size. */
const STRIP = 16;
/** Cards with less than this between them count as touching. */
const LEAST_GAP = 8;

const footOf = (part: Node | State) => bottomOf(rectOf(part)).y;

function stripsOf(node: Node): number[] {
  const first = Math.floor(node.y / STRIP);
  return Array.from({ length: Math.floor(footOf(node) / STRIP) - first + 1 }, (_, i) => first + i);
}

/** Pushes branches to the left (-1) or the right (1) of a node's branch, each only as far as it must go, and in order. */
function pushAside(tree: Tree, id: string, side: -1 | 1, places: Places) {
  const start = nodeOf(tree, id);
  if (!start) return;
  // For each strip, the furthest centre on this side among the nodes that have moved.
  const front = new Map<number, number>();
  let furthest = -Infinity;
  const advance = (nodes: readonly Node[], push: number) => {
    for (const node of nodes) furthest = Math.max(furthest, side * node.x + push);
    for (const node of nodes)
      for (const strip of stripsOf(node))
        front.set(strip, Math.max(front.get(strip) ?? -Infinity, side * node.x + push));
  };
  advance(branchNodes(tree, [id]), 0);
  for (const node of [start, ...ancestorsOf(tree, id)]) {
    const siblings = childrenOf(tree, node.parent ?? '').filter((one) => node.parent || (isRoot(node) && isRoot(one)));
    const beyond = side > 0 ? siblings : siblings.toReversed();
    let [last, push] = [node, 0];
    for (const sibling of beyond.slice(beyond.indexOf(node) + 1)) {
      const branch = branchNodes(tree, [sibling.id]);
      let nearest = Infinity;
      for (const one of branch.filter(({ x }) => side * x < furthest + PITCH))
        for (const strip of stripsOf(one)) nearest = Math.min(nearest, side * one.x - (front.get(strip) ?? -Infinity));
      const slack = Math.max(0, side * (sibling.x - last.x) - PITCH);
      push = Math.max(0, push - slack, nearest < NODE_WIDTH + LEAST_GAP ? PITCH - nearest : 0);
      last = sibling;
      if (push === 0) continue;
      shiftBranches(tree, [sibling.id], { x: side * push, y: 0 }, places);
      advance(branch, push);
    }
  }
}

function makeWay(tree: Tree, id: string): Places {
  const places: Places = new Map();
  for (const side of [-1, 1] as const) pushAside(tree, id, side, places);
  return places;
}

/** Lowers the children of a node that has grown from `old`, if their wires have no room left. */
function lowerChildren(tree: Tree, old: Node): Places {
  const children = childrenOf(tree, old.id);
  const foot = footOf(nodeOf(tree, old.id) ?? old);
  const gap = children.reduce((least, { y }) => (y >= footOf(old) ? Math.min(least, y - foot) : least), Infinity);
  const lowered = gap < ROW_HEIGHT ? children.map(({ id }) => id) : [];
  return shiftBranches(tree, lowered, { x: 0, y: LEVEL_GAP - gap });
}

/** Lowers the states that one which has grown would run into, and those that they would. */
function lowerStates(machine: Machine, id: string): Places {
  const places: Places = new Map();
  const pushing: { state: State; foot: number }[] = [];
  for (const state of machine.states.toSorted((a, b) => a.y - b.y)) {
    const above = pushing.filter((other) => Math.abs(other.state.x - state.x) < NODE_WIDTH + LEAST_GAP);
    const foot = Math.max(...above.map((other) => other.foot));
    const y = state.y - foot < SIBLING_GAP ? foot + LEVEL_GAP : state.y;
    if (y !== state.y) places.set(state.id, { x: state.x, y });
    if (y !== state.y || state.id === id) pushing.push({ state, foot: footOf({ ...state, y }) });
  }
  return places;
}

const cardsOf = (graph: Graph): readonly (Node | State)[] => (graph.kind === 'tree' ? graph.nodes : graph.states);

/** Keeps each comment box around the cards that it held, with the margins that it had. */
function refitBoxes(before: Graph, after: Graph): Op[] {
  return (before.boxes ?? []).flatMap((box) => {
    const held = cardsOf(before).filter((card) => encloses(box, rectOf(card)));
    const [was, now] = [held, held.map((card) => cardOf(after, card.id) ?? card)].map((cards) =>
      around(cards.map(rectOf)),
    ) as [Rect, Rect];
    return (['x', 'y', 'width', 'height'] as const).flatMap((field) =>
      now[field] === was[field] ? [] : set(after, ['boxes', box.id, field], box[field] + now[field] - was[field]),
    );
  });
}

const cardOf = (graph: Graph, id: string) =>
  graph.kind === 'tree' ? nodeOf(graph, id) : graph.states.find((state) => state.id === id);

/** A change's ops, and after them the moves that give it room. They never change the order in which things run. */
export function withRoom(graph: Graph, { ops, needsRoom = [] }: Change): Op[] {
  const stacked = new Set(
    ops.flatMap(({ op, path = [] }) => (op === 'insert' && path.length > 2 ? String(path[1]) : [])),
  );
  if (stacked.size === 0 && needsRoom.length === 0) return ops;
  let all: Op[] = [];
  let now = graph;
  const make = (more: Op[]) => {
    if (more.length === 0) return;
    all = all.concat(more);
    now = apply(new Map([[refKey(graph), now]]), more).assets.get(refKey(graph)) as Graph;
  };
  const move = (places: (tree: Tree) => Places) => now.kind === 'tree' && make(moveTo(now, places(now)));
  make(ops);
  // What the change itself carried out of a box stays out.
  const boxed = needsRoom.length > 0 ? now : graph;
  for (const id of stacked) {
    const [old, grown] = [cardOf(graph, id), cardOf(now, id)];
    if (!old || !grown || rectOf(grown).height <= rectOf(old).height) continue;
    if (now.kind === 'machine') make(moveTo(now, lowerStates(now, id)));
    move((tree) => lowerChildren(tree, { ...(old as Node), y: grown.y }));
    move((tree) => makeWay(tree, id));
  }
  for (const id of needsRoom) move((tree) => makeWay(tree, id));
  return [...all, ...refitBoxes(boxed, now)];
}
