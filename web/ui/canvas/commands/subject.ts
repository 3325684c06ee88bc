// What a command acts on. Each gives undefined when the command does not apply.
import { isRoot, partsOf, type Row } from '../../graph';
import type { Command } from '../../shell';
import type { Tree } from '../../wire';
import { editableGraph, selectedRows } from '../state';

/** A command that applies while `subject` gives something to act on. */
export function on<S>(
  subject: () => S | undefined | false,
  run: (subject: S) => unknown,
): Pick<Command, 'when' | 'run'> {
  return {
    when: () => Boolean(subject()),
    run() {
      const found = subject();
      return found && run(found);
    },
  };
}

export const graph = () => editableGraph.value;
export const tree = (): Tree | undefined => (editableGraph.value?.kind === 'tree' ? editableGraph.value : undefined);
export const machine = () => (editableGraph.value?.kind === 'machine' ? editableGraph.value : undefined);

/** The selected parts, if there are any. */
export const rows = () => (graph() && selectedRows.value.length > 0 ? selectedRows.value : undefined);

/** The selected part, if there is just one, and it is of one of these kinds. */
export function only<K extends Row['kind']>(...kinds: K[]): Extract<Row, { kind: K }> | undefined {
  const [row, another] = rows() ?? [];
  return row && !another && (kinds.length === 0 || kinds.includes(row.kind as K))
    ? (row as Extract<Row, { kind: K }>)
    : undefined;
}

/** The node or state that the one selected part is, or sits on. */
function holder() {
  const [row, open] = [only('node', 'decorator', 'condition', 'service', 'state', 'action'), graph()];
  return row && open && partsOf(open).get(row.owner);
}

export function branchNode() {
  const row = holder();
  return row?.kind === 'node' && !isRoot(row.part) ? row : undefined;
}

export function state() {
  const row = holder();
  return row?.kind === 'state' ? row : undefined;
}

/** The ids of the selected nodes and states, if there are at least so many. */
export function cards(least: number): string[] | undefined {
  const ids = (rows() ?? []).filter(({ kind }) => kind === 'node' || kind === 'state').map(({ id }) => id);
  return ids.length >= least ? ids : undefined;
}

/** The ids of the selected nodes that are not roots. */
export function branches(): string[] | undefined {
  const ids = (rows() ?? []).filter((row) => row.kind === 'node' && !isRoot(row.part)).map(({ id }) => id);
  return ids.length > 0 ? ids : undefined;
}
