// Edits that change the shape of a state machine.

import type { Machine, State, Transition } from '../wire';
import { firstFree } from '../words';
import { grown, overlaps, type Point } from './geometry';
import { LEVEL_GAP, NODE_WIDTH, ROW_HEIGHT, rectOf, STATE_GAP } from './metrics';
import { type Change, insert, newId, refuseIf, set } from './ops';

/** Why a transition cannot lead from one state to another; nothing if it can. */
export function refuseTransition(from: Partial<State>, to: Partial<State>): string | undefined {
  if (from.final) return 'A final state ends the machine, so nothing can lead on from it.';
  if (to.any)
    return 'Any state is never entered: its transitions apply in all the others. Draw this one from it instead.';
  return undefined;
}

export function addTransition(machine: Machine, from: State, to: State): Change {
  refuseIf(refuseTransition(from, to));
  const id = newId();
  return { ops: [insert(machine, ['transitions'], { id, from: from.id, to: to.id })], select: [id] };
}

export function redirect(machine: Machine, transition: Transition, from: State, to: State): Change {
  refuseIf(refuseTransition(from, to));
  const ends = Object.entries({ from: from.id, to: to.id }) as ['from' | 'to', string][];
  const moved = ends.filter(([end, id]) => transition[end] !== id);
  return {
    ops: moved.map(([end, id]) => set(machine, ['transitions', transition.id, end], id)),
    select: [transition.id],
  };
}

/** A sort of state that can be added. */
export interface StateKind {
  label: string;
  help: string;
  fields: Partial<State>;
}

const stateKinds: StateKind[] = [
  { label: 'State', help: 'Holds nothing yet: give it actions, a tree or a machine.', fields: {} },
  { label: 'Final state: succeeded', help: 'Ends the machine.', fields: { final: 'succeeded', name: 'Done' } },
  { label: 'Final state: failed', help: 'Ends the machine.', fields: { final: 'failed', name: 'Failed' } },
  { label: 'Any state', help: 'Its transitions apply in every state.', fields: { any: true } },
];

/** A machine has one Any state at most, and no transition leads to it. */
export function stateKindsFor(machine: Machine, from?: State): StateKind[] {
  return stateKinds.filter(({ fields }) => !fields.any || (!from && !machine.states.some(({ any }) => any)));
}

/** Adds a state, and a transition to it if `from` is given. The first that can be entered becomes the initial one. */
export function addState(machine: Machine, fields: Partial<State>, at: Point, from?: State): Change {
  const named =
    fields.any || fields.tree || fields.machine ? {} : { name: firstFree((n) => `State ${n}`, machine.states) };
  const state: State = { id: newId(), ...named, ...fields, x: Math.round(at.x), y: Math.round(at.y) };
  const ops = [insert(machine, ['states'], state)];
  if (!state.any && !machine.states.some(({ id }) => id === machine.initial))
    ops.push(set(machine, ['initial'], state.id));
  if (from) ops.push(...addTransition(machine, from, state).ops);
  return { ops, select: [state.id] };
}

/** A free place to the right of a state. */
export function placeBeside(machine: Machine, state: State): Point {
  const place = { id: '', x: state.x + NODE_WIDTH + STATE_GAP, y: state.y };
  while (machine.states.some((other) => overlaps(grown(rectOf(other), LEVEL_GAP - 1), rectOf(place)))) {
    place.y += ROW_HEIGHT + LEVEL_GAP;
  }
  return { x: place.x, y: place.y };
}
