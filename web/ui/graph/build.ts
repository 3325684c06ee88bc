// Edits that change the shape of a tree.
import type { Node, NodeType, Op, Tree } from '../wire';
import { branchNodes, branchRect, holdOrder, type Places, rankingsOf, reordered, shiftBranches } from './arrange';
import { type Graph, isRoot, type TypeTable } from './document';
import { around, centreOf, clamp, grown, minus, overlaps, type Point, plus, type Rect } from './geometry';
import { isGroup, refuseChild, refuseRetype, refuseWire, takesChildren } from './legal';
import { LEVEL_GAP, nodeHeight, PITCH, rectOf, SIBLING_GAP } from './metrics';
import { type Change, insert, moveTo, newId, Refusal, refuseIf, set, setField } from './ops';
import { childrenOf, compareLayout } from './order';
import { ancestorsOf, nodeOf, type Row, topmostNodes } from './outline';

const NODES = ['nodes'];

export function newNode(type: string, at: Point = { x: 0, y: 0 }): Node {
  return { id: newId(), type, x: Math.round(at.x), y: Math.round(at.y) };
}

function setParent(tree: Tree, id: string, parent: string | undefined): Op {
  return set(tree, ['nodes', id, 'parent'], parent);
}

/** The Root has one child, so a new one takes the place of the old. */
function vacate(tree: Tree, parent: Node, newcomer: string): Op[] {
  const old = parent.type === 'Root' ? childrenOf(tree, parent.id) : [];
  return old.filter(({ id }) => id !== newcomer).map(({ id }) => setParent(tree, id, undefined));
}

export function connect(tree: Tree, types: TypeTable, parent: Node, child: Node): Change {
  refuseIf(refuseWire(tree, types, parent, child));
  if (child.parent === parent.id) return { ops: [] };
  return { ops: [...vacate(tree, parent, child.id), setParent(tree, child.id, parent.id)] };
}

export function disconnect(tree: Tree, ids: Iterable<string>): Op[] {
  return [...ids].flatMap((id) => (nodeOf(tree, id)?.parent ? setParent(tree, id, undefined) : []));
}

/** The nearest x at which a newcomer is clear of the siblings on either side, or its own if they leave no such gap. */
function clearOf(siblings: readonly Node[], node: Node): number {
  const row = siblings.filter((other) => overlaps(rectOf({ ...other, x: node.x }), rectOf(node)));
  const low = Math.max(...row.map(({ x }) => (x <= node.x ? x + PITCH : -Infinity)));
  const high = Math.min(...row.map(({ x }) => (x > node.x ? x - PITCH : Infinity)));
  const x = clamp(node.x, low, high);
  const keepsPlace = siblings.every((other) => Math.sign(other.x - x) === (Math.sign(other.x - node.x) || -1));
  return low <= high && keepsPlace ? x : node.x;
}

/** Adds a node where it is, or just beside a sibling that it would cover. Where that is not enough, they make way. */
export function addNode(tree: Tree, types: TypeTable, node: Node, parent?: Node): Change {
  refuseIf(parent && refuseChild(tree, types, parent, node));
  const x = parent ? clearOf(childrenOf(tree, parent.id), node) : node.x;
  const ops = [
    ...(parent ? vacate(tree, parent, node.id) : []),
    insert(tree, NODES, { ...node, x, parent: parent?.id }),
  ];
  return { ops, select: [node.id], needsRoom: parent ? [node.id] : [] };
}

/** Adds a node on the empty canvas. It is left unconnected, unless the Root has no child yet and can take it. */
export function addLoose(tree: Tree, types: TypeTable, node: Node): Change {
  const root = tree.nodes.find(({ type }) => type === 'Root');
  const adopts = root && childrenOf(tree, root.id).length === 0 && !refuseChild(tree, types, root, node);
  return addNode(tree, types, node, adopts ? root : undefined);
}

/** Adds a decorator, a condition, a service or an action to a list. */
export function addToList(graph: Graph, list: readonly string[], type: string, index?: number): Change {
  const id = newId();
  return { ops: [insert(graph, list, { id, type }, index)], select: [id] };
}

function laterSiblings(tree: Tree, node: Node): string[] {
  const siblings = node.parent ? childrenOf(tree, node.parent) : [];
  return siblings.slice(siblings.indexOf(node) + 1).map(({ id }) => id);
}

