// The names that a scenario can use, so that its editor can offer them.
import { isGraph, outline } from '../graph';
import { blackboardKeys, type DeclaredKey } from '../inspector';
import { paramText } from '../inspector/param-field';
import { project } from '../project';
import type { Group, Scenario } from '../wire';

export function groupTitle(group: Group, index: number) {
  return group.name || group.tree || group.machine || `Group ${index + 1}`;
}

/** The group that an agent is in; with no agent, all of them. */
export function groupsOf({ agents: groups }: Scenario, agent: number | undefined): readonly Group[] {
  if (agent === undefined) return groups;
  let end = 0;
  for (const group of groups) {
    end += group.count ?? 1;
    if (agent < end) return [group];
  }
  return [];
}

export function groupKeys(group: Group): DeclaredKey[] {
  const graph = group.tree
    ? project.asset({ kind: 'tree', name: group.tree })
    : project.asset({ kind: 'machine', name: group.machine ?? '' });
  return blackboardKeys(group.blackboard || graph.value?.blackboard);
}

export function variantNames(): string[] {
  return [...new Set(project.all('settings').flatMap(({ variants = [] }) => variants.map(({ name }) => name)))];
}

const everyPart = () => project.assets.value.filter(isGraph).flatMap((graph) => outline(graph).map((row) => row.part));
const distinct = (names: (string | undefined)[]) => [...new Set(names)].filter((name) => !!name).sort() as string[];

/** The tags of the project's dynamic subtrees. */
export function subtreeTags() {
  const tags = everyPart().map((part) =>
    'type' in part && part.type === 'RunBehaviorDynamic' ? paramText(part.params?.tag) : undefined,
  );
  return distinct(tags).map((name) => ({ name, type: 'tree' as const, default: project.all('tree')[0]?.name }));
}

/** The events that something in the project sends or waits for. */
export function eventNames(): string[] {
  return distinct(
    everyPart().map((part) =>
      'from' in part ? part.event : 'type' in part ? paramText(part.params?.event) : undefined,
    ),
  );
}

export const modeChoices = [
  { value: 'looped', label: 'Starts again' },
  { value: 'single', label: 'Stops' },
];
