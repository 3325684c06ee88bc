import {
  branchesOf,
  childrenOf,
  connect,
  encloses,
  type Graph,
  insertAbove,
  isRoot,
  labelOf,
  minus,
  moveBy,
  nodeOf,
  type Point,
  partsOf,
  plus,
  type Row,
  rankingsOf,
  reordered,
  rowsOf,
  takesChildren,
} from '../../graph';
import type { Node, State } from '../../wire';
import { wireAt } from '../hit';
import { type Scene, shifter } from '../scene';
import { change, preview, viewport } from '../state';
import { carryOut, type Plan, previewOf, refusalOf } from './plan';
import type { Drag, Pointer } from './track';

/** How near, on the screen, a node must come to lining up for it to do so. */
const SNAP = 6;

/** What goes along with the dragged: a comment box's contents, and a parent's subtree. */
function following(scene: Scene, ids: readonly string[], alone: boolean): Set<string> {
  const { graph, boxes, cards, folds } = scene;
  const held = alone ? [] : boxes.filter(({ id }) => ids.includes(id));
  const inside = held.flatMap((box) =>
    [...cards.values(), ...boxes].filter((one) => encloses(box, one)).map(({ id }) => id),
  );
  const all = [...ids, ...inside];
  if (graph.kind !== 'tree') return new Set(all);
  return new Set([...all, ...branchesOf(graph, [...(alone ? [] : ids), ...all.filter((id) => folds.has(id))])]);
}

/** Lines a node up with its parent and its siblings, and a state with any other. */
function snapped(graph: Graph, grabbed: Row | undefined, moving: ReadonlySet<string>, by: Point): Point {
  const nearest = (wanted: number, lines: number[]) =>
    lines
      .filter((line) => Math.abs(line - wanted) * viewport.zoom <= SNAP && Math.abs(line - wanted) <= 2 * SNAP)
      .sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted))[0] ?? wanted;
  const still = (parts: readonly (Node | State | undefined)[]) =>
    parts.flatMap((part) => (part && !moving.has(part.id) ? part : []));
  if (grabbed?.kind !== 'node' && grabbed?.kind !== 'state') return { x: Math.round(by.x), y: Math.round(by.y) };
  const { part } = grabbed;
  const parent = 'parent' in part ? part.parent : undefined;
  const columns = graph.kind === 'tree' ? still([nodeOf(graph, parent)]) : still(graph.states);
  const levels = graph.kind === 'tree' ? still(childrenOf(graph, parent ?? '')) : columns;
  return {
    x: Math.round(
      nearest(
        by.x,
        columns.map(({ x }) => x - part.x),
      ),
    ),
    y: Math.round(
      nearest(
        by.y,
        levels.map(({ y }) => y - part.y),
      ),
    ),
  };
}

/** Dropping a free node on a wire: a composite goes in between, and a task joins the wire's parent. */
function planInsertion(
  scene: Scene,
  ids: readonly string[],
  moving: ReadonlySet<string>,
  at: Point,
  by: Point,
): Plan | undefined {
  const { graph: tree, types } = scene;
  const node = ids.length === 1 ? nodeOf(tree, ids[0]) : undefined;
  if (tree.kind !== 'tree' || !node || isRoot(node)) return undefined;
  const isComposite = takesChildren(node, types);
  const isFree = !nodeOf(tree, node.parent) || (isComposite && childrenOf(tree, node.id).length === 0);
  if (!isFree) return undefined;
  const own = branchesOf(tree, [node.id]);
  const wire = wireAt(scene, at, 12 / viewport.zoom, ({ from, to }) => !own.has(from) && !own.has(to));
  const [parent, child] = wire ? [nodeOf(tree, wire.from), nodeOf(tree, wire.to)] : [];
  if (!wire || !parent || !child) return undefined;
  const name = (id: string) => labelOf(scene.parts.get(id) as Row, types);
  if (isComposite) {
    return {
      label: 'Insert node',
      hint: `Insert above ${name(child.id)}`,
      target: wire.points,
      build: () => insertAbove(tree, types, node, child),
    };
  }
  const level = { x: by.x, y: child.y - node.y };
  const build = () => ({
    ops: [...moveBy(tree, moving, level), ...connect(tree, types, parent, { ...node, ...plus(node, level) }).ops],
    needsRoom: [node.id],
  });
  return { label: 'Connect', hint: `Add under ${name(parent.id)}`, target: wire.points, build };
}

function withMoved(graph: Graph, moving: ReadonlySet<string>, by: Point): Graph {
  const moved = <P extends Node | State>(part: P) => (moving.has(part.id) ? { ...part, ...plus(part, by) } : part);
  return graph.kind === 'tree'
    ? { ...graph, nodes: graph.nodes.map(moved) }
    : { ...graph, states: graph.states.map(moved) };
}

/** Drags nodes, states and comment boxes, and shows the order that letting go would give. */
export function move(scene: Scene, start: Pointer, ids: readonly string[], grabbed: string): Drag {
  const { graph } = scene;
  const prepare = (alone: boolean) => {
    const moving = following(scene, ids, alone);
    const atStake = rankingsOf(graph, moving).filter((ranking) => ranking.some(({ id }) => !moving.has(id)));
    return { alone, moving, atStake, shift: shifter(scene, moving) };
  };
  let held = prepare(start.alt);
  // Counting the whole graph anew is the costly part, and is needed only when the order changes.
  let counted = { order: '', parts: scene.parts };

  const follow = ({ at, alt }: Pointer) => {
    if (alt !== held.alone) held = prepare(alt);
    const { moving, atStake } = held;
    const by = snapped(graph, scene.parts.get(grabbed), moving, minus(at, start.at));
    return { moving, atStake, by, plan: planInsertion(scene, ids, moving, at, by) };
  };

  return {
    scrolls: true,
    move(pointer) {
      const { moving, atStake, by, plan } = follow(pointer);
      const swapped = atStake.flatMap((ranking) =>
        reordered(
          ranking,
          new Map(ranking.filter(({ id }) => moving.has(id)).map((part) => [part.id, plus(part, by)])),
        ),
      );
      const order = swapped.join(' ');
      if (order !== counted.order)
        counted = { order, parts: order ? partsOf(withMoved(graph, moving, by)) : scene.parts };
      const { parts } = counted;
      const transitions =
        graph.kind === 'machine'
          ? rowsOf(
              graph,
              (graph.transitions ?? []).map(({ id }) => id),
            )
          : undefined;
      const marked =
        transitions?.filter(({ id, index }) => parts.get(id)?.index !== index).map(({ id }) => id) ?? swapped;
      preview.value = {
        ...previewOf(plan, pointer.client),
        scene: { ...held.shift(by), parts },
        swapped: new Set(marked),
      };
    },
    drop(pointer) {
      const { moving, by, plan } = follow(pointer);
      if (plan && !refusalOf(plan)) carryOut(plan);
      else if (!counted.order) change('Move', (latest) => moveBy(latest, moving, by));
      else {
        const needsRoom = held.alone ? [] : ids.filter((id) => counted.order.split(' ').includes(id));
        change('Reorder', (latest) => ({ ops: moveBy(latest, moving, by), needsRoom }));
      }
    },
  };
}