/** Finds room under a parent, right of one of its children, and pushes aside only the later branches that are in the way. */
function makeRoom(tree: Tree, size: Rect, parent: Node, after: Node | undefined): { room: Rect; places: Places } {
  const before = after && branchRect(tree, [after.id]);
  const room = {
    ...size,
    x: before ? before.x + before.width + SIBLING_GAP : parent.x - size.width / 2,
    y: after ? after.y : parent.y + nodeHeight(parent) + LEVEL_GAP,
  };
  const levels = [...(after ? [after] : []), parent, ...ancestorsOf(tree, parent.id)].map((node) =>
    branchNodes(tree, laterSiblings(tree, node)),
  );
  const later = new Set(levels.flat());
  const fixed = tree.nodes.filter((node) => !later.has(node)).map((node) => grown(rectOf(node), SIBLING_GAP / 2));
  for (const rect of fixed.sort((a, b) => a.x - b.x)) {
    if (overlaps(rect, room)) room.x = rect.x + rect.width + SIBLING_GAP / 2;
  }
  const places: Places = new Map();
  let taken: Rect = room;
  for (const [level, nodes] of levels.entries()) {
    const mustPass = after && level === 0;
    const inTheWay = nodes.map(rectOf).filter((rect) => mustPass || overlaps({ ...rect, x: taken.x }, taken));
    const push = inTheWay.length > 0 ? taken.x + taken.width + SIBLING_GAP - around(inTheWay).x : 0;
    if (push <= 0) continue;
    for (const { id, x, y } of nodes) places.set(id, { x: x + push, y });
    taken = around([taken, ...nodes.map((node) => rectOf({ ...node, x: node.x + push }))]);
  }
  return { room, places };
}

/** Keeps the parents that stood midway over their children midway, as far up as nothing is in their way. */
function recentre(tree: Tree, parent: Node, added: readonly Node[], places: Places) {
  const now = (node: Node) => ({ ...node, ...places.get(node.id) });
  const middle = (nodes: readonly Node[]) => Math.round(centreOf(around(nodes)).x);
  for (const node of [parent, ...ancestorsOf(tree, parent.id)]) {
    const children = childrenOf(tree, node.id);
    if (children.length === 0 || Math.abs(middle(children) - node.x) > 1) return;
    const moved = { ...node, x: middle([...children.map(now), ...(node === parent ? added : [])]) };
    const wanted = new Map([...places, [node.id, moved]]);
    const room = grown(rectOf(moved), SIBLING_GAP / 2);
    const collides = tree.nodes.some(
      (other) => other !== node && overlaps(room, rectOf(places.has(other.id) ? now(other) : other)),
    );
    if (collides || rankingsOf(tree, [node.id]).some((ranking) => reordered(ranking, wanted).length > 0)) return;
    places.set(node.id, { x: moved.x, y: moved.y });
  }
}

/** Hangs new branches under a parent, after one of its children or else after the last. Their tops have no parent yet. */
export function graft(tree: Tree, types: TypeTable, nodes: readonly Node[], parent: Node, after?: Node): Change {
  const siblings = childrenOf(tree, parent.id);
  const block = around(nodes.map(rectOf));
  const { room, places } = makeRoom(tree, block, parent, after ?? siblings.at(-1));
  const by = { x: Math.round(room.x - block.x), y: Math.round(room.y - block.y) };
  const placed = nodes.map((node) => ({ ...node, ...plus(node, by), parent: node.parent ?? parent.id }));
  const tops = placed.filter((node) => node.parent === parent.id);
  refuseIf(
    parent.type === 'Root' && siblings.length + tops.length > 1 && 'The Root has one child. Add this under that child.',
  );
  const grafted = { ...tree, nodes: [...siblings.map((node) => ({ ...node, ...places.get(node.id) })), ...tops] };
  for (const top of tops) refuseIf(refuseChild(grafted, types, parent, top));
  recentre(tree, parent, tops, places);
  return {
    ops: [...moveTo(tree, places), ...placed.map((node) => insert(tree, NODES, node))],
    select: tops.map(({ id }) => id),
  };
}

/** Adds a node where a designer who has `near` selected expects it: under a composite, or after a task. */
export function addNear(tree: Tree, types: TypeTable, node: Node, near: Node): Change {
  const top = near.type === 'Root' ? childrenOf(tree, near.id)[0] : undefined;
  if (top) return insertAbove(tree, types, node, top);
  if (takesChildren(near, types)) return graft(tree, types, [node], near);
  const parent = nodeOf(tree, near.parent);
  if (parent) return graft(tree, types, [node], parent, near);
  const beside = rectOf(near);
  return addNode(tree, types, { ...node, x: near.x + beside.width + SIBLING_GAP, y: near.y });
}

