import {
  Ban,
  Cable,
  CirclePlay,
  Diamond,
  FolderInput,
  FolderOutput,
  Group,
  MessageSquare,
  Pencil,
  Plus,
  Replace,
  RotateCw,
  Trash2,
  Unlink,
} from 'lucide-preact';
import { checkAssetName } from '../../assets';
import {
  type ActionList,
  actionLists,
  branchesOf,
  deleteParts,
  disconnect,
  type Graph,
  grown,
  isGroup,
  nodeOf,
  type Row,
  refOf,
  refuseIf,
  set,
  toggleDisabled,
  withRoom,
} from '../../graph';
import { promptDialog, toast } from '../../kit';
import { project } from '../../project';
import { type Command, selection } from '../../shell';
import type { Machine, Proposal, Tree } from '../../wire';
import { pointOfInterest, reveal } from '../camera';
import { listTitles } from '../cards';
import { BOX_TITLE_HEIGHT } from '../hit';
import { extentOf } from '../scene';
import { change, folded, renaming, scene } from '../state';
import { addBox, BOX_SIZE } from './offers';
import { searchHere, searchList, searchParents, searchTargets, searchTypes, searchWrappers } from './search';
import { branches, branchNode, graph, machine, on, only, rows, state, tree } from './subject';

/** Makes an edit that the server worked out. `needsRoom` are the nodes of the open tree whose branches it lays out. */
export function accept(label: string, { ops, select, note }: Proposal, needsRoom?: readonly string[]) {
  const open = tree();
  project.edit(label, open && needsRoom ? withRoom(open, { ops, needsRoom }) : ops);
  if (select) selection.value = [select];
  if (note) toast(note);
}

/** After a deletion the selection moves to what held the deleted, so that the keyboard can go on from there. */
function remove(doomed: readonly Row[], withBranches: boolean) {
  change('Delete', (open) => {
    const ids = doomed.map(({ id }) => id);
    const taken = withBranches ? ids : ids.filter((id) => folded.value.includes(id));
    const all = new Set([...ids, ...(open.kind === 'tree' ? branchesOf(open, taken) : [])]);
    const ops = deleteParts(open, all);
    refuseIf(ops.length === 0 && 'The Root cannot be deleted: the tree starts there.');
    const heirs = doomed.flatMap((row) => (row.kind === 'node' ? row.part.parent : row.owner) ?? []);
    return { ops, select: heirs.filter((id) => !all.has(id)).slice(0, 1) };
  });
}

function commentBox() {
  const around = scene.value && extentOf(scene.value, selection.value);
  const padded = around && grown(around, 24);
  const rect = padded
    ? { ...padded, y: padded.y - BOX_TITLE_HEIGHT, height: padded.height + BOX_TITLE_HEIGHT }
    : { ...pointOfInterest(), ...BOX_SIZE };
  change('Add comment box', (open) => addBox(open, rect));
  renaming.value = selection.value[0];
}

