import type { Box, Decorator, Machine, Node, Part, Service, State, Transition, Tree } from '../wire/asset.gen';
import { type Graph, isEventRoot, isRoot, remembered } from './document';
import { childrenOf, compareLayout, exitsOf, rankedTransitions } from './order';

export const actionLists = ['onEnter', 'onUpdate', 'onExit'] as const;
export type ActionList = (typeof actionLists)[number];

/** Why a part never runs. */
export type Inert = 'disabled' | 'insideDisabled' | 'unconnected' | 'topDecorator';

interface RowOf<K extends string, P> {
  kind: K;
  id: string;
  part: P;
  /** The node or state that it is drawn on. A node's is itself; a transition's is the state that it leaves. */
  owner: string;
  /** The list that holds it in the document, as edits address it. */
  list: readonly string[];
  depth: number;
  /** The priority index, where it has one. */
  index: number | undefined;
  inert: Inert | undefined;
}

/** One part of a tree or a machine. A `condition` is one inside an All or an Any. */
export type Row =
  | RowOf<'node', Node>
  | RowOf<'decorator', Decorator>
  | RowOf<'condition', Decorator>
  | RowOf<'service', Service>
  | RowOf<'state', State>
  | RowOf<'action', Part>
  | RowOf<'transition', Transition>
  | RowOf<'box', Box>;

const NODES = ['nodes'];

function treeRows(tree: Tree): Row[] {
  const rows: Row[] = [];
  const seen = new Set<Node>();
  let count = 0;

  const addConditions = (group: Decorator, at: readonly string[], owner: string, depth: number, cause?: Inert) => {
    const list = [...at, group.id, 'decorators'];
    for (const part of group.decorators ?? []) {
      const inert = part.disabled ? 'disabled' : cause;
      rows.push({ kind: 'condition', id: part.id, part, owner, list, depth, index: undefined, inert });
      if (part.decorators) addConditions(part, list, owner, depth + 1, inert);
    }
  };

  const addNode = (node: Node, depth: number, top: boolean, above?: Inert): Inert | undefined => {
    const owner = node.id;
    const below = node.disabled ? 'insideDisabled' : above;
    for (const part of node.decorators ?? []) {
      const inert = part.disabled ? 'disabled' : (below ?? (top ? 'topDecorator' : undefined));
      const list = ['nodes', owner, 'decorators'];
      const index = inert ? undefined : count++;
      rows.push({ kind: 'decorator', id: part.id, part, owner, list, depth, index, inert });
      if (part.decorators) addConditions(part, list, owner, depth + 1, inert);
    }
    const inert = node.disabled ? 'disabled' : above;
    const index = inert || isRoot(node) ? undefined : count++;
    rows.push({ kind: 'node', id: owner, part: node, owner, list: NODES, depth, index, inert });
    for (const part of node.services ?? []) {
      const inert = part.disabled ? 'disabled' : below;
      const list = ['nodes', owner, 'services'];
      const index = inert ? undefined : count++;
      rows.push({ kind: 'service', id: part.id, part, owner, list, depth: depth + 1, index, inert });
    }
    return below;
  };

  // A stack of our own, since a draft may be a chain of thousands.
  const addBranch = (start: Node, cause?: Inert) => {
    const pending = [{ node: start, depth: 0, top: false, above: cause }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { node, depth } = next;
      if (seen.has(node)) continue;
      seen.add(node);
      const above = addNode(node, depth, next.top, next.above);
      const children = childrenOf(tree, node.id);
      for (let i = children.length - 1; i >= 0; i--) {
        pending.push({ node: children[i] as Node, depth: depth + 1, top: node.type === 'Root', above });
      }
    }
  };

  const parentless = childrenOf(tree, '');
  const main = parentless.find((node) => node.type === 'Root');
  if (main) addBranch(main);
  for (const node of parentless) if (isEventRoot(node)) addBranch(node);
  if (seen.size < tree.nodes.length) {
    const ids = new Set(tree.nodes.map((node) => node.id));
    const rest = tree.nodes.filter((node) => !seen.has(node)).sort(compareLayout);
    for (const node of rest) if (!ids.has(node.parent ?? '')) addBranch(node, 'unconnected');
    for (const node of rest) addBranch(node, 'unconnected');
  }
  return rows;
}