/** Puts a composite, new or already in the tree, in the place of some neighbouring siblings, which become its children. */
function takePlaceOf(tree: Tree, types: TypeTable, composite: Node, children: readonly Node[]): Change {
  const span = around(children);
  const parent = nodeOf(tree, children[0]?.parent);
  const height = nodeHeight(composite);
  const free = parent ? span.y - parent.y - nodeHeight(parent) - height : 0;
  const fitsBetween = free >= 1.5 * LEVEL_GAP;
  const ids = children.map(({ id }) => id);
  const at = {
    x: Math.round(span.x + span.width / 2),
    y: Math.round(fitsBetween ? span.y - height - free / 2 : span.y),
  };
  const known = nodeOf(tree, composite.id) !== undefined;
  const places = known ? shiftBranches(tree, [composite.id], minus(at, composite)) : new Map([[composite.id, at]]);
  if (!fitsBetween) shiftBranches(tree, ids, { x: 0, y: height + LEVEL_GAP }, places);
  if (parent) {
    refuseIf(
      refuseChild({ ...tree, nodes: tree.nodes.filter(({ id }) => !ids.includes(id)) }, types, parent, {
        ...composite,
        ...at,
      }),
    );
    const siblings = childrenOf(tree, parent.id).filter(({ id }) => id !== composite.id);
    holdOrder(siblings.toSpliced(siblings.indexOf(children[0] as Node), children.length, composite), places);
  }
  const family = {
    ...tree,
    nodes: [...childrenOf(tree, composite.id), ...children.map((child) => ({ ...child, parent: composite.id }))],
  };
  for (const child of children) refuseIf(refuseChild(family, types, composite, child));
  const { x, y } = places.get(composite.id) ?? at;
  const placing = known
    ? setParent(tree, composite.id, parent?.id)
    : insert(tree, NODES, { ...composite, x, y, parent: parent?.id });
  return {
    ops: [placing, ...ids.map((id) => setParent(tree, id, composite.id)), ...moveTo(tree, places)],
    select: [composite.id],
    needsRoom: [composite.id],
  };
}

/** Puts a composite on the wire above a node. */
export function insertAbove(tree: Tree, types: TypeTable, composite: Node, child: Node): Change {
  refuseIf(isRoot(composite) && 'A root starts a branch, so it cannot stand on a wire.');
  return takePlaceOf(tree, types, composite, [child]);
}

export function wrap(tree: Tree, types: TypeTable, ids: Iterable<string>, type: string): Change {
  const nodes = topmostNodes(tree, ids).filter((node) => !isRoot(node));
  const [first] = nodes;
  if (!first) throw new Refusal('Select the nodes to wrap.');
  refuseIf(
    nodes.some(({ parent }) => parent !== first.parent) && 'Only children of one parent can be wrapped together.',
  );
  const siblings = first.parent ? childrenOf(tree, first.parent) : nodes;
  const neighbours = siblings.slice(siblings.indexOf(first), siblings.indexOf(first) + nodes.length);
  refuseIf(
    neighbours.some((node, i) => node !== nodes[i]) &&
      'That would change the order in which they run. Select the ones in between too.',
  );
  return takePlaceOf(tree, types, newNode(type), nodes.sort(compareLayout));
}

/** Changes a part's type. It keeps its children, and the parameters that the new type also has. */
export function retype(graph: Graph, types: TypeTable, row: Row, type: NodeType): Change {
  if (!('type' in row.part) || row.part.type === type.name) return { ops: [] };
  if (graph.kind === 'tree' && row.kind === 'node') refuseIf(refuseRetype(graph, types, row.part, type));
  const old = types.get(row.part.type)?.params;
  const carries = (name: string) => {
    const [was, now] = [old, type.params].map((params) => params?.find((param) => param.name === name));
    return now !== undefined && (!was || (was.type === now.type && !was.key === !now.key));
  };
  const kept = Object.entries(row.part.params ?? {}).filter(([name]) => carries(name));
  const dropped = [
    ...(type.role === 'condition' ? [] : ['aborts', 'notify', 'invert']),
    ...(row.kind === 'node' || isGroup(type.name) ? [] : ['decorators']),
    ...(type.name.startsWith('RunBehavior') ? [] : ['map']),
    'source',
  ];
  return {
    ops: [
      setField(graph, row, 'type', type.name),
      setField(graph, row, 'params', kept.length > 0 ? Object.fromEntries(kept) : undefined),
      ...dropped.filter((field) => field in row.part).map((field) => setField(graph, row, field)),
    ],
  };
}
