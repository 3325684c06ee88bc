// Random edits of every shape, from a seed.
import type { EditOp, Project } from '../../ui/project/project';
import type { Blackboard, Tree } from '../../ui/wire';

export class Dice {
  private ids = 0;
  private state: number;

  constructor(private readonly seed: number) {
    this.state = seed;
  }

  below(count: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return (this.state >>> 8) % count;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }

  id(): string {
    return `s${this.seed}n${++this.ids}`;
  }
}

const params = [
  undefined,
  null,
  0,
  1.5,
  'a "b"',
  [1, 2, 3],
  { key: 'hp' },
  { expr: 'hp < 3' },
  9007199254740993n,
  { value: { b: 1, a: [] } },
];

function treeEdit(dice: Dice, tree: Tree): EditOp[] {
  const asset = { kind: tree.kind, name: tree.name };
  const [node, other] = [dice.pick(tree.nodes), dice.pick(tree.nodes)];
  const at = ['nodes', node.id];
  const set = (path: string[], value: unknown): EditOp => ({ op: 'set', asset, path: [...at, ...path], value });
  const stack = (id: string, value: unknown): EditOp => ({
    op: 'insert',
    asset,
    path: ['nodes', id, 'decorators'],
    index: dice.below(3),
    value,
  });
  const decorator = node.decorators && dice.pick(node.decorators);
  const unstack: EditOp = { op: 'remove', asset, path: [...at, 'decorators', decorator?.id ?? ''] };
  const child = { id: dice.id(), type: 'Sequence', parent: node.id, x: 0.5, y: 0, params: {} };
  return dice.pick<EditOp[]>([
    [{ op: 'insert', asset, path: ['nodes'], value: child }],
    [{ op: 'insert', asset, path: ['nodes'], value: child }, set(['parent'], undefined)],
    node.id === 'root' ? [] : [{ op: 'remove', asset, path: at }],
    [set(['parent'], other.id)],
    [set(['parent'], other.id)],
    [set(['x'], dice.below(900) / 4), set(['y'], dice.below(900))],
    [set(['disabled'], dice.below(2) === 0)],
    [set(['params', dice.pick(['seconds', 'constructor'])], dice.pick(params))],
    [set(['weight'], dice.pick(params))],
    [stack(node.id, { id: dice.id(), type: 'Loop', aborts: 'none' })],
    decorator ? [unstack, stack(other.id, decorator)] : [],
    decorator ? dice.pick([[unstack], [set(['decorators', decorator.id, 'params', 'count'], dice.pick(params))]]) : [],
    [{ op: 'rename', asset, to: dice.id() }],
  ]);
}

function boardEdit(dice: Dice, board: Blackboard | undefined): EditOp[] {
  const asset = { kind: 'blackboard', name: 'board' } as const;
  if (!board) return [{ op: 'create', asset, value: { keys: [], comment: '' } }];
  const at = ['keys', board.keys.length > 0 ? dice.pick(board.keys).name : 0];
  return dice.pick<EditOp[]>([
    [{ op: 'insert', asset, path: ['keys'], index: dice.below(3), value: { name: dice.id(), type: 'int' } }],
    [{ op: 'insert', asset, path: ['keys'], value: { name: dice.id(), type: 'int', default: -9223372036854775808n } }],
    [{ op: 'set', asset, path: [...at, 'name'], value: dice.id() }],
    [{ op: 'set', asset, path: [...at, 'default'], value: dice.pick([0, 9223372036854775807n]) }],
    [{ op: 'remove', asset, path: at }],
    [{ op: 'delete', asset }],
  ]);
}

export function editAtRandom(dice: Dice, project: Project) {
  const [tree] = project.all('tree');
  const ops = tree && dice.below(4) > 0 ? treeEdit(dice, tree) : boardEdit(dice, project.all('blackboard')[0]);
  project.edit('Edit', ops, dice.below(4) === 0 ? { merge: 'run' } : {});
}
