// The tasks and conditions whose results a cue can force, by their paths in an agent's program.
import { graphsOf, named } from '../debug';
import { type Graph, outline, type Row, typeTable } from '../graph';
import { paramText } from '../inspector/param-field';
import { project } from '../project';
import type { Cue, Scenario } from '../wire';
import { groupsOf } from './scenario-names';

export interface Forceable {
  path: string;
  row: Row;
  graph: Graph;
  /** The nodes and states that lead to it from the agent's own tree or machine. */
  via: readonly Row[];
  isCondition: boolean;
}

/** Subtrees that call subtrees can multiply without end. */
const MAX_ROWS = 100_000;

/** The trees that a scenario, or anything that it runs, puts under a tag. */
function treesUnder(scenario: Scenario, tag: string | undefined) {
  const given = [...scenario.agents, ...(scenario.timeline ?? [])].map(({ subtrees }) => subtrees?.[tag ?? '']);
  const set = graphsOf(scenario)
    .flatMap((graph) => outline(graph))
    .map(({ part }) =>
      'type' in part && part.type === 'SetSubtree' && paramText(part.params?.tag) === tag
        ? paramText(part.params?.tree)
        : undefined,
    );
  return [...given, ...set];
}

/** What a part runs in place, each with the step that it adds to a path; undefined if it is no such part. */
function calleesOf(scenario: Scenario, row: Row): [string, Graph | undefined][] | undefined {
  if (row.kind === 'state') return [[row.id, named('tree', row.part.tree) ?? named('machine', row.part.machine)]];
  if (row.kind !== 'node') return undefined;
  const given = (name: string) => paramText(row.part.params?.[name]);
  if (row.part.type === 'RunBehavior') return [[row.id, named('tree', given('tree'))]];
  if (row.part.type === 'RunMachine') return [[row.id, named('machine', given('machine'))]];
  if (row.part.type !== 'RunBehaviorDynamic') return undefined;
  const trees = new Set([given('tree'), ...treesUnder(scenario, given('tag'))]);
  return [...trees].map((name) => [`${row.id}:${name}`, named('tree', name)]);
}

/** By path, in priority order, for the agents that a cue is for. */
export function forceable(scenario: Scenario, { agent }: Pick<Cue, 'agent'>): Map<string, Forceable> {
  const types = typeTable(project.nodeTypes.value);
  const found = new Map<string, Forceable>();
  let rows = 0;
  const add = (graph: Graph | undefined, prefix: string, via: Row[], above: Graph[]) => {
    if (!graph || above.includes(graph)) return;
    for (const row of outline(graph)) {
      if (++rows > MAX_ROWS) return;
      if (row.inert && !(row.inert === 'topDecorator' && prefix)) continue;
      const callees = calleesOf(scenario, row);
      for (const [step, callee] of callees ?? []) add(callee, `${prefix}${step}/`, [...via, row], [...above, graph]);
      if (callees || (row.kind !== 'node' && row.kind !== 'decorator' && row.kind !== 'action')) continue;
      const [path, role] = [prefix + row.id, types.get(row.part.type)?.role];
      if ((role === 'task' || role === 'condition') && !found.has(path)) {
        found.set(path, { path, row, graph, via, isCondition: role === 'condition' });
      }
    }
  };
  const own = groupsOf(scenario, agent).map(({ tree, machine }) => named('tree', tree) ?? named('machine', machine));
  const started = (scenario.timeline ?? [])
    .filter((cue) => cue.agent === undefined || agent === undefined || cue.agent === agent)
    .map(({ start }) => named('tree', start) ?? named('machine', start));
  for (const graph of new Set([...own, ...started])) add(graph, '', [], []);
  return found;
}
