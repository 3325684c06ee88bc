// What the clipboard holds: parts in their file form, so that a tree's file can be pasted too.
import type { Box, Decorator, Node, Op, Part, Service, State, Transition, Tree } from '../wire';
import { branchNodes } from './arrange';
import { graft } from './build';
import { type Graph, isRoot, type TypeTable } from './document';
import { around, minus, type Point, plus, topOf } from './geometry';
import { takesChildren } from './legal';
import { rectOf } from './metrics';
import { type Change, goesWithHolder, insert, newId, refuseIf, set } from './ops';
import { compareLayout } from './order';
import { actionLists, nodeOf, outline, type Row, rowsOf, topmostNodes } from './outline';

export interface Clip {
  nodes?: Node[];
  states?: State[];
  transitions?: Transition[];
  boxes?: Box[];
  /** The rest were copied without what held them. */
  decorators?: Decorator[];
  services?: Service[];
  onEnter?: Part[];
  onUpdate?: Part[];
  onExit?: Part[];
}

const partLists = ['decorators', 'services', ...actionLists] as const;
const clipLists = ['nodes', 'states', 'transitions', 'boxes', ...partLists] as const;

/** The ids that a copy or a cut of a selection takes: nodes bring their branches, and states the transitions between them. */
export function reachOf(graph: Graph, selected: readonly string[]): Set<string> {
  if (graph.kind === 'tree') return new Set([...selected, ...branchNodes(graph, selected).map(({ id }) => id)]);
  const ids = new Set(selected);
  for (const { id, from, to } of graph.transitions ?? []) if (ids.has(from) && ids.has(to)) ids.add(id);
  return ids;
}

export function copy(graph: Graph, selected: readonly string[]): Clip | undefined {
  const ids = reachOf(graph, selected);
  const rows = [
    ...outline(graph).filter(({ id }) => ids.has(id)),
    ...rowsOf(graph, ids).filter(({ kind }) => kind === 'box'),
  ];
  const clip: Record<string, Row['part'][]> = {};
  for (const row of rows) {
    const isLoose = row.kind === 'transition' && !(ids.has(row.part.from) && ids.has(row.part.to));
    if (isLoose || goesWithHolder(row, ids) || (row.kind === 'node' && row.part.type === 'Root')) continue;
    const list = row.list.at(-1) as string;
    clip[list] ??= [];
    clip[list].push(row.part);
  }
  return Object.keys(clip).length > 0 ? clip : undefined;
}

const needs: Record<string, Record<string, string>> = {
  nodes: { type: 'string', x: 'number', y: 'number' },
  states: { x: 'number', y: 'number' },
  transitions: { from: 'string', to: 'string' },
  boxes: { x: 'number', y: 'number', width: 'number', height: 'number' },
};
const textFields = ['name', 'comment', 'parent', 'text', 'tree', 'machine', 'expr', 'event'];
const MAX_NESTING = 32;

function holdsParts(holder: unknown, depth = 0): boolean {
  if (typeof holder !== 'object' || holder === null || depth > MAX_NESTING) return false;
  return clipLists.every((name) => {
    const list = (holder as Record<string, unknown>)[name] ?? [];
    const fields = Object.entries({ id: 'string', ...(needs[name] ?? { type: 'string' }) });
    const isPart = (part: Record<string, unknown>) =>
      holdsParts(part, depth + 1) &&
      fields.every(([field, type]) => typeof part[field] === type) &&
      textFields.every((field) => typeof (part[field] ?? '') === 'string');
    return Array.isArray(list) && list.every(isPart);
  });
}

export function isClip(value: unknown): value is Clip {
  return holdsParts(value) && clipLists.some((name) => (value as Clip)[name]?.length);
}

function renewed<P extends { id: string }>(part: P, id = newId()): P {
  const lists = partLists.flatMap((name) => {
    const list = (part as Clip)[name] as Part[] | undefined;
    return list ? [[name, list.map((inner) => renewed(inner))]] : [];
  });
  return { ...part, ...Object.fromEntries(lists), id };
}

/** Fresh ids that sort as the old ones did, since the id breaks ties in the order. */
function freshIds(parts: readonly { id: string }[]): Map<string, string> {
  const fresh = parts.map(() => newId()).sort();
  const old = parts.map(({ id }) => ({ id, x: 0, y: 0 })).sort(compareLayout);
  return new Map(old.map(({ id }, i) => [id, fresh[i] as string]));
}

