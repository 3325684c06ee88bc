// What an expectation can be about.
import { graphsOf } from '../debug';
import { type Graph, labelOf, outline, partsOf, type Row, typeTable } from '../graph';
import { keysInScope } from '../inspector';
import { project } from '../project';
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
