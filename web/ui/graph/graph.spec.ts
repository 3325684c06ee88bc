import { deepEqual } from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { apply } from '../project/apply';
import type { Machine, Node, NodeType, Op, State, Tree } from '../wire';
import * as graph from '.';

const types = graph.typeTable([
  { name: 'Root', role: 'root' },
  { name: 'Selector', role: 'composite' },
  { name: 'Sequence', role: 'composite' },
  {
    name: 'Wait',
    role: 'task',
    label: 'Wait {seconds}',
    params: [{ name: 'seconds', type: 'float', unit: 's', required: true }],
  },
  {
    name: 'Blackboard',
    role: 'condition',
    label: '{key} {op} {value}',
    params: [
      { name: 'key', type: 'any', key: 'read', required: true },
      { name: 'op', type: 'enum', default: 'set' },
      { name: 'value', type: 'any' },
    ],
  },
  {
    name: 'game.MoveTo',
    role: 'task',
    label: 'Move to {target}',
    params: [
      { name: 'target', type: 'place', required: true },
      { name: 'within', type: 'float', unit: 'm' },
    ],
  },
] satisfies NodeType[]);

const treeOf = (nodes: Node[]): Tree => ({ kind: 'tree', name: 't', nodes });
const at = (id: string, type: string, parent: string | undefined, x: number, more?: Partial<Node>): Node => ({
  id,
  type,
  parent,
  x,
  y: 0,
  ...more,
});

test('indices are those of package asset, on its own cases', () => {
  const cases: { name: string; tree: Tree; rows: string[] }[] = JSON.parse(
    readFileSync(new URL('../../../asset/testdata/order.json', import.meta.url), 'utf8'),
  );
  expect(cases.length).toBeGreaterThan(3);
  for (const { name, tree, rows } of cases)
    expect(
      graph.outline(tree).map(({ index, id }) => `${index ?? '-'} ${id}`),
      name,
    ).toEqual(rows);
});

test('transitions from any state come first, and each list follows the layout of its targets', () => {
  const states = [
    { id: 'a', x: 0, y: 0 },
    { id: 'b', x: 9, y: 0 },
    { id: 'c', x: 5, y: 0 },
    { id: '*', x: 0, y: 9, any: true },
  ];
  const transitions = ['ab', 'ac', '*b', '*a'].map((id) => ({ id, from: id.charAt(0), to: id.charAt(1) }));
  const machine: Machine = { kind: 'machine', name: 'm', states, transitions };
  expect(graph.exitsOf(machine, 'a').map(({ id }) => id)).toEqual(['*b', 'ac', 'ab']);
});

test('labels read as sentences', () => {
  const say = (part: Partial<Node>) => {
    const [row] = graph.outline(treeOf([at('n', '', undefined, 0, part)]));
    return Object.values(graph.descriptionOf(row as graph.Row, types))
      .map(graph.textOf)
      .join(' | ');
  };
  expect(say({ type: 'Blackboard', params: { key: 'enemy' } })).toBe('enemy is set | ');
  expect(say({ type: 'Blackboard', params: { key: 'health', op: '<=', value: 25 } })).toBe('health ≤ 25 | ');
  expect(say({ type: 'game.MoveTo', params: { target: { key: 'post' }, within: 1.5 } })).toBe(
    'Move to post | within 1.5 m',
  );
  expect(say({ type: 'game.MoveTo' })).toBe('Move to ‹target› | ');
  expect(say({ type: 'Wait', name: 'Rest', params: { seconds: 2 } })).toBe('Rest | Wait 2 s');
  expect(say({ type: 'nav.WouldARetryHelp' })).toBe('Would a retry help | unknown type');
  expect(say({ type: 'nav.ComputePathToPose' })).toBe('Compute path to pose | unknown type');
});

