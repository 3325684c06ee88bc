import { signal } from '@preact/signals';
import type { Overlay } from '../canvas/overlay';
import { Checkbox, type Column, Select, Table } from '../kit';
import { refKey } from '../project';
import { current, sameRef, selection } from '../shell';
import type { DebuggerProfileRow, Ref } from '../wire';
import { rowOf } from './breakpoints';
import { formatSeconds } from './format';
import { showPartRef } from './places';
import { query } from './query';
import { agent, lastStep } from './session';

type Measure = Exclude<keyof DebuggerProfileRow, 'part' | 'label'>;

const titles: Record<Measure, string> = {
  entries: 'Entries',
  succeeded: 'Succeeded',
  failed: 'Failed',
  aborted: 'Aborted',
  blocked: 'Blocked',
  seconds: 'Time',
};
const measures = Object.keys(titles) as Measure[];

const everyone = signal(true);
const heatBy = signal<Measure | ''>('');
const profile = query('run.profile', () => ({ agent: everyone.value ? -1 : agent.value }), {
  pace: 1000,
  refresh: lastStep,
});

const figure = (row: DebuggerProfileRow, measure: Measure) =>
  measure === 'seconds' ? formatSeconds(row.seconds) : row[measure].toLocaleString('en');

export function heatOverlay(ref: Ref): Overlay | undefined {
  const measure = heatBy.value;
  if (!measure) return undefined;
  const rows = (profile.value.data ?? []).filter(({ part }) => sameRef(part, ref));
  // Services run so often that on one scale they would leave every node cold.
  const isService = (row: DebuggerProfileRow) => rowOf(row.part)?.kind === 'service';
  const mostOf = (some: DebuggerProfileRow[]) => some.reduce((max, row) => Math.max(max, row[measure]), 0) || 1;
  const [ofServices, ofOthers] = [mostOf(rows.filter(isService)), mostOf(rows.filter((row) => !isService(row)))];
  const drawn = (row: DebuggerProfileRow) => ({
    heat: row[measure] / (isService(row) ? ofServices : ofOthers),
    detail: `${titles[measure].toLowerCase()}: ${figure(row, measure)}`,
  });
  return { parts: new Map(rows.map((row) => [row.part.id, drawn(row)])) };
}

const columns: Column<DebuggerProfileRow>[] = [
  { title: 'Node', width: '3fr', cell: (row) => row.label, sortBy: (row) => row.label },
  { title: 'In', cell: (row) => row.part.name, sortBy: (row) => row.part.name },
  ...measures.map(
    (measure): Column<DebuggerProfileRow> => ({
      title: titles[measure],
      align: 'end',
      cell: (row) => (row[measure] ? figure(row, measure) : <span class="muted">–</span>),
      sortBy: (row) => row[measure],
    }),
  ),
];

const heatChoices = [
  { value: '' as const, label: 'No heat on the tree' },
  ...measures.map((value) => ({ value, label: `Heat: ${titles[value].toLowerCase()}` })),
];

export function ProfilePanel() {
  const [open, selected] = [current.value, selection.value];
  return (
    <>
      <div class="debug-tools">
        <Select label="Heat" value={heatBy.value} options={heatChoices} onChange={(to) => (heatBy.value = to)} />
        <Checkbox label="Every agent" checked={everyone.value} onChange={(on) => (everyone.value = on)} />
        <span class="muted ellipsis">Over the whole recording. Time is the world's, summed over agents.</span>
      </div>
      <Table
        label="Profile"
        rows={profile.value.data ?? []}
        columns={columns}
        rowKey={({ part }) => `${refKey(part)} ${part.id}`}
        selected={({ part }) => sameRef(part, open) && selected.includes(part.id)}
        onSelect={({ part }) => showPartRef(part)}
      />
    </>
  );
}
