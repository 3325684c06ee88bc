import type { Aborts, Node, NodeType, Tree } from '../wire/asset.gen';
import { isEventRoot, isRoot, type TypeTable } from './document';
import { typeTitle } from './label';
import { branchesOf, childrenOf, compareLayout } from './order';
import { ancestorsOf, nodeOf, partsOf } from './outline';

/** Where a type can stand. */
export type Slot = 'node' | 'decorator' | 'condition' | 'service' | 'action';

export function fits(type: NodeType, slot: Slot): boolean {
  switch (slot) {
    case 'node':
      return type.role !== 'decorator' && type.role !== 'service' && !isGroup(type.name) && type.name !== 'Root';
    case 'decorator':
      return type.role === 'decorator' || type.role === 'condition';
    case 'condition':
      return type.role === 'condition';
    case 'service':
      return type.role === 'service' || type.service === true;
    case 'action':
      return type.role === 'task';
  }
}

export function isGroup(type: string): boolean {
  return type === 'All' || type === 'Any';
}

/** A node of an unknown type is given the benefit of the doubt, so that drafts can be rewired. */
export function takesChildren(node: Pick<Node, 'type'>, types: TypeTable): boolean {
  const role = types.get(node.type)?.role;
  return role === undefined || role === 'composite' || role === 'root';
}

/** Why a node of this type, at this place, cannot be a child of `parent`; nothing if it can. */
export function refuseChild(
  tree: Tree,
  types: TypeTable,
  parent: Node,
  child: Pick<Node, 'id' | 'type' | 'x' | 'y'>,
): string | undefined {
  const role = types.get(child.type)?.role;
  if (isRoot(child)) return 'A root starts a branch, so it cannot have a parent.';
  if (!takesChildren(parent, types)) {
    return `${parent.name || typeTitle(parent.type)} is a task, so it cannot have children. Wire from a composite, such as a Sequence.`;
  }
  if (parent.type === 'Root' && role !== undefined && role !== 'composite') {
    return 'The Root’s child must be a composite. Put a Sequence or a Selector in between.';
  }
  if (parent.type !== 'SimpleParallel') return undefined;
  const others = childrenOf(tree, parent.id).filter((sibling) => sibling.id !== child.id);
  if (others.length >= 2)
    return 'A Simple parallel has two children: the main task and the background. Use a Parallel for more.';
  const isMain = others.every((sibling) => compareLayout(child, sibling) < 0);
  if (isMain && (role === 'composite' || child.type.startsWith('RunBehavior'))) {
    return 'The left child of a Simple parallel is its main task, which must be a plain task. Add that first, and this to its right.';
  }
  return undefined;
}

/** Why a wire cannot run from `parent` to `child`; nothing if it can. */
export function refuseWire(tree: Tree, types: TypeTable, parent: Node, child: Node): string | undefined {
  if (parent.id === child.id) return 'A node cannot be its own child.';
  if (!isRoot(child) && ancestorsOf(tree, parent.id).includes(child)) {
    return 'That would make a loop: the parent is already below this node.';
  }
  return refuseChild(tree, types, parent, child);
}

/** Why a node cannot become another type with its children and its place; nothing if it can. */
export function refuseRetype(tree: Tree, types: TypeTable, node: Node, type: NodeType): string | undefined {
  if (node.type === 'Root' || type.name === 'Root') return 'A tree has one Root.';
  if (isEventRoot(node) !== (type.role === 'root')) return 'Only a root can become another root.';
  const children = childrenOf(tree, node.id);
  if (children.length > 0 && !takesChildren({ type: type.name }, types)) return 'A task cannot keep children.';
  if (type.name === 'SimpleParallel' && children.length > 2) return 'A Simple parallel has two children at most.';
  const parent = nodeOf(tree, node.parent);
  return parent && refuseChild(tree, types, parent, { ...node, type: type.name });
}

/** The abort modes that a condition on this node may use. */
export function legalAborts(tree: Tree, nodeId: string): Aborts[] {
  const parent = nodeOf(tree, nodeOf(tree, nodeId)?.parent);
  // The top node may come to stand under a Selector, when the tree is run as a subtree.
  const all = !parent || parent.type === 'Selector' || parent.type === 'Root';
  return all ? ['none', 'self', 'lowerPriority', 'both'] : ['none', 'self'];
}

const isParallel = (node?: Node) => /^(SimpleParallel|Parallel|EachFrame)$/.test(node?.type ?? '');

function isScope(tree: Tree, node: Node): boolean {
  const parent = nodeOf(tree, node.parent);
  const unordered = /^(Random|Utility)/.test(node.type);
  return (
    node.params?.scope === true || unordered || isParallel(node) || isParallel(parent) || !parent || isRoot(parent)
  );
}

/** The nodes that a decorator can abort: its own branch, and what lies to its right within its scope. */
export function abortedBy(tree: Tree, decoratorId: string): { self: Set<string>; lowerPriority: Set<string> } {
  const parts = partsOf(tree);
  const row = parts.get(decoratorId);
  const node = nodeOf(tree, row?.owner);
  if (row?.kind !== 'decorator' || !node || (row.inert && row.inert !== 'topDecorator')) {
    return { self: new Set(), lowerPriority: new Set() };
  }
  const { aborts, type } = row.part;
  const own = aborts === 'self' || aborts === 'both' || type === 'TimeLimit' ? [node.id] : [];
  const later: string[] = [];
  if ((aborts === 'lowerPriority' || aborts === 'both') && nodeOf(tree, node.parent)?.type === 'Selector') {
    let child = node;
    for (const parent of ancestorsOf(tree, node.id)) {
      const siblings = childrenOf(tree, parent.id);
      later.push(...siblings.slice(siblings.indexOf(child) + 1).map((sibling) => sibling.id));
      if (isScope(tree, parent)) break;
      child = parent;
    }
  }
  const running = (ids: string[]) => new Set([...branchesOf(tree, ids)].filter((id) => !parts.get(id)?.inert));
  return { self: running(own), lowerPriority: running(later) };
}
