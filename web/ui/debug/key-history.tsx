import { computed, signal } from '@preact/signals';
import { type Column, Empty, FieldError, Select, Table } from '../kit';
import { showPanel } from '../shell';
import type { DebuggerWrite } from '../wire';
import { counted } from '../words';
import { seek } from './actions';
import { formatNumber, formatSeconds, formatValue } from './format';
import { query } from './query';
import { agent, cursorStep, keyNames, lastStep, view } from './session';

const chosen = signal('');
const key = computed(() => (keyNames.value.includes(chosen.value) ? chosen.value : keyNames.value[0]));

const history = query('run.history', () => (key.value ? { agent: agent.value, key: key.value } : undefined), {
  pace: 400,
  refresh: lastStep,
});
const writes = computed(() => history.value.data?.writes.toReversed() ?? []);
const inForce = computed(() => writes.value.find(({ step }) => step <= cursorStep.value)?.step);

export function showHistory(name: string) {
  chosen.value = name;
  showPanel('keys');
}

const columns: Column<DebuggerWrite>[] = [
  { title: 'Time', width: '56px', align: 'end', cell: ({ time }) => formatSeconds(time) },
  { title: 'Frame', width: '56px', align: 'end', cell: ({ frame }) => frame },
  { title: 'Value', cell: ({ value }) => formatValue(value) },
  { title: 'Written by', width: '2fr', cell: ({ by }) => by },
];

export function KeyHistoryPanel() {
  if (!key.value) return <Empty>This agent has no keys.</Empty>;
  const { data, error } = history.value;
  const latest = data && data.total > data.writes.length ? `; the latest ${data.writes.length} are listed` : '';
  const [now, rows] = [inForce.value, writes.value];
  return (
    <div class="key-history">
      <div class="key-writes">
        <div class="debug-tools">
          <Select label="Key" value={key.value} options={keyNames.value} onChange={(to) => (chosen.value = to)} />
          {data && (
            <span class="muted ellipsis">
              {counted(data.total, 'change')} from {formatValue(data.initial)}
              {latest}
            </span>
          )}
        </div>
        {error && <FieldError>{error}</FieldError>}
        <Table
          label="Changes"
          rows={rows}
          columns={columns}
          rowKey={({ step }) => step}
          selected={({ step }) => step === now}
          onSelect={({ step }) => seek({ step })}
        />
      </div>
      {data?.plot?.length ? <Plot name={data.key} points={data.plot} /> : null}
    </div>
  );
}

function Plot({ name, points }: { name: string; points: [number, number][] }) {
  const { extent, moment } = view.value ?? {};
  if (!extent || !moment) return null;
  const [from, length] = [extent.first.time, extent.last.time - extent.first.time || 1];
  const values = points.map(([, value]) => value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const x = (time: number) => (((time - from) / length) * 100).toFixed(2);
  const y = (value: number) => (high === low ? 50 : 97 - ((value - low) / (high - low)) * 94).toFixed(2);
  // A key holds its value until the next write, so the line goes in steps.
  const line = `${points.map(([time, value], i) => (i ? `H${x(time)}V${y(value)}` : `M${x(time)} ${y(value)}`)).join('')}H100`;
  const onPointerDown = (event: PointerEvent) => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    void seek({ time: from + ((event.clientX - box.left) / box.width) * length });
  };
  return (
    <div class="plot">
      <div class="plot-scale muted">
        <span>{formatNumber(high)}</span>
        <span>{formatNumber(low)}</span>
      </div>
      <svg
        role="img"
        aria-label={`${name} over time, from ${formatNumber(low)} to ${formatNumber(high)}`}
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        onPointerDown={onPointerDown}
      >
        <path class="plot-line" d={line} />
        <path class="plot-cursor" d={`M${x(moment.time)} 0V100`} />
      </svg>
      <div class="plot-times muted">
        <span>{formatSeconds(from)}</span>
        <span>{formatSeconds(extent.last.time)}</span>
      </div>
    </div>
  );
}