test('an observer reaches to the right past its parent, as far as a scope', () => {
  const reach = (scope: boolean) => {
    const tree = treeOf([
      at('root', 'Root', undefined, 0),
      at('top', 'Sequence', 'root', 0),
      at('inner', 'Selector', 'top', 0, { params: { scope } }),
      at('earlier', 'Wait', 'inner', -1),
      at('own', 'Wait', 'inner', 0, { decorators: [{ id: 'd', type: 'Blackboard', aborts: 'lowerPriority' }] }),
      at('later', 'Wait', 'inner', 1),
      at('off', 'Wait', 'inner', 2, { disabled: true }),
      at('outside', 'Wait', 'top', 1),
    ]);
    return [...graph.abortedBy(tree, 'd').lowerPriority];
  };
  expect(reach(false)).toEqual(['later', 'outside']);
  expect(reach(true)).toEqual(['later']);
});

test('a parent that stood midway over its children stays so as they are added', () => {
  const before = treeOf([
    at('root', 'Root', undefined, 0),
    at('top', 'Sequence', 'root', 0, { y: 100 }),
    at('a', 'Wait', 'top', 0, { y: 200 }),
  ]);
  const { ops } = graph.addNear(before, types, graph.newNode('Wait'), before.nodes[2] as Node);
  const after = apply(new Map([['tree/t', before]]), ops).assets.get('tree/t') as Tree;
  expect(graph.outline(after).map(({ part }) => (part as Node).x)).toEqual([104, 104, 0, 208]);
});

/** Tangled trees, full of ties. A node's comment is its first id, which a copy keeps. */
const tangles = fc
  .array(fc.tuple(fc.nat(), fc.integer({ min: -3, max: 3 }), fc.nat(3)), { minLength: 2, maxLength: 14 })
  .map((picks) =>
    treeOf([
      at('root', 'Root', undefined, 0),
      at('n0', 'Sequence', 'root', 0, { comment: 'n0' }),
      ...picks.map(([parent, x, y], i) =>
        at(`n${i + 1}`, 'Sequence', `n${parent % (i + 1)}`, x * 70, { y: y * 60, comment: `n${i + 1}` }),
      ),
    ]),
  );

const orderOf = (tree: Tree, id = 'root') =>
  graph
    .childrenOf(tree, id)
    .flatMap((node): string[] => [...(node.comment ? [node.comment] : []), ...orderOf(tree, node.id)]);

