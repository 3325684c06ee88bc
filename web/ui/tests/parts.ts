// What an expectation can be about.
import { type Graph, labelOf, outline, partsOf, type Row, typeTable } from '../graph';
import { keysInScope } from '../inspector';
import { project, refKey } from '../project';
import type { Key, PartRef, Ref, Scenario } from '../wire';

export function graphOf({ kind, name }: Ref): Graph | undefined {
  return kind === 'tree' || kind === 'machine' ? project.asset({ kind, name }).value : undefined;
}

/** Whether a run can be seen to enter a part. */
export function canBeEntered(row: Row): boolean {
  if (row.kind === 'node') return row.index !== undefined;
  if (row.kind === 'state') return !row.part.any;
  return row.kind === 'service' || row.kind === 'action' || row.kind === 'transition';
}

export function partLabel(part: PartRef): string {
  const graph = graphOf(part);
  const row = graph && partsOf(graph).get(part.id);
  return row ? labelOf(row, typeTable(project.nodeTypes.value)) : `${part.id} (deleted)`;
}

function named(name: unknown, kind?: 'tree' | 'machine'): Graph[] {
  if (typeof name !== 'string') return [];
  const found = kind
    ? graphOf({ kind, name })
    : (graphOf({ kind: 'tree', name }) ?? graphOf({ kind: 'machine', name }));
  return found ? [found] : [];
}

/** The trees and machines that a scenario can come to run, its agents' own first. */
export function graphsOf(scenario: Scenario): Graph[] {
  const found = new Set<Graph>();
  const add = (holder: { tree?: unknown; machine?: unknown; start?: string; subtrees?: Record<string, string> }) => {
    const dynamic = Object.values(holder.subtrees ?? {}).flatMap((name) => named(name, 'tree'));
    for (const graph of [
      ...named(holder.tree, 'tree'),
      ...named(holder.machine, 'machine'),
      ...named(holder.start),
      ...dynamic,
    ]) {
      found.add(graph);
    }
  };
  for (const holder of [...(scenario.agents ?? []), ...(scenario.timeline ?? [])]) add(holder);
  for (const graph of found) {
    if (graph.kind === 'machine') graph.states?.forEach(add);
    else for (const node of graph.nodes ?? []) add(node.params ?? {});
  }
  return [...found];
}

export const runs = (scenario: Scenario, ref: Ref) => graphsOf(scenario).some((graph) => refKey(graph) === refKey(ref));

/** The parts that a scenario's expectations can name, for a picker. */
export function partChoices(scenario: Scenario) {
  const types = typeTable(project.nodeTypes.value);
  return graphsOf(scenario).flatMap((graph) =>
    outline(graph)
      .filter(canBeEntered)
      .map((row) => ({
        label: labelOf(row, types),
        detail: row.index === undefined ? graph.name : `${graph.name} · ${row.index}`,
        value: { kind: graph.kind, name: graph.name, id: row.id } satisfies PartRef,
      })),
  );
}

export function keysOf(scenario: Scenario): Key[] {
  const keys = graphsOf(scenario)
    .flatMap(keysInScope)
    .filter(({ list }) => list === 'keys');
  return [...new Map(keys.map((key) => [key.name, key])).values()];
}
