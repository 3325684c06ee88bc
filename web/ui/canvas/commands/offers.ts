// The things that the search offers, as items that know their edit.
import { MessageSquare, Network, Workflow } from 'lucide-preact';
import {
  addState,
  addToList,
  type Change,
  fits,
  type Graph,
  insert,
  namespaceOf,
  newId,
  newNode,
  type Point,
  type Rect,
  type Slot,
  stateKindsFor,
  typeTitle,
} from '../../graph';
import { type Icon, type PickerItem, pick } from '../../kit';
import { project } from '../../project';
import { typeIcon } from '../../shell';
import type { Machine, Node, NodeType, Role, State, Tree } from '../../wire';
import { refusalOf } from '../gestures/plan';
import { change, editableGraph } from '../state';

/** `build` gets the graph as it is once the choice is made, since others may edit it meanwhile. */
export type Offer = PickerItem<{ label: string; build(graph: Graph): Change }>;

export async function offer(anchor: Point, label: string, items: Offer[]) {
  const asked = editableGraph.value;
  const chosen = await pick(anchor, { label, items });
  if (!chosen || editableGraph.value?.name !== asked?.name) return;
  change(chosen.label, chosen.build);
}

const roleOrder: Role[] = ['composite', 'task', 'condition', 'decorator', 'service', 'root'];
const favourites = ['Selector', 'Sequence'];

export function typesFor(slot: Slot): NodeType[] {
  return project.nodeTypes.value
    .filter((type) => fits(type, slot))
    .sort(
      (a, b) =>
        roleOrder.indexOf(a.role) - roleOrder.indexOf(b.role) ||
        favourites.indexOf(b.name) - favourites.indexOf(a.name) ||
        namespaceOf(a).localeCompare(namespaceOf(b)) ||
        typeTitle(a.name).localeCompare(typeTitle(b.name)),
    );
}

/** An imported file's name can be its types' namespace, and must leave room for the role. */
const shortened = (namespace: string) => (namespace.length > 14 ? `${namespace.slice(0, 13)}…` : namespace);

export function typeOffer(type: NodeType, build: (graph: Graph) => Change, verb = 'Add'): Offer {
  const label = typeTitle(type.name);
  return {
    value: { label: `${verb} ${label}`, build },
    label,
    help: type.comment,
    tag: `${shortened(namespaceOf(type))} ${type.role === 'root' ? 'event' : type.role}`.trim(),
    keywords: `${type.name} ${type.role}`,
    icon: typeIcon(type),
  };
}

/** The node types, and the project's trees and machines, that `place` would accept. */
export function nodeOffers(tree: Tree, at: Point, place: (tree: Tree, node: Node) => Change): Offer[] {
  const build = (type: string, params?: Node['params']) => (graph: Graph) =>
    place(graph as Tree, { ...newNode(type, at), params });
  // Trying a place takes a while in a large tree, and most types of a role fare alike.
  const verdicts = new Map<string, boolean>();
  const isLegal = ({ name, role }: NodeType) => {
    const sort = /^(RunBehavior|SimpleParallel)/.test(name) ? name : role;
    if (!verdicts.has(sort)) verdicts.set(sort, !refusalOf({ build: () => build(name)(tree) }));
    return verdicts.get(sort);
  };
  const legal = typesFor('node').filter(isLegal);
  const runs = (type: string, kind: 'tree' | 'machine', icon: Icon) =>
    (legal.some(({ name }) => name === type) ? project.all(kind) : [])
      .filter((asset) => asset !== tree)
      .map(({ name, comment }): Offer => {
        const value = { label: `Add Run ${name}`, build: build(type, { [kind]: name }) };
        return { value, label: `Run ${name}`, help: comment, tag: kind, keywords: `subtree ${kind}`, icon };
      });
  return [
    ...legal.map((type) => typeOffer(type, build(type.name))),
    ...runs('RunBehavior', 'tree', Network),
    ...runs('RunMachine', 'machine', Workflow),
  ];
}

export function listOffers(slot: Slot, list: readonly string[], index?: number): Offer[] {
  return typesFor(slot).map((type) => typeOffer(type, (graph) => addToList(graph, list, type.name, index)));
}

export function stateOffers(machine: Machine, at: Point, from?: State): Offer[] {
  const item = (label: string, help: string | undefined, fields: Partial<State>, icon: Icon = Workflow): Offer => ({
    value: { label: 'Add state', build: (graph) => addState(graph as Machine, fields, at, from) },
    label,
    help,
    tag: 'state',
    icon,
  });
  return [
    ...stateKindsFor(machine, from).map(({ label, help, fields }) => item(label, help, fields)),
    ...project.all('tree').map(({ name, comment }) => item(`Run tree ${name}`, comment, { tree: name }, Network)),
    ...project
      .all('machine')
      .flatMap(({ name, comment }) =>
        name === machine.name ? [] : item(`Run machine ${name}`, comment, { machine: name }),
      ),
  ];
}

export function addBox(graph: Graph, { x, y, width, height }: Rect): Change {
  const box = { id: newId(), x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
  return { ops: [insert(graph, ['boxes'], box)], select: [box.id] };
}

export const BOX_SIZE = { width: 320, height: 180 };

export function boxOffer(at: Point): Offer {
  const value = { label: 'Add comment box', build: (graph: Graph) => addBox(graph, { ...at, ...BOX_SIZE }) };
  return { value, label: 'Comment box', help: 'A note that carries the nodes on it along.', icon: MessageSquare };
}
