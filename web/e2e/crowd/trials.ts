// Trials of the project store. They run in the browser, and the spec judges what they return.
import { parseJson, stringifyJson } from '../../ui/project/json';
import type { EditOp } from '../../ui/project/project';
import { equal } from '../../ui/project/value';
import type { Ref, Tree } from '../../ui/wire';
import { Dice, editAtRandom } from './edits';
import { Member } from './member';

const asset = { kind: 'tree', name: 'main' } as const;
const set = (id: string, field: string, value: unknown): EditOp => ({
  op: 'set',
  asset,
  path: ['nodes', id, field],
  value,
});
const add = (id: string, parent: string): EditOp => ({
  op: 'insert',
  asset,
  path: ['nodes'],
  value: { id, type: 'Sequence', parent, x: 0, y: 0 },
});
const treeOf = ({ project }: Member) => project.all('tree')[0] as Tree;

async function savedFiles(): Promise<string[]> {
  const refs = (await (await fetch('/api/assets')).json()) as Ref[];
  return Promise.all(refs.map(async ({ kind, name }) => (await fetch(`/api/assets/${kind}/${name}`)).text()));
}

async function settle(...members: Member[]) {
  for (const member of [...members, ...members]) await member.settle();
}

/** Leaves the server with one tree: a root, and a, b and c below it. */
async function start(): Promise<Member> {
  const cleaner = await Member.join();
  cleaner.project.edit('Start', [
    ...cleaner.project.refs.value.map((ref) => ({ op: 'delete', asset: ref }) as const),
    { op: 'create', asset, value: { nodes: [{ id: 'root', type: 'Root' }] } },
    ...['a', 'b', 'c'].map((id) => add(id, 'root')),
  ]);
  await cleaner.settle();
  cleaner.leave();
  return Member.join();
}

function hasCycle(tree: Tree): boolean {
  const parents = new Map(tree.nodes.map((node) => [node.id, node.parent]));
  const climb = (id: string | undefined, steps: number): boolean =>
    !!id && (steps > parents.size || climb(parents.get(id), steps + 1));
  return tree.nodes.some((node) => climb(node.id, 0));
}

export async function undoEverything(seed: number) {
  const [dice, me] = [new Dice(seed), await start()];
  const before = await savedFiles();
  for (let step = 0; step < 40; step++) {
    const roll = dice.below(10);
    if (roll === 0) me.project.undo();
    else if (roll === 1) me.project.redo();
    else editAtRandom(dice, me.project);
    if (dice.below(4) === 0) await me.settle();
  }
  while (me.project.redo());
  await me.settle();
  const after = await savedFiles();
  while (me.project.undo());
  await me.settle();
  const undone = await savedFiles();
  while (me.project.redo());
  await me.settle();
  me.leave();
  return { before, after, undone, redone: await savedFiles() };
}

export async function editTogether(seed: number) {
  const dice = new Dice(seed);
  const members = [await start(), await Member.join(), await Member.join()];
  const clock = await Member.join();
  let cycles = 0;
  clock.project.assets.subscribe(() => {
    if (hasCycle(treeOf(clock))) cycles++;
  });
  const tally = { kind: 'scenario', name: 'tally' } as const;
  clock.project.edit('Start', [{ op: 'create', asset: tally, value: {} }]);
  await settle(clock, ...members);
  // Nothing undoes these, and each would show if it were lost or applied twice.
  const counter = await Member.join();
  const marks: number[] = [];
  for (let step = 0; step < 120; step++) {
    const [member, anyone] = [dice.pick(members), dice.pick([...members, counter])];
    const roll = dice.below(20);
    if (roll < 3) anyone.hold();
    else if (roll < 6) anyone.release();
    else if (roll < 7) anyone.cut();
    else if (roll < 9) member.project.undo();
    else if (roll < 10) member.project.redo();
    else if (roll > 12) editAtRandom(dice, member.project);
    else
      counter.project.edit('Mark', [
        { op: 'insert', asset: tally, path: ['timeline'], value: { frame: marks.push(marks.length + 1) } },
      ]);
    if (dice.below(2) === 0) await clock.settle();
  }
  const everyone = [...members, counter, clock];
  await settle(...everyone);
  const saved = (await savedFiles()).map(parseJson);
  const differing = everyone.map(({ project }) => project.assets.value).filter((assets) => !equal(assets, saved));
  for (const member of everyone) member.leave();
  const marked = clock.project.all('scenario')[0]?.timeline?.map((cue) => cue.frame);
  return {
    differing: differing.map((assets) => `${stringifyJson(assets)} against ${stringifyJson(saved)}`),
    cycles,
    marks,
    marked,
  };
}

const outline = (member: Member) => treeOf(member).nodes.map((n) => `${n.id}<${n.parent ?? ''} ${n.x},${n.y}`);

export async function crossWires() {
  const [ann, bob] = [await start(), await Member.join()];
  bob.hold();
  ann.project.edit('Wire', [set('a', 'parent', 'b')]);
  bob.project.edit('Wire', [set('b', 'parent', 'a')]);
  await settle(ann, bob);
  return { ann: outline(ann), bob: outline(bob), notices: bob.notices };
}

/** Ann undoes before she has heard of what Bob did since. */
export async function undoBesideOthers() {
  const [ann, bob] = [await start(), await Member.join()];
  ann.project.edit('Build', [
    add('mine', 'a'),
    add('moved', 'a'),
    add('used', 'a'),
    set('b', 'x', 1),
    set('c', 'x', 1),
  ]);
  await settle(ann, bob);
  ann.hold();
  bob.project.edit('Build', [add('his', 'used'), set('moved', 'y', 2), set('b', 'y', 2), set('c', 'x', 2)]);
  await bob.settle();
  ann.project.undo();
  await settle(ann, bob);
  return { ann: outline(ann), bob: outline(bob), notices: ann.notices };
}

/** Times an edit and its undo until each is shown and until it is saved, on the tree that the server has. */
export async function editLargeTree(rounds: number) {
  const me = await Member.join();
  const nodes = () => me.project.asset(asset).value?.nodes ?? [];
  const [before, sentBefore] = [new Set(nodes()), me.sentBytes];
  const shown: number[] = [];
  const saved: number[] = [];
  for (let round = 0; round < rounds * 2; round++) {
    const began = performance.now();
    if (round % 2 === 0) me.project.edit('Move', [set('n7', 'y', round + 1)]);
    else me.project.undo();
    shown.push(performance.now() - began);
    await me.settle();
    saved.push(performance.now() - began);
  }
  const median = (times: number[]) => times.sort((a, b) => a - b)[rounds];
  return {
    shownMs: median(shown),
    savedMs: median(saved),
    bytesEach: (me.sentBytes - sentBefore) / rounds / 2,
    replaced: nodes().filter((node) => !before.has(node)).length,
  };
}
