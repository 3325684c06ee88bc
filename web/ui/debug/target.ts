// What the Run button runs.
import { computed, signal } from '@preact/signals';
import { trail } from '../canvas';
import { storedSignal } from '../kit';
import { agentCount, project, refKey } from '../project';
import { current } from '../shell';
import type { Ref, Scenario } from '../wire';
import { runs } from './reach';

/** The designer's choice for each tree or machine. */
const choices = storedSignal<Record<string, Ref>>('run-targets', {});

/** The asset that the designer is working on: for a subtree that they went down into, its caller. */
const subject = computed(() => trail.value[0]?.ref ?? current.value);

export const openGraph = computed(() => {
  const ref = current.value;
  return ref?.kind === 'tree' || ref?.kind === 'machine' ? ref : undefined;
});

/** The scenarios in which the open asset runs, by name, with crowds last. */
export const fittingScenarios = computed(() => {
  const ref = subject.value;
  const fitting = project.all('scenario').filter((scenario) => ref && runs(scenario, ref));
  const dozens = (scenario: Scenario) => Math.floor(agentCount(scenario) / 12);
  return fitting.sort((a, b) => dozens(a) - dozens(b)).map(({ kind, name }): Ref => ({ kind, name }));
});

/** The choice made while nothing was open. */
const looseChoice = signal<Ref | undefined>(undefined);

export const target = computed((): Ref | undefined => {
  const ref = subject.value;
  const chosen = ref ? choices.value[refKey(ref)] : looseChoice.value;
  if (chosen && project.asset(chosen).value) return chosen;
  if (ref?.kind === 'scenario') return ref;
  return fittingScenarios.value[0] ?? (openGraph.value && ref);
});

export function chooseTarget(chosen: Ref) {
  const ref = subject.peek();
  if (ref) choices.value = { ...choices.peek(), [refKey(ref)]: chosen };
  else looseChoice.value = chosen;
}