async function extract(open: Tree, ids: string[]) {
  const name = await promptDialog({
    title: 'Extract to a subtree',
    label: 'Name of the new tree',
    action: 'Extract',
    value:
      nodeOf(open, ids[0])
        ?.name?.replace(/[\s/\\:*?"<>|]+/g, '_')
        .toLowerCase() ?? '',
    validate: (text) => checkAssetName('tree', text),
  });
  if (name) accept('Extract to a subtree', await project.call('refactor.extract', { asset: refOf(open), ids, name }));
}

async function inline(open: Graph, id: string) {
  const proposal = await project.call('refactor.inline', { asset: refOf(open), id });
  accept('Inline subtree', proposal, [proposal.select ?? id]);
}

function typed() {
  const row = only('node', 'decorator', 'condition', 'service', 'action');
  return row?.part.type === 'Root' ? undefined : row;
}

function group() {
  const row = only('decorator', 'condition');
  return row && isGroup(row.part.type) && row;
}

function actionCommand(list: ActionList): Command {
  const holder = () => {
    const row = state();
    return row && !row.part.any && !(list === 'onUpdate' && (row.part.tree || row.part.machine)) && row;
  };
  return {
    id: `graph.add.${list}`,
    title: `Add an action: ${listTitles[list].toLowerCase()}…`,
    icon: Plus,
    ...on(holder, (row) => searchList(row, list)),
  };
}

export const buildingCommands: Command[] = [
  { id: 'graph.add', title: 'Add…', icon: Plus, keys: 'Space', unbound: true, ...on(graph, searchHere) },
  {
    id: 'graph.addDecorator',
    title: 'Add a decorator…',
    icon: Diamond,
    keys: 'd',
    ...on(branchNode, (row) => searchList(row, 'decorators')),
  },
  {
    id: 'graph.addService',
    title: 'Add a service…',
    icon: RotateCw,
    keys: 's',
    ...on(branchNode, (row) => searchList(row, 'services')),
  },
  {
    id: 'graph.addCondition',
    title: 'Add a condition to the group…',
    icon: Diamond,
    ...on(group, (row) => searchList(row, 'decorators')),
  },
  ...actionLists.map(actionCommand),
  {
    id: 'graph.connect',
    title: 'Connect to a parent…',
    icon: Cable,
    keys: 'p',
    ...on(branchNode, (row) => searchParents(tree() as Tree, row.part)),
  },
  {
    id: 'graph.addTransition',
    title: 'Add a transition…',
    icon: Cable,
    keys: 't',
    ...on(
      () => !state()?.part.final && only('state'),
      (row) => searchTargets(machine() as Machine, row.part),
    ),
  },
  {
    id: 'graph.makeInitial',
    title: 'Make it the initial state',
    icon: CirclePlay,
    ...on(
      () => (state()?.part.any || state()?.id === machine()?.initial ? undefined : state()),
      ({ id }) => change('Set the initial state', (open) => [set(open, ['initial'], id)]),
    ),
  },
  {
    id: 'graph.disconnect',
    title: 'Disconnect from its parent',
    icon: Unlink,
    ...on(
      () => rows()?.some(({ part }) => 'parent' in part) && branches(),
      (ids) => change<Tree>('Disconnect', (open) => disconnect(open, ids)),
    ),
  },
  {
    id: 'graph.rename',
    title: 'Rename',
    icon: Pencil,
    keys: 'F2',
    ...on(
      () => only<Row['kind']>(),
      ({ id }) => {
        reveal(id);
        renaming.value = id;
      },
    ),
  },
  {
    id: 'graph.changeType',
    title: 'Change the type…',
    icon: Replace,
    keys: 't',
    ...on(typed, (row) => searchTypes(graph() as Graph, row)),
  },
  {
    id: 'graph.wrap',
    title: 'Wrap in a composite…',
    icon: Group,
    keys: 'w',
    ...on(() => branches() && tree(), searchWrappers),
  },
  {
    id: 'graph.extract',
    title: 'Extract to a subtree…',
    icon: FolderOutput,
    ...on(branches, (ids) => extract(tree() as Tree, ids)),
  },
  {
    id: 'graph.inline',
    title: 'Inline the subtree',
    icon: FolderInput,
    ...on(
      () => only('node')?.part.type === 'RunBehavior' && only('node'),
      ({ id }) => inline(tree() as Tree, id),
    ),
  },
  {
    id: 'graph.disable',
    title: 'Disable or enable',
    icon: Ban,
    keys: 'e',
    ...on(rows, () => change('Disable or enable', (open) => toggleDisabled(open, selection.value))),
  },
  { id: 'graph.comment', title: 'Add a comment box', icon: MessageSquare, keys: 'c', ...on(graph, commentBox) },
  {
    id: 'graph.delete',
    title: 'Delete',
    icon: Trash2,
    keys: ['Delete', 'Backspace'],
    ...on(rows, (doomed) => remove(doomed, false)),
  },
  {
    id: 'graph.deleteBranch',
    title: 'Delete with its branch',
    icon: Trash2,
    keys: ['Shift+Delete', 'Shift+Backspace'],
    ...on(
      () => tree() && rows(),
      (doomed) => remove(doomed, true),
    ),
  },
];
