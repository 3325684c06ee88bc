import type { Machine, Node, Transition, Tree } from '../wire/asset.gen';
import { remembered } from './document';
import type { Point } from './geometry';

export interface Placed extends Point {
  id: string;
}

/** Orders as UTF-8 bytes do; `<` would compare UTF-16 units and misplace astral characters. */
function compareBytes(a: string, b: string): number {
  for (let i = 0; i < a.length && i < b.length; i++) {
    const difference = (a.codePointAt(i) ?? 0) - (b.codePointAt(i) ?? 0);
    if (difference !== 0) return difference;
  }
  return a.length - b.length;
}

/** The one ordering rule, the twin of the one in package asset: by x, then y, then id. */
export function compareLayout(a: Placed, b: Placed): number {
  return a.x - b.x || a.y - b.y || compareBytes(a.id, b.id);
}

const families = remembered((tree: Tree) => {
  const children = new Map<string, Node[]>();
  for (const node of tree.nodes) {
    const siblings = children.get(node.parent ?? '');
    if (siblings) siblings.push(node);
    else children.set(node.parent ?? '', [node]);
  }
  for (const siblings of children.values()) siblings.sort(compareLayout);
  return children;
});

/** A node's children in the order in which they run, disabled ones included. */
export function childrenOf(tree: Tree, id: string): readonly Node[] {
  return families(tree).get(id) ?? [];
}

/** The given nodes and everything below them. Safe on drafts whose parents form a cycle. */
export function branchesOf(tree: Tree, ids: Iterable<string>): Set<string> {
  const found = new Set(ids);
  for (const id of found) for (const child of childrenOf(tree, id)) found.add(child.id);
  return found;
}

/** The transitions that can leave a state, most important first: those from any state, then its own. */
export function exitsOf(machine: Machine, state: string): Transition[] {
  const { fromAny, own } = rankedTransitions(machine);
  const mine = own.get(state) ?? [];
  return [...fromAny.filter((transition) => transition.to !== state && transition.from !== state), ...mine];
}

export const rankedTransitions = remembered((machine: Machine) => {
  const states = new Map(machine.states.filter((state) => !state.disabled).map((state) => [state.id, state]));
  const live = (machine.transitions ?? []).flatMap((transition) => {
    const target = states.get(transition.to);
    return target && !transition.disabled && states.has(transition.from) ? [{ transition, target }] : [];
  });
  live.sort((a, b) => compareLayout(a.target, b.target) || compareBytes(a.transition.id, b.transition.id));
  const fromAny: Transition[] = [];
  const own = new Map<string, Transition[]>();
  for (const { transition } of live) {
    if (states.get(transition.from)?.any) fromAny.push(transition);
    own.set(transition.from, [...(own.get(transition.from) ?? []), transition]);
  }
  return { fromAny, own };
});

/** Siblings whose centres are nearer than this could be read in either order. The server's check has the same number. */
const UNCLEAR_GAP = 24;

/** The siblings, given in order, that stand too close in x for their order to be seen. */
export function unclearAmong(siblings: readonly Placed[]): string[] {
  const close = (a?: Placed, b?: Placed) => a !== undefined && b !== undefined && b.x - a.x < UNCLEAR_GAP;
  return siblings.filter((one, i) => close(siblings[i - 1], one) || close(one, siblings[i + 1])).map(({ id }) => id);
}
