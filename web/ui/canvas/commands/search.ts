// The fuzzy searches: each offers what is legal at one place.
import { Unlink } from 'lucide-preact';
import {
  type ActionList,
  addLoose,
  addNear,
  addNode,
  addState,
  addTransition,
  branchesOf,
  centreOf,
  connect,
  disconnect,
  fits,
  type Graph,
  isGroup,
  isRoot,
  labelOf,
  newNode,
  nodeHeight,
  nodeOf,
  outline,
  type Point,
  partsOf,
  pathOf,
  placeBeside,
  Refusal,
  type Row,
  refuseChild,
  refuseTransition,
  retype,
  type Slot,
  type StateKind,
  typeTitle,
  wrap,
} from '../../graph';
import { partIcon } from '../../shell';
import type { Machine, Node, NodeType, State, Tree } from '../../wire';
import { pointOfInterest, popupAnchor } from '../camera';
import { listTitles } from '../cards';
import { refusalOf } from '../gestures/plan';
import type { Pointer } from '../gestures/track';
import { change, editableGraph, selectedRows, types, viewport } from '../state';
import { boxOffer, listOffers, nodeOffers, type Offer, offer, stateOffers, typeOffer, typesFor } from './offers';

const ADD = 'Add a node';

/** A part as it is now. */
function latest<P extends { id: string }>(graph: Graph, part: P): P {
  const row = partsOf(graph).get(part.id);
  if (!row) throw new Refusal('Someone else has just deleted that.');
  return row.part as unknown as P;
}

export function searchStates(anchor: Point, at: Point, from?: State) {
  const machine = editableGraph.value;
  if (machine?.kind === 'machine')
    return offer(anchor, 'Add a state', [...stateOffers(machine, at, from), ...(from ? [] : [boxOffer(at)])]);
  return undefined;
}

/** For a place on the empty canvas. */
export function searchAt(client: Point) {
  const [tree, at] = [editableGraph.value, viewport.fromClient(client)];
  if (tree?.kind !== 'tree') return searchStates(client, at);
  const root = types.value.get('Root');
  const place = (graph: Graph, node: Node) => addLoose(graph as Tree, types.value, node);
  const needsRoot = root && !tree.nodes.some(({ type }) => type === 'Root');
  const roots = needsRoot ? [typeOffer(root, (graph) => place(graph, newNode('Root', at)))] : [];
  return offer(client, ADD, [...roots, ...nodeOffers(tree, at, place), boxOffer(at)]);
}

/** For a wire that was dropped on the empty canvas. */
export function searchAtWireEnd(node: Node, port: 'in' | 'out', { at, client }: Pointer) {
  const tree = editableGraph.value;
  if (tree?.kind !== 'tree') return undefined;
  if (port === 'out')
    return offer(
      client,
      ADD,
      nodeOffers(tree, at, (now, child) => addNode(now, types.value, child, latest(now, node))),
    );
  const parents = nodeOffers(tree, at, (now, found) => {
    const parent = { ...found, y: found.y - nodeHeight(found) };
    const { ops, select } = addNode(now, types.value, parent);
    return { ops: [...ops, ...connect(now, types.value, parent, latest(now, node)).ops], select };
  });
  const unplug: Offer = {
    value: { label: 'Disconnect', build: (now) => ({ ops: disconnect(now as Tree, [node.id]) }) },
    label: 'Disconnect',
    icon: Unlink,
  };
  return offer(client, ADD, [...(node.parent ? [unplug] : []), ...parents]);
}

const qualified = (offers: Offer[], how: string, only: (tag: string) => boolean) =>
  offers.map((one) => (only(one.tag ?? '') ? { ...one, label: `${one.label} (${how})` } : one));

function offersNear(graph: Graph, row: Row): Offer[] {
  const holder = partsOf(graph).get(row.owner);
  if (graph.kind === 'machine' && holder?.kind === 'state') {
    const state = holder.part;
    const states = state.final ? [] : stateOffers(graph, placeBeside(graph, state), state);
    const list = row.kind === 'action' ? row.list : [...pathOf(holder), 'onEnter'];
    const actions = state.any ? [] : listOffers('action', list);
    return row.kind === 'action' ? [...actions, ...states] : [...states, ...actions];
  }
  if (graph.kind !== 'tree' || holder?.kind !== 'node') return [];
  const near = holder.part;
  const nodes = nodeOffers(graph, near, (now, node) => addNear(now, types.value, node, latest(now, near))).filter(
    ({ tag }) => tag !== 'event',
  );
  if (isRoot(near)) return nodes;
  const group =
    row.kind === 'condition' || row.kind === 'decorator'
      ? isGroup(row.part.type)
        ? [...pathOf(row), 'decorators']
        : row.kind === 'condition' && row.list
      : false;
  if (group) return listOffers('condition', group);
  const isCondition = (tag: string) => tag.endsWith('condition');
  return [
    ...nodes.filter(({ tag }) => !isCondition(tag ?? '')),
    ...listOffers('decorator', [...pathOf(holder), 'decorators']),
    ...qualified(
      listOffers('service', [...pathOf(holder), 'services']),
      'as a service',
      (tag) => !tag.endsWith('service'),
    ),
    ...qualified(
      nodes.filter(({ tag }) => isCondition(tag ?? '')),
      'as a task',
      isCondition,
    ),
  ];
}

