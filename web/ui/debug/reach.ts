// The trees and machines that a scenario can come to run.
import type { Graph } from '../graph';
import { project, refKey } from '../project';
import type { Ref, Scenario } from '../wire';

/** A group, a cue, a state or a node's parameters. */
interface Caller {
  tree?: unknown;
  machine?: unknown;
  start?: string;
  subtrees?: Record<string, string>;
}

export const named = (kind: Graph['kind'], name: unknown): Graph | undefined =>
  typeof name === 'string' ? project.asset({ kind, name }).value : undefined;

const callees = ({ tree, machine, start, subtrees = {} }: Caller) => [
  named('tree', tree),
  named('machine', machine),
  named('tree', start) ?? named('machine', start),
  ...Object.values(subtrees).map((name) => named('tree', name)),
];

/** Its agents' own come first. */
export function graphsOf(scenario: Scenario): Graph[] {
  const found = new Set<Graph>();
  const add = (caller: Caller) => {
    for (const graph of callees(caller)) if (graph) found.add(graph);
  };
  for (const caller of [...(scenario.agents ?? []), ...(scenario.timeline ?? [])]) add(caller);
  for (const graph of found) {
    if (graph.kind === 'machine') graph.states?.forEach(add);
    else for (const node of graph.nodes ?? []) add(node.params ?? {});
  }
  return [...found];
}

export const runs = (scenario: Scenario, ref: Ref) => graphsOf(scenario).some((graph) => refKey(graph) === refKey(ref));
