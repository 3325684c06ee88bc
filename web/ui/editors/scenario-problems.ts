// Sorts a scenario's problems by the card that shows them.
import { project, sameRef } from '../project';
import type { Problem, Scenario } from '../wire';

const ofItem = /^(agents|timeline)\[(\d+)\]/;
const ofField = /^(world|seed|frames|rate|fixedRate|budget|)$/;

const problemsOf = (scenario: Scenario) => project.problems.value.filter(({ asset }) => sameRef(asset, scenario));

/** Those that no field, group or cue shows. */
export const looseProblems = (scenario: Scenario) =>
  problemsOf(scenario).filter(({ part, field = '' }) => !ofItem.test(field) && (part || !ofField.test(field)));

/** Those of each group or each cue, by its index. */
export function problemsOfItems(scenario: Scenario, list: 'agents' | 'timeline'): Map<number, Problem[]> {
  const found = new Map<number, Problem[]>();
  for (const problem of problemsOf(scenario)) {
    const [, name, index] = ofItem.exec(problem.field ?? '') ?? [];
    if (name === list) found.set(Number(index), [...(found.get(Number(index)) ?? []), problem]);
  }
  return found;
}
