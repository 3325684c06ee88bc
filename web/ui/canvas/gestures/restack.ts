import { labelOf, moveToList, type Point, type Row, type Slot } from '../../graph';
import type { Scene } from '../scene';
import { preview } from '../state';
import { carryOut, type Plan, previewOf, refused } from './plan';
import { holderAt, slotOn } from './slots';
import type { Drag } from './track';

/** Drags a decorator, a service or an action within its list, or to another node or state. */
export function restack(scene: Scene, row: Row & { kind: Slot }): Drag {
  const { graph, types } = scene;
  const isCondition =
    row.kind === 'condition' || (row.kind === 'decorator' && types.get(row.part.type)?.role === 'condition');
  const ways: Slot[] = isCondition ? ['decorator', 'condition'] : [row.kind];
  const name = labelOf(row, types);
  const planAt = (at: Point): Plan | undefined => {
    const card = holderAt(scene, at);
    const slot = card && slotOn(scene, card, at, ways, row.id);
    if (typeof slot !== 'object') return slot === undefined ? undefined : refused(slot, card);
    return {
      ...slot,
      label: `Move ${row.kind}`,
      hint: name,
      build: () => ({ ops: moveToList(graph, row, slot.list, slot.index) }),
    };
  };
  return {
    scrolls: true,
    move({ at, client }) {
      const hint = { text: `${name}: drop it on a ${row.kind === 'action' ? 'state' : 'node'}`, at: client };
      preview.value = { hint, ...previewOf(planAt(at), client) };
    },
    drop: ({ at }) => carryOut(planAt(at)),
  };
}
