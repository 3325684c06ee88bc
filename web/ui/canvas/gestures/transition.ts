import { addTransition, bottomOf, centreOf, distance, type Point, redirect } from '../../graph';
import type { Machine, State, Transition } from '../../wire';
import { searchStates } from '../commands/search';
import { cardAt } from '../hit';
import type { Scene } from '../scene';
import { preview, viewport } from '../state';
import { carryOut, type Plan, previewOf, showWhile } from './plan';
import type { Drag, Pointer } from './track';

function stateAt(scene: Scene, at: Point) {
  const card = cardAt(scene, at, viewport.zoom, 6);
  return card && { card, state: card.part as State };
}

/** Drags a new transition out of a state. Coming back to that state makes it a transition to itself. */
export function newTransition(scene: Scene, machine: Machine, from: State): Drag | undefined {
  const source = scene.cards.get(from.id);
  if (!source) return undefined;
  let left = false;
  const planAt = (at: Point): Plan | undefined => {
    const found = stateAt(scene, at);
    left ||= found?.state !== from && distance(at, bottomOf(source)) > 24;
    if (!left) return { label: '', build: () => ({ ops: [] }) };
    return (
      found && { label: 'Add transition', target: found.card, build: () => addTransition(machine, from, found.state) }
    );
  };
  return {
    scrolls: true,
    move({ at, client }) {
      const plan = planAt(at);
      const shown = previewOf(plan, client);
      shown.guides.push({ shape: 'wire', from: bottomOf(source), to: at, refused: shown.hint?.refused ?? false });
      preview.value = plan ? shown : { ...shown, hint: { text: 'Let go to add a state here', at: client } };
    },
    drop({ at, client }) {
      const plan = planAt(at);
      if (plan) carryOut(plan);
      else
        void showWhile(
          { shape: 'wire', from: bottomOf(source), to: at, refused: false },
          searchStates(client, at, from),
        );
    },
  };
}

/** Drags a transition to another state: its start if it was grabbed near there, else its arrow. */
export function moveTransition(
  scene: Scene,
  machine: Machine,
  transition: Transition,
  start: Pointer,
): Drag | undefined {
  const [source, target] = [scene.cards.get(transition.from), scene.cards.get(transition.to)];
  const line = scene.wires.find(({ id }) => id === transition.id)?.points;
  if (!source || !target || !line) return undefined;
  const movesStart = 3 * distance(start.at, line[0] as Point) < distance(start.at, line.at(-1) as Point);
  const fixed = movesStart ? target : source;
  const planAt = (at: Point): Plan | undefined => {
    const found = stateAt(scene, at);
    if (!found) return undefined;
    const [from, to] = movesStart ? [found.state, fixed.part] : [fixed.part, found.state];
    return { label: 'Move transition', target: found.card, build: () => redirect(machine, transition, from, to) };
  };
  const without = { ...scene, wires: scene.wires.filter(({ id }) => id !== transition.id) };
  return {
    scrolls: true,
    move({ at, client }) {
      const shown = previewOf(planAt(at), client);
      shown.guides.push({ shape: 'line', points: [centreOf(fixed), at], refused: shown.hint?.refused });
      preview.value = { ...shown, scene: without };
    },
    drop: ({ at }) => carryOut(planAt(at)),
  };
}