/** What the selection, or with none the place of interest, can take. */
export function searchHere() {
  const [graph, row] = [editableGraph.value, selectedRows.value.at(-1)];
  if (!graph) return undefined;
  const bare = graph.kind === 'tree' && graph.nodes.length === 1 ? outline(graph)[0] : undefined;
  const near = row && row.kind !== 'box' ? row : bare;
  if (!near) return searchAt(viewport.toClient(pointOfInterest()));
  return offer(popupAnchor(), graph.kind === 'tree' ? ADD : 'Add a state or an action', offersNear(graph, near));
}

/** Adds a type from the palette as the search would, to the selection. */
export function addToSelection(typeName: string) {
  const [graph, type, row] = [editableGraph.value, types.value.get(typeName), selectedRows.value.at(-1)];
  if (!graph || !type) return;
  const near = row ?? (graph.kind === 'tree' && graph.nodes.length === 1 ? outline(graph)[0] : undefined);
  const found = near && offersNear(graph, near).find(({ keywords }) => keywords?.startsWith(`${typeName} `));
  change(`Add ${typeTitle(typeName)}`, () => {
    if (found) return found.value.build(graph);
    const node = newNode(typeName, centreOf(viewport.visible));
    const holder = type.role === 'root' ? undefined : nodeOf(graph, near?.owner);
    if (graph.kind === 'tree' && fits(type, 'node'))
      return holder ? addNear(graph, types.value, node, holder) : addLoose(graph, types.value, node);
    throw new Refusal(
      graph.kind === 'tree'
        ? `Select the node that this ${type.role} should sit on. A root cannot carry one.`
        : 'Select a state, and add a task as one of its actions.',
    );
  });
}

/** Adds a state from the palette, beside the selected one or else the last. */
export function addStateToSelection({ fields }: StateKind) {
  change<Machine>('Add state', (machine) => {
    const owner = selectedRows.value.at(-1)?.owner;
    const near = machine.states.find(({ id }) => id === owner) ?? machine.states.at(-1);
    return addState(machine, fields, near ? placeBeside(machine, near) : centreOf(viewport.visible));
  });
}

export function searchList(holder: Row, name: 'decorators' | 'services' | ActionList) {
  const slot: Slot =
    name === 'decorators'
      ? holder.kind === 'node'
        ? 'decorator'
        : 'condition'
      : name === 'services'
        ? 'service'
        : 'action';
  const label = slot === 'action' ? `Add an action: ${listTitles[name as ActionList].toLowerCase()}` : `Add a ${slot}`;
  return offer(popupAnchor(), label, listOffers(slot, [...pathOf(holder), name]));
}

export function searchTypes(graph: Graph, row: Row & { kind: Slot }) {
  const build = (type: NodeType) => (now: Graph) => retype(now, types.value, partsOf(now).get(row.id) ?? row, type);
  const legal = typesFor(row.kind).filter(
    (type) => type.name !== row.part.type && !refusalOf({ build: () => build(type)(graph) }),
  );
  return offer(
    popupAnchor(),
    'Change the type to',
    legal.map((type) => typeOffer(type, build(type), 'Change to')),
  );
}

export function searchWrappers(tree: Tree) {
  const ids = selectedRows.value.map(({ owner }) => owner);
  const build = (type: string) => (now: Graph) => wrap(now as Tree, types.value, ids, type);
  // Says why at once, if the selection cannot be wrapped in anything.
  build('Sequence')(tree);
  const legal = typesFor('node').filter(
    ({ name, role }) =>
      role === 'composite' && (name !== 'SimpleParallel' || !refusalOf({ build: () => build(name)(tree) })),
  );
  return offer(
    popupAnchor(),
    'Wrap in',
    legal.map((type) => typeOffer(type, build(type.name), 'Wrap in')),
  );
}

function partOffer(row: Row, label: string, build: Offer['value']['build']): Offer {
  return {
    value: { label, build },
    label: labelOf(row, types.value),
    tag: row.index?.toString(),
    icon: partIcon(row, types.value),
  };
}

/** Wiring without a pointer: chooses a node's parent. */
export function searchParents(tree: Tree, node: Node) {
  const own = branchesOf(tree, [node.id]);
  const offers = outline(tree).flatMap((row) => {
    if (
      row.kind !== 'node' ||
      own.has(row.id) ||
      row.id === node.parent ||
      refuseChild(tree, types.value, row.part, node)
    )
      return [];
    return partOffer(row, 'Connect', (now) =>
      connect(now as Tree, types.value, latest(now, row.part), latest(now, node)),
    );
  });
  return offer(popupAnchor(), 'Connect to the parent', offers);
}

/** Wiring without a pointer: chooses where a new transition leads. */
export function searchTargets(machine: Machine, from: State) {
  const offers = outline(machine).flatMap((row) => {
    if (row.kind !== 'state' || refuseTransition(from, row.part)) return [];
    return partOffer(row, 'Add transition', (now) =>
      addTransition(now as Machine, latest(now, from), latest(now, row.part)),
    );
  });
  return offer(popupAnchor(), 'Add a transition to', offers);
}
