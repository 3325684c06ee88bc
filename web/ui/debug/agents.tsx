// Every agent at once: the table, and the counts on the tree that lead to it.
import { computed, effect, signal } from '@preact/signals';
import { ChevronLeft, ChevronRight, TriangleAlert, X } from 'lucide-preact';
import type { Overlay } from '../canvas/overlay';
import { ExpressionField } from '../inspector';
import { Button, type Column, FieldError, IconButton, SearchField, Table } from '../kit';
import { sameRef, showPanel } from '../shell';
import type { DebuggerAgentRow, PartRef, Ref } from '../wire';
import { counted } from '../words';
import { selectAgent } from './actions';
import { subjectOf } from './breakpoints';
import { formatValue } from './format';
import { agentKeys } from './known-keys';
import { partRef } from './places';
import { query } from './query';
import { agent, cursorStep, headcount, run, steady } from './session';
import { timelineKeys } from './timeline-keys';

const pageRows = 25;
const maxKeyColumns = 6;

const search = signal('');
const expr = signal('');
const inPart = signal<PartRef | undefined>(undefined);
const troubled = signal(false);
const offset = signal(0);

const filter = steady(() => ({ search: search.value, expr: expr.value, in: inPart.value, troubled: troubled.value }));
const table = query(
  'run.agents',
  () => ({ ...filter.value, step: cursorStep.value, offset: offset.value, limit: pageRows }),
  { pace: 500 },
);
// With one agent, the running path says it all.
const counts = query('run.counts', () => (headcount.value > 1 ? { step: cursorStep.value } : undefined), { pace: 500 });

export function resetAgentFilters() {
  const id = computed(() => run.value?.id);
  id.subscribe(() => {
    inPart.value = undefined;
  });
  effect(() => {
    void [id.value, filter.value];
    offset.value = 0;
  });
}

export function countOverlay(ref: Ref): Overlay | undefined {
  const all = counts.value.data ?? [];
  if (!all.some(({ part, agents }) => agents > 1 && sameRef(part, ref))) return undefined;
  return {
    parts: new Map(
      all.filter(({ part }) => sameRef(part, ref)).map(({ part, agents }) => [part.id, { count: agents }]),
    ),
    onCountClick(id) {
      inPart.value = partRef(ref, id);
      showPanel('agents');
    },
  };
}

/** The keys that get a column: first those that the filter names, then those on the timeline. */
function keyColumns(rows: DebuggerAgentRow[]): Column<DebuggerAgentRow>[] {
  const held = new Set(rows.flatMap((row) => row.keys.map(({ key }) => key)));
  const wanted = new Set([...expr.value.split(/[^\p{L}\p{N}_]+/u), ...timelineKeys.value, ...held]);
  return [...wanted]
    .filter((key) => held.has(key))
    .slice(0, maxKeyColumns)
    .map((key) => ({
      title: key,
      cell(row) {
        const found = row.keys.find((one) => one.key === key);
        return found && formatValue(found.value);
      },
    }));
}

const columns: Column<DebuggerAgentRow>[] = [
  { title: 'No.', width: '44px', align: 'end', cell: (row) => row.agent },
  { title: 'Agent', cell: (row) => row.name },
  { title: 'Runs', cell: (row) => row.asset.name },
  {
    title: 'Task',
    width: '3fr',
    cell: ({ task, trouble, note }) => (
      <>
        {task?.label ?? <span class="muted">none</span>}
        {trouble && (
          <span class="trouble" title={note}>
            <TriangleAlert aria-hidden="true" /> {note || trouble}
          </span>
        )}
      </>
    ),
  },
];

export function AgentsPanel() {
  const { data, error } = table.value;
  const rows = data?.rows ?? [];
  const chosen = agent.value;
  const troubles = [data?.stuck && `${data.stuck} stuck`, data?.flipping && `${data.flipping} flipping`].filter(
    Boolean,
  );
  return (
    <>
      <div class="debug-tools">
        <SearchField label="Search agents" value={search.value} onInput={(text) => (search.value = text)} />
        <div class="agent-filter">
          <ExpressionField
            label="Filter by expression"
            placeholder="Filter, such as health < 25"
            value={expr.value}
            keys={agentKeys.value}
            onCommit={(text) => (expr.value = text.trim())}
          />
        </div>
        {inPart.value && (
          <Button small icon={X} aria-pressed="true" onClick={() => (inPart.value = undefined)}>
            In {subjectOf({ id: '', on: 'enter', part: inPart.value })}
          </Button>
        )}
        {(troubles.length > 0 || troubled.value) && (
          <Button
            small
            icon={TriangleAlert}
            aria-pressed={troubled.value}
            onClick={() => (troubled.value = !troubled.value)}
          >
            {troubles.join(', ') || 'Stuck or flipping'}
          </Button>
        )}
        <span class="grow" />
        {data && <Pages matched={data.matched} total={data.total} />}
      </div>
      {error && (
        <div class="padded">
          <FieldError>{error}</FieldError>
        </div>
      )}
      <Table
        label="Agents"
        rows={rows}
        columns={[...columns, ...keyColumns(rows)]}
        rowKey={(row) => row.agent}
        selected={(row) => row.agent === chosen}
        onSelect={(row) => selectAgent(row.agent)}
      />
    </>
  );
}

function Pages({ matched, total }: { matched: number; total: number }) {
  const [from, to] = [offset.value, offset.value + pageRows];
  const all = counted(total, 'agent');
  return (
    <>
      <span class="muted" role="status" aria-label="Agents listed">
        {matched === total ? all : `${matched.toLocaleString('en')} of ${all}`}
      </span>
      {(matched > pageRows || from > 0) && (
        <>
          <IconButton
            small
            icon={ChevronLeft}
            label="Previous agents"
            disabled={from === 0}
            onClick={() => (offset.value -= pageRows)}
          />
          <span class="muted">{`${from + 1}–${Math.max(from + 1, Math.min(to, matched))}`}</span>
          <IconButton
            small
            icon={ChevronRight}
            label="Next agents"
            disabled={to >= matched}
            onClick={() => (offset.value = to)}
          />
        </>
      )}
    </>
  );
}
