import type { Machine, Node, NodeType, Ref, Tree } from '../wire/asset.gen';

/** An asset that is drawn on the canvas. */
export type Graph = Tree | Machine;

/** Node types by name. */
export type TypeTable = ReadonlyMap<string, NodeType>;

const eventRoots = new Set(['OnStart', 'OnStop', 'OnUpdate', 'OnFixedUpdate', 'OnLateUpdate', 'OnEvent']);

export function isGraph<A extends { kind: string }>(asset: A | undefined): asset is A & Graph {
  return asset?.kind === 'tree' || asset?.kind === 'machine';
}

export function refOf(graph: Graph): Ref {
  return { kind: graph.kind, name: graph.name };
}

export function isEventRoot(node: Pick<Node, 'type'>): boolean {
  return eventRoots.has(node.type);
}

export function isRoot(node: Pick<Node, 'type'>): boolean {
  return node.type === 'Root' || isEventRoot(node);
}

/** Remembers what was computed from a document, which never changes once made. */
export function remembered<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      value = compute(key);
      known.set(key, value);
    }
    return value;
  };
}

export const typeTable = remembered(
  (types: readonly NodeType[]): TypeTable => new Map(types.map((type) => [type.name, type])),
);
