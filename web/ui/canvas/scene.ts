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
  remembered,
  type TypeTable,
  unclearAmong,
} from '../graph';
import type { Box, Machine, Tree } from '../wire/asset.gen';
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
  const bare = { graph, types, parts: partsOf(graph), cards, boxes: graph.boxes ?? [], folds };
  return {
    ...bare,
    ...(graph.kind === 'tree' ? join(familiesOf(graph, cards).map(wireFamily)) : wireMachine(graph, bare)),
  };
}

type Wiring = Pick<Scene, 'wires' | 'unclear'>;

/** A parent's card, and then its children's. */
type Family = [Card, ...Card[]];

function familiesOf(tree: Tree, cards: Scene['cards']): Family[] {
  const families: Family[] = [];
  for (const parent of cards.values()) {
    const family: Family = [parent];
    for (const child of childrenOf(tree, parent.id)) {
      const card = cards.get(child.id);
      if (card) family.push(card);
    }
    if (family.length > 1) families.push(family);
  }
  return families;
}

interface FamilyWiring {
  family: Family;
  wires: readonly Wire[];
  unclear: readonly string[];
}

const wirings = new WeakMap<Card, FamilyWiring>();

/** An edit leaves most cards as they were, and so most families' wires. */
function wireFamily(family: Family): FamilyWiring {
  const known = wirings.get(family[0]);
  if (known?.family.length === family.length && known.family.every((card, i) => card === family[i])) return known;
  const children = family.slice(1).sort((a, b) => a.x - b.x);
  const wiring = { family, wires: routeFamily(family[0], children), unclear: unclearAmong(children) };
  wirings.set(family[0], wiring);
  return wiring;
}

function join(families: readonly Omit<FamilyWiring, 'family'>[]): Wiring {
  const wires: Wire[] = [];
  const unclear = new Set<string>();
  for (const family of families) {
    for (const wire of family.wires) wires.push(wire);
    for (const id of family.unclear) unclear.add(id);
  }
  return { wires, unclear };
}

function wireMachine(machine: Machine, { cards, parts, types }: Pick<Scene, 'cards' | 'parts' | 'types'>): Wiring {
  const labelWidth = (id: string) =>
    Math.ceil(Math.min(MAX_LABEL_WIDTH, 36 + widthOf(labelOf(parts.get(id) as Row, types), fonts.detail)));
  return { wires: routeTransitions(machine.transitions ?? [], cards, labelWidth), unclear: new Set() };
}

/**
 * Prepares to show a scene with some parts moved, frame after frame. Each scene that it gives
 * replaces the last, whose cards it moves in place, so that a frame of a large drag makes little garbage.
 */
export function shifter(scene: Scene, ids: ReadonlySet<string>): (by: Point) => Scene {
  const { graph } = scene;
  const cards = new Map(scene.cards);
  const riders = [...ids].flatMap((id) => scene.cards.get(id) ?? []).map((from) => ({ from, card: { ...from } }));
  for (const { card } of riders) cards.set(card.id, card);
  const families = graph.kind === 'tree' ? familiesOf(graph, scene.cards) : [];
  const moving = (family: Family) => family.filter(({ id }) => ids.has(id)).length;
  const still = families.filter((family) => moving(family) === 0).map(wireFamily);
  const carried = families.filter((family) => moving(family) === family.length).map(wireFamily);
  const stretched = families.filter((family) => moving(family) % family.length > 0);
  const carriedWires = carried.flatMap(({ wires }) => wires);
  const resting = join([...still, ...carried.map(({ unclear }) => ({ wires: [], unclear }))]);

  return (by) => {
    for (const { from, card } of riders) {
      card.x = from.x + by.x;
      card.y = from.y + by.y;
    }
    const boxes = scene.boxes.map((box) => (ids.has(box.id) ? { ...box, ...plus(box, by) } : box));
    const moved = { ...scene, cards, boxes };
    if (graph.kind === 'machine') return { ...moved, ...wireMachine(graph, moved) };
    const redone = join(
      stretched.map((family) => wireFamily(family.map(({ id }) => ({ ...cards.get(id) })) as Family)),
    );
    const wires = resting.wires.concat(
      carriedWires.map((wire) => shiftWire(wire, by)),
      redone.wires,
    );
    return { ...moved, wires, unclear: new Set([...resting.unclear, ...redone.unclear]) };
  };
}

function shiftWire({ id, from, to, points, x, y, width, height }: Wire, by: Point): Wire {
  return { id, from, to, points: points.map((point) => plus(point, by)), x: x + by.x, y: y + by.y, width, height };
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

export const boundsOf = remembered((scene: Scene) => around([...scene.cards.values(), ...scene.boxes, ...scene.wires]));
