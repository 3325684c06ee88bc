import {
  addLoose,
  addNear,
  addNode,
  addState,
  addToList,
  contains,
  fits,
  insertAbove,
  labelOf,
  newNode,
  nodeOf,
  type Point,
  ROW_HEIGHT,
  type Row,
  rectOf,
  type Slot,
  type StateKind,
  takesChildren,
  typeTitle,
} from '../../graph';
import type { NodeType, Tree } from '../../wire';
import { wireAt } from '../hit';
import type { Scene } from '../scene';
import { editableGraph, preview, scene, viewport } from '../state';
import { carryOut, type Plan, previewOf, refused } from './plan';
import { holderAt, slotOn } from './slots';
import { type Pointer, track } from './track';

const listSlots: Slot[] = ['decorator', 'condition', 'service', 'action'];

function planNode(shown: Scene, tree: Tree, type: NodeType, at: Point): Plan {
  const { types } = shown;
  const label = `Add ${typeTitle(type.name)}`;
  const node = newNode(type.name, { x: at.x, y: at.y - ROW_HEIGHT / 2 });
  const name = (id: string) => labelOf(shown.parts.get(id) as Row, types);
  const card = type.role === 'root' ? undefined : holderAt(shown, at);
  const near = nodeOf(tree, card?.id);
  if (near) {
    const hint = `Add ${takesChildren(near, types) ? 'under' : 'after'} ${name(near.id)}`;
    return { label, hint, target: card, build: () => addNear(tree, types, node, near) };
  }
  const wire = type.role === 'root' ? undefined : wireAt(shown, at, 12 / viewport.zoom);
  const [parent, child] = [nodeOf(tree, wire?.from), nodeOf(tree, wire?.to)];
  if (!wire || !parent || !child) return { label, target: rectOf(node), build: () => addLoose(tree, types, node) };
  return takesChildren(node, types)
    ? {
        label,
        hint: `Insert above ${name(child.id)}`,
        target: wire.points,
        build: () => insertAbove(tree, types, node, child),
      }
    : {
        label,
        hint: `Add under ${name(parent.id)}`,
        target: wire.points,
        build: () => addNode(tree, types, { ...node, y: child.y }, parent),
      };
}

function planDrop(type: NodeType, { at }: Pointer): Plan | undefined {
  const shown = scene.value;
  if (!shown || !editableGraph.value) return undefined;
  const { graph } = shown;
  const card = holderAt(shown, at);
  if (graph.kind === 'tree' && fits(type, 'node') && !(card && type.role === 'condition'))
    return planNode(shown, graph, type, at);
  if (!card)
    return refused(
      graph.kind === 'tree'
        ? `A ${type.role} sits on a node. Drop it on one.`
        : 'Drop a task on a state, to make it one of its actions.',
    );
  const slot = slotOn(
    shown,
    card,
    at,
    listSlots.filter((way) => fits(type, way)),
  );
  if (typeof slot === 'string') return refused(slot, card);
  return {
    ...slot,
    label: `Add ${typeTitle(type.name)}`,
    build: () => addToList(graph, slot.list, type.name, slot.index),
  };
}

function planState({ fields }: StateKind, { at }: Pointer): Plan | undefined {
  const machine = editableGraph.value;
  const place = { x: at.x, y: at.y - ROW_HEIGHT / 2 };
  if (machine?.kind !== 'machine') return undefined;
  return { label: 'Add state', target: rectOf({ id: '', ...place }), build: () => addState(machine, fields, place) };
}

/** Follows a press on the palette. If it becomes a drag, a part of that sort is added where it is dropped. */
export function dragFromPalette(sort: NodeType | StateKind, event: PointerEvent) {
  if (event.button !== 0) return;
  const planAt = (pointer: Pointer) => {
    if (!contains(viewport.bounds, pointer.client)) return undefined;
    return 'fields' in sort ? planState(sort, pointer) : planDrop(sort, pointer);
  };
  track(event, viewport, {
    drag: () => ({
      move(pointer) {
        const hint = { text: 'fields' in sort ? sort.label : typeTitle(sort.name), at: pointer.client };
        preview.value = { hint, ...previewOf(planAt(pointer), pointer.client) };
      },
      drop(pointer) {
        const plan = planAt(pointer);
        carryOut(plan);
        if (plan) viewport.element?.focus();
      },
    }),
    end: () => {
      preview.value = undefined;
    },
  });
}