/** Runs an edit on random trees and selections. It may be refused, but most must not be. */
function forEdits(
  build: (tree: Tree, picked: Node[], first: Node) => Op[],
  check: (before: Tree, after: Tree, first: Node) => void,
) {
  let made = 0;
  const property = fc.property(tangles, fc.array(fc.nat(), { minLength: 1, maxLength: 3 }), (tree, picks) => {
    const picked = [...new Set(picks.map((pick) => tree.nodes[2 + (pick % (tree.nodes.length - 2))] as Node))];
    try {
      const { assets, skipped } = apply(new Map([['tree/t', tree]]), build(tree, picked, picked[0] as Node));
      deepEqual(skipped, []);
      check(tree, assets.get('tree/t') as Tree, picked[0] as Node);
      made++;
    } catch (error) {
      if (!(error instanceof graph.Refusal)) throw error;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
  expect(made).toBeGreaterThan(100);
}

const idsOf = (nodes: Node[]) => nodes.map(({ id }) => id);
const keepsOrder = (before: Tree, after: Tree) => deepEqual(orderOf(after), orderOf(before));

test('aligning, distributing, wrapping, inserting and adding never change the order', () => {
  for (const arrange of [graph.alignTops, graph.alignCentres, graph.distribute])
    forEdits((tree, picked) => arrange(tree, idsOf(picked)), keepsOrder);
  forEdits((tree, picked) => graph.withRoom(tree, graph.wrap(tree, types, idsOf(picked), 'Selector')), keepsOrder);
  forEdits((tree, _, first) => graph.insertAbove(tree, types, graph.newNode('Selector'), first).ops, keepsOrder);
  forEdits((tree, _, first) => graph.addNear(tree, types, graph.newNode('Wait'), first).ops, keepsOrder);
});

const stack = (tree: Tree, { id }: Node) =>
  graph.withRoom(tree, graph.addToList(tree, ['nodes', id, 'decorators'], 'Blackboard'));

test('making room never changes the order', () => {
  forEdits((tree, picked) => graph.withRoom(tree, { ops: [], needsRoom: idsOf(picked) }), keepsOrder);
  forEdits((tree, _, first) => stack(tree, first), keepsOrder);
});

function edited<G extends graph.Graph>(before: G, ops: Op[]): G {
  const key = `${before.kind}/${before.name}`;
  return apply(new Map([[key, before]]), ops).assets.get(key) as G;
}

const overlapping = (parts: (Node | State)[]) =>
  parts
    .filter((a) => parts.some((b) => a !== b && graph.overlaps(graph.rectOf(a), graph.rectOf(b))))
    .map(({ id }) => id);

test('swapping, stacking, adding and wrapping leave no node of a tidy tree on another', () => {
  const guard: Tree = JSON.parse(
    readFileSync(new URL('../../../examples/guard/guard.tree.json', import.meta.url), 'utf8'),
  );
  // A Simple parallel would refuse most of these.
  guard.nodes = guard.nodes.map((node) => (node.type === 'SimpleParallel' ? { ...node, type: 'Sequence' } : node));
  for (const node of guard.nodes.filter(({ parent }) => parent)) {
    const edits = {
      earlier: graph.withRoom(guard, graph.swapWithSibling(guard, node, -1)),
      later: graph.withRoom(guard, graph.swapWithSibling(guard, node, 1)),
      stack: stack(guard, node),
      add: graph.withRoom(guard, graph.addNear(guard, types, graph.newNode('Sequence'), node)),
      duplicate: graph.withRoom(
        guard,
        graph.paste(guard, types, graph.copy(guard, [node.id]) as graph.Clip, [node.id], { x: 0, y: -2000 }),
      ),
      wrap: graph.withRoom(guard, graph.wrap(guard, types, [node.id], 'Sequence')),
    };
    for (const [name, ops] of Object.entries(edits))
      deepEqual(overlapping(edited(guard, ops).nodes), [], `${name} ${node.id}`);
  }
});

test('a node dropped on a sibling steps aside, and between two it parts them', () => {
  const top = at('top', 'Sequence', undefined, 0, { y: -100 });
  const row = treeOf([top, at('a', 'Wait', 'top', 0), at('b', 'Wait', 'top', 208)]);
  const dropAt = (x: number) => {
    const change = graph.addNode(row, types, graph.newNode('Wait', { x, y: 0 }), top);
    return graph.childrenOf(edited(row, graph.withRoom(row, change)), 'top').map((node) => node.x);
  };
  expect(dropAt(260)).toEqual([0, 208, 416]);
  expect(dropAt(100)).toEqual([-108, 100, 308]);
});

test('a state that gains an action lowers only the states in its way, with their comment boxes', () => {
  const states = [
    { id: 'a', x: 0, y: 0 },
    { id: 'below', x: 50, y: 80 },
    { id: 'lowest', x: 200, y: 160 },
    { id: 'beside', x: -300, y: 80 },
  ];
  const boxes = [{ id: 'box', x: 100, y: 140, width: 200, height: 80 }];
  const machine: Machine = { kind: 'machine', name: 'm', states, boxes };
  const after = edited(machine, graph.withRoom(machine, graph.addToList(machine, ['states', 'a', 'onEnter'], 'Wait')));
  expect(after.states.map(({ y }) => y)).toEqual([0, 148, 252, 80]);
  expect(after.boxes).toEqual([{ ...boxes[0], y: 232 }]);
});

test('a pasted branch runs right after its original, in the same order', () => {
  forEdits(
    (tree, _, { id }) => graph.paste(tree, types, graph.copy(tree, [id]) as graph.Clip, [id], { x: 0, y: 0 }).ops,
    (before, after, { id }) => {
      const branch = [id, ...orderOf(before, id)];
      deepEqual(orderOf(after), orderOf(before).toSpliced(orderOf(before).indexOf(id), 0, ...branch));
    },
  );
});

test('moving a node earlier swaps it with one sibling and no other', () => {
  forEdits(
    (tree, _, first) => graph.withRoom(tree, graph.swapWithSibling(tree, first, -1)),
    (before, after, { id, parent = '' }) => {
      const old = idsOf([...graph.childrenOf(before, parent)]);
      const wanted = old.filter((other) => other !== id).toSpliced(Math.max(0, old.indexOf(id) - 1), 0, id);
      deepEqual(idsOf([...graph.childrenOf(after, parent)]), wanted);
    },
  );
});
