import {
  addNear,
  addNode,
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
  takesChildren,
  typeTitle,
} from '../../graph';
import type { NodeType, Tree } from '../../wire';
import { wireAt } from '../hit';
import type { Scene } from '../scene';
import { editableGraph, preview, scene, types, viewport } from '../state';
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
  if (!wire || !parent || !child) return { label, target: rectOf(node), build: () => addNode(tree, types, node) };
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

function planDrop(type: NodeType, { at, client }: Pointer): Plan | undefined {
  const shown = scene.value;
  if (!shown || !editableGraph.value || !contains(viewport.bounds, client)) return undefined;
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

/** Follows a press on the palette. If it becomes a drag, a part of that type is added where it is dropped. */
export function dragFromPalette(typeName: string, event: PointerEvent) {
  const type = types.value.get(typeName);
  if (!type || event.button !== 0) return;
  track(event, viewport, {
    drag: () => ({
      move(pointer) {
        const hint = { text: typeTitle(typeName), at: pointer.client };
        preview.value = { hint, ...previewOf(planDrop(type, pointer), pointer.client) };
      },
      drop(pointer) {
        const plan = planDrop(type, pointer);
        carryOut(plan);
        if (plan) viewport.element?.focus();
      },
    }),
    end: () => {
      preview.value = undefined;
    },
  });
}
