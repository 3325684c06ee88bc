import type { Json, Op } from '../wire';
import { type Graph, refOf } from './document';
import type { Point } from './geometry';
import { childrenOf } from './order';
import { partsOf, pathOf, type Row, rowsOf } from './outline';

/** The ops of one edit, and the parts to select once it is made. */
export interface Change {
  ops: Op[];
  select?: string[];
  /** Nodes whose branches have new places, which their neighbours must keep clear of. */
  needsRoom?: readonly string[];
}

/** Thrown for an edit that cannot be made. Its message tells the designer why. */
export class Refusal extends Error {}

export function refuseIf(reason: string | undefined | false): void {
  if (reason) throw new Refusal(reason);
}

const ID_LETTERS = 'abcdefghijkmnpqrstuvwxyz23456789';

/** A short random id, so that two people never mint the same one. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => ID_LETTERS[byte % ID_LETTERS.length]).join('');
}

/** Sets a field, or with no value removes it. */
export function set(graph: Graph, path: readonly string[], value?: unknown): Op {
  return { op: 'set', asset: refOf(graph), path: [...path], ...(value !== undefined && { value: value as Json }) };
}

export function insert(graph: Graph, list: readonly string[], value: unknown, index?: number): Op {
  return {
    op: 'insert',
    asset: refOf(graph),
    path: [...list],
    value: value as Json,
    ...(index !== undefined && { index }),
  };
}

export function remove(graph: Graph, row: Row): Op {
  return { op: 'remove', asset: refOf(graph), path: pathOf(row) };
}

export function setField(graph: Graph, row: Row, field: string, value?: unknown): Op {
  return set(graph, [...pathOf(row), field], value);
}

/** Moves nodes, states and boxes, naming only the coordinates that change. */
export function moveTo(graph: Graph, places: ReadonlyMap<string, Point>): Op[] {
  const ops: Op[] = [];
  for (const [id, place] of places) {
    const row = partsOf(graph).get(id);
    if (!row || !('x' in row.part)) continue;
    for (const axis of ['x', 'y'] as const) {
      const value = Math.round(place[axis]);
      if (value !== row.part[axis]) ops.push(setField(graph, row, axis, value));
    }
  }
  return ops;
}

export function moveBy(graph: Graph, ids: Iterable<string>, by: Point): Op[] {
  const places = new Map<string, Point>();
  for (const { id, part } of rowsOf(graph, ids))
    if ('x' in part) places.set(id, { x: part.x + by.x, y: part.y + by.y });
  return moveTo(graph, places);
}

/** Deletes parts. A node's children stay, unconnected; a state takes its transitions with it; the Root stays. */
export function deleteParts(graph: Graph, ids: Iterable<string>): Op[] {
  const lastRoot = graph.kind === 'tree' ? graph.nodes.filter((node) => node.type === 'Root') : [];
  const doomed = new Set(ids);
  if (lastRoot.every((root) => doomed.has(root.id))) doomed.delete(lastRoot[0]?.id ?? '');
  const ops: Op[] = [];
  if (graph.kind === 'machine') {
    for (const { id, from, to } of graph.transitions ?? []) if (doomed.has(from) || doomed.has(to)) doomed.add(id);
    if (doomed.has(graph.initial ?? '')) {
      ops.push(set(graph, ['initial'], graph.states.find((state) => !state.any && !doomed.has(state.id))?.id));
    }
  }
  for (const row of rowsOf(graph, doomed)) {
    if (goesWithHolder(row, doomed)) continue;
    if (graph.kind === 'tree' && row.kind === 'node') {
      const orphans = childrenOf(graph, row.id).filter((child) => !doomed.has(child.id));
      ops.push(...orphans.map((child) => set(graph, ['nodes', child.id, 'parent'])));
    }
    ops.push(remove(graph, row));
  }
  return ops;
}

/** Whether the node, state or group that holds this part is itself among the ids. */
export function goesWithHolder(row: Row, ids: ReadonlySet<string>): boolean {
  return row.list.some((step, i) => i % 2 === 1 && ids.has(step));
}

/** Disables the parts, or enables them if all are disabled already. */
export function toggleDisabled(graph: Graph, ids: Iterable<string>): Op[] {
  const rows = rowsOf(graph, ids).filter(
    (row) => row.kind !== 'box' && !(row.kind === 'node' && row.part.type === 'Root'),
  );
  const disable = rows.some((row) => row.inert !== 'disabled');
  return rows.map((row) => setField(graph, row, 'disabled', disable || undefined));
}

export function rename(graph: Graph, row: Row, name: string): Op[] {
  return [setField(graph, row, row.kind === 'box' ? 'text' : 'name', name.trim() || undefined)];
}

/** Moves a decorator, service or action to a list, before the item that is now at `index`. */
export function moveToList(graph: Graph, row: Row, list: readonly string[], index: number): Op[] {
  const items = listed(graph, list);
  const from = items.findIndex((item) => item.id === row.id);
  const to = from >= 0 && from < index ? index - 1 : index;
  return from === to ? [] : [remove(graph, row), insert(graph, list, row.part, to)];
}

/** The parts in one list of a node or state, in order. */
export function listed(graph: Graph, list: readonly string[]): readonly { id: string }[] {
  const holder = partsOf(graph).get(list.at(-2) ?? '')?.part as
    | Record<string, { id: string }[] | undefined>
    | undefined;
  return holder?.[list.at(-1) ?? ''] ?? [];
}