function freshNodes(clip: Clip): Node[] {
  const nodes = (clip.nodes ?? []).filter(({ type }) => type !== 'Root');
  const ids = freshIds(nodes);
  return nodes.map((node) => ({ ...renewed(node, ids.get(node.id)), parent: ids.get(node.parent ?? '') }));
}

/** Where pasted nodes hang: under a selected composite, but beside a task or the very nodes that were copied. */
function graftSite(tree: Tree, types: TypeTable, clip: Clip, selected: readonly string[]) {
  const chosen = topmostNodes(
    tree,
    rowsOf(tree, selected).map(({ owner }) => owner),
  );
  const near = chosen.at(-1);
  if (!near || chosen.some(({ parent }) => parent !== near.parent) || clip.nodes?.some(isRoot)) return undefined;
  const isOriginal = clip.nodes?.some(({ id }) => id === near.id);
  if (takesChildren(near, types) && !isOriginal) return { parent: near, after: undefined };
  const parent = nodeOf(tree, near.parent);
  return parent && parent.type !== 'Root' ? { parent, after: near } : undefined;
}

function pasteIntoLists(graph: Graph, clip: Clip, selected: readonly string[]): Change {
  const owners = new Set(
    rowsOf(graph, selected).flatMap((row) => (row.kind === 'box' || row.kind === 'transition' ? [] : row.owner)),
  );
  const holders = rowsOf(graph, owners).filter((row) => row.kind !== 'node' || !isRoot(row.part));
  const change = { ops: [] as Op[], select: [] as string[] };
  for (const name of graph.kind === 'tree' ? (['decorators', 'services'] as const) : actionLists) {
    for (const { list, id } of holders) {
      for (const part of (clip[name] ?? []).map((copied) => renewed(copied))) {
        change.ops.push(insert(graph, [...list, id, name], part));
        change.select.push(part.id);
      }
    }
  }
  return change;
}

/** Pastes with fresh ids. What has no place by the selection goes with the middle of its top edge at `at`. */
export function paste(graph: Graph, types: TypeTable, clip: Clip, selected: readonly string[], at: Point): Change {
  refuseIf(graph.kind === 'tree' && !!clip.states?.length && 'States can only be pasted into a state machine.');
  refuseIf(
    graph.kind === 'machine' &&
      !!clip.nodes?.length &&
      'Nodes can only be pasted into a tree. A state can run that tree.',
  );
  const { ops, select = [] } = pasteIntoLists(graph, clip, selected);
  const nodes = freshNodes(clip);
  const { states = [], transitions = [], boxes = [] } = clip;
  const site =
    graph.kind === 'tree' && nodes.length > 0 && boxes.length === 0 && graftSite(graph, types, clip, selected);
  if (site && graph.kind === 'tree') {
    const grafted = graft(graph, types, nodes, site.parent, site.after);
    return { ops: [...ops, ...grafted.ops], select: [...select, ...(grafted.select ?? [])] };
  }
  const exact = minus(at, topOf(around([...[...nodes, ...states].map(rectOf), ...boxes])));
  const by = { x: Math.round(exact.x), y: Math.round(exact.y) };
  const add = (list: string, part: Node | State | Box) => {
    ops.push(insert(graph, [list], { ...part, ...plus(part, by) }));
    if (!('parent' in part && part.parent)) select.push(part.id);
  };
  const ids = freshIds([...states, ...transitions]);
  for (const node of nodes) add('nodes', node);
  for (const state of states) add('states', renewed(state, ids.get(state.id)));
  for (const box of boxes) add('boxes', renewed(box));
  for (const transition of transitions) {
    const [id, from, to] = [transition.id, transition.from, transition.to].map((old) => ids.get(old));
    if (from && to) ops.push(insert(graph, ['transitions'], { ...transition, id, from, to }));
  }
  const entered = states.find(({ any }) => !any);
  if (graph.kind === 'machine' && !graph.initial && entered) ops.push(set(graph, ['initial'], ids.get(entered.id)));
  refuseIf(
    ops.length === 0 &&
      `Select the ${graph.kind === 'tree' && !actionLists.some((name) => clip[name]) ? 'node' : 'state'} to paste onto.`,
  );
  return { ops, select };
}
