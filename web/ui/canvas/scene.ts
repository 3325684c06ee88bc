import {
  around,
  branchesOf,
  childrenOf,
  type Graph,
  labelOf,
  type Point,
  partsOf,
  plus,
  type Rect,
  type Row,
  type TypeTable,
  unclearAmong,
} from '../graph';
import type { Box } from '../wire/asset.gen';
import { bandRect, type Card, cardFor } from './cards';
import { fonts, widthOf } from './paint/text';
import { routeFamily, routeTransitions, type Wire } from './routes';

/** Where everything in a graph is drawn. */
export interface Scene {
  graph: Graph;
  types: TypeTable;
  parts: ReadonlyMap<string, Row>;
  /** By id, in the order of painting. */
  cards: ReadonlyMap<string, Card>;
  wires: readonly Wire[];
  boxes: readonly Box[];
  /** How many nodes each folded node hides. */
  folds: ReadonlyMap<string, number>;
  /** Siblings whose order cannot be seen. */
  unclear: ReadonlySet<string>;
}

const MAX_LABEL_WIDTH = 200;

export function buildScene(graph: Graph, types: TypeTable, folded: readonly string[] = []): Scene {
  const folds = new Map<string, number>();
  const hidden = new Set<string>();
  for (const id of folded) {
    if (graph.kind !== 'tree') break;
    const below = branchesOf(graph, [id]);
    below.delete(id);
    if (below.size > 0) folds.set(id, below.size);
    for (const inner of below) hidden.add(inner);
  }
  const cards = new Map<string, Card>();
  for (const part of graph.kind === 'tree' ? graph.nodes : graph.states) {
    if (!hidden.has(part.id)) cards.set(part.id, cardFor(part));
  }
  const boxes = graph.boxes ?? [];
  return wired(
    { graph, types, parts: partsOf(graph), cards, wires: [], boxes, folds, unclear: new Set() },
    cards.keys(),
  );
}

/** The scene with some parts moved. It redoes only their families, so dragging costs little in a large tree. */
export function shifted(scene: Scene, ids: ReadonlySet<string>, by: Point): Scene {
  const cards = new Map(scene.cards);
  const parents = new Set<string>();
  for (const id of ids) {
    const card = cards.get(id);
    if (!card) continue;
    cards.set(id, { ...card, x: card.x + by.x, y: card.y + by.y });
    parents.add(id);
    if ('parent' in card.part && card.part.parent) parents.add(card.part.parent);
  }
  const boxes = scene.boxes.map((box) => (ids.has(box.id) ? { ...box, ...plus(box, by) } : box));
  return wired({ ...scene, cards, boxes }, parents);
}

/** Routes the wires of the given parents anew. */
function wired(scene: Scene, parents: Iterable<string>): Scene {
  const { graph, cards, parts, types } = scene;
  if (graph.kind === 'machine') {
    const labelWidth = (id: string) =>
      Math.ceil(Math.min(MAX_LABEL_WIDTH, 36 + widthOf(labelOf(parts.get(id) as Row, types), fonts.detail)));
    return { ...scene, wires: routeTransitions(graph.transitions ?? [], cards, labelWidth) };
  }
  const redone = new Set(parents);
  const wires = scene.wires.filter((wire) => !redone.has(wire.from));
  const unclear = new Set(scene.unclear);
  for (const id of redone) {
    const parent = cards.get(id);
    const nodes = childrenOf(graph, id);
    if (!parent || nodes.length === 0) continue;
    const children = nodes.flatMap((child) => cards.get(child.id) ?? []);
    for (const wire of routeFamily(parent, children)) wires.push(wire);
    for (const child of children) unclear.delete(child.id);
    for (const close of unclearAmong(children.sort((a, b) => a.x - b.x))) unclear.add(close);
  }
  return { ...scene, wires, unclear };
}

/** Where a part is drawn: a node's or decorator's own band, a transition's label, a comment box. */
export function partRect(scene: Scene, id: string): Rect | undefined {
  const row = scene.parts.get(id);
  if (row?.kind === 'box') return scene.boxes.find((box) => box.id === id);
  if (row?.kind === 'transition') return scene.wires.find((wire) => wire.id === id)?.label;
  const card = row && scene.cards.get(row.owner);
  const band = card?.bands.find((one) => one.id === id);
  return card && band && bandRect(card, band);
}

/** The rectangle around some parts with their whole cards. */
export function extentOf(scene: Scene, ids: readonly string[]): Rect | undefined {
  const rects = ids.flatMap((id) => {
    const row = scene.parts.get(id);
    return (row?.kind !== 'transition' && scene.cards.get(row?.owner ?? '')) || (partRect(scene, id) ?? []);
  });
  return rects.length > 0 ? around(rects) : undefined;
}

export function boundsOf(scene: Scene): Rect {
  return around([...scene.cards.values(), ...scene.boxes, ...scene.wires]);
}