function machineRows(machine: Machine): Row[] {
  const rows: Row[] = [];
  const rank = (state: State) => (state.any ? 0 : state.id === machine.initial ? 1 : 2);
  const states = [...machine.states].sort((a, b) => rank(a) - rank(b) || compareLayout(a, b));
  const unlisted = new Set(machine.transitions);
  const addTransition = (part: Transition, index?: number) => {
    const inert = part.disabled ? 'disabled' : index === undefined ? 'unconnected' : undefined;
    rows.push({
      kind: 'transition',
      id: part.id,
      part,
      owner: part.from,
      list: ['transitions'],
      depth: 1,
      index,
      inert,
    });
    unlisted.delete(part);
  };
  for (const state of states) {
    const owner = state.id;
    const inert = state.disabled ? 'disabled' : undefined;
    rows.push({ kind: 'state', id: owner, part: state, owner, list: ['states'], depth: 0, index: undefined, inert });
    for (const name of actionLists) {
      for (const part of state[name] ?? []) {
        const cause = part.disabled ? 'disabled' : inert && 'insideDisabled';
        const list = ['states', owner, name];
        rows.push({ kind: 'action', id: part.id, part, owner, list, depth: 1, index: undefined, inert: cause });
      }
    }
    const exits = state.any ? rankedTransitions(machine).fromAny : exitsOf(machine, owner);
    for (const [index, exit] of exits.entries()) if (exit.from === owner) addTransition(exit, index);
    for (const transition of unlisted) if (transition.from === owner) addTransition(transition);
  }
  for (const transition of unlisted) addTransition(transition);
  return rows;
}

/** Every part but the comment boxes, in priority order: the main root's, the event roots', then the unconnected. */
export const outline = remembered((graph: Graph): readonly Row[] =>
  graph.kind === 'tree' ? treeRows(graph) : machineRows(graph),
);

/** Every part by its id, comment boxes included. */
export const partsOf = remembered((graph: Graph): ReadonlyMap<string, Row> => {
  const parts = new Map<string, Row>();
  for (const row of outline(graph)) parts.set(row.id, row);
  for (const part of graph.boxes ?? []) {
    const { id } = part;
    parts.set(id, { kind: 'box', id, part, owner: id, list: ['boxes'], depth: 0, index: undefined, inert: undefined });
  }
  return parts;
});

/** Where a part is in its document, as edits address it. */
export function pathOf(row: Row): string[] {
  return [...row.list, row.id];
}

// Far cheaper than the outline, which an edit's steps in between never need.
const nodesById = remembered((tree: Tree) => {
  const nodes = new Map<string | undefined, Node>();
  for (const node of tree.nodes) nodes.set(node.id, node);
  return nodes;
});

export function nodeOf(graph: Graph, id: string | undefined): Node | undefined {
  return graph.kind === 'tree' ? nodesById(graph).get(id) : undefined;
}

/** A node's ancestors, the nearest first. */
export function ancestorsOf(tree: Tree, id: string): Node[] {
  const found = new Set<Node>();
  let node = nodeOf(tree, nodeOf(tree, id)?.parent);
  for (; node && !found.has(node); node = nodeOf(tree, node.parent)) found.add(node);
  return [...found];
}

/** The rows of those ids that are in the graph. */
export function rowsOf(graph: Graph, ids: Iterable<string>): Row[] {
  const parts = partsOf(graph);
  return [...ids].flatMap((id) => parts.get(id) ?? []);
}

/** Those of the given nodes that have no ancestor among them, from left to right. */
export function topmostNodes(tree: Tree, ids: Iterable<string>): Node[] {
  const chosen = new Set(ids);
  return [...chosen]
    .flatMap((id) => nodeOf(tree, id) ?? [])
    .filter((node) => !ancestorsOf(tree, node.id).some((above) => above !== node && chosen.has(above.id)))
    .sort(compareLayout);
}

export const inertReasons: Record<Inert, string> = {
  disabled: 'Disabled: it runs as if it were absent.',
  insideDisabled: 'Something above it is disabled, so it never runs.',
  unconnected: 'Not connected, so it never runs.',
  topDecorator: 'The top node’s decorators only act when this tree is run as a subtree.',
};
