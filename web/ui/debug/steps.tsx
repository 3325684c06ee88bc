// The Steps and Log panels: two filters over one list of what happened.
import { computed, signal, useSignalEffect } from '@preact/signals';
import { Button, Checkbox, classes, Empty, FieldError, openMenu, SearchField, Select, VirtualList } from '../kit';
import { menuItemsFor } from '../shell';
import type { DebuggerEntry } from '../wire';
import { seek } from './actions';
import { formatSeconds } from './format';
import { query } from './query';
import { agent, cursorStep, lastStep, moving, playing, run } from './session';

const pageLines = 400;
const linesWhilePlaying = 60;

interface Filter {
  label: string;
  kinds: string[];
}

interface ListOptions {
  name: string;
  filters: [Filter, ...Filter[]];
  everyone: boolean;
  empty: string;
}

/** The line that the cursor is on or has last passed. */
const lineAt = (lines: DebuggerEntry[], step: number) => lines.findLastIndex((line) => line.step <= step);

function stepList({ name, filters, empty, ...options }: ListOptions) {
  const text = signal('');
  const filter = signal(filters[0]);
  const folded = signal(true);
  const everyone = signal(options.everyone);
  /** Where the page ends, if not at the end of the recording. */
  const until = signal<number | undefined>(undefined);

  const page = query(
    'run.steps',
    () => ({
      agent: everyone.value ? -1 : agent.value,
      to: until.value ?? lastStep.value,
      limit: playing.value ? linesWhilePlaying : pageLines,
      kinds: filter.value.kinds,
      text: text.value,
      unfolded: !folded.value,
    }),
    { pace: 250 },
  );
  const lines = computed(() => page.value.data ?? []);
  const current = computed(() => lineAt(lines.value, cursorStep.value));
  const hasEarlier = computed(() => !playing.value && lines.value.length >= pageLines * 0.9);

  /** The cursor that the page was last turned for, so that a designer who pages away from it is left there. */
  let turnedFor = -1;
  function turnToCursor() {
    const [step, first, last] = [cursorStep.value, lines.value[0], lines.value.at(-1)];
    if (step >= lastStep.value && step !== turnedFor) until.value = undefined;
    const settled = page.value.asked?.to === (until.value ?? lastStep.value) || moving.value;
    if (step === turnedFor || !settled || !first || !last) return;
    turnedFor = step;
    const offPage = step > (until.value ?? step) || (step < first.step && (playing.value || hasEarlier.value));
    // The page ends a little after the cursor, to show what comes next.
    if (offPage) until.value = step + Math.floor((last.step - first.step) / 4);
  }
  run.subscribe(() => {
    until.value = undefined;
  });

  const drawLine = (index: number) => {
    const line = lines.value[index];
    if (!line) return null;
    const block = lines.value.findLastIndex((one, i) => i <= index && one.repeats);
    const repeated = index - block < (lines.value[block]?.lines ?? 0);
    return (
      <button
        key={`${line.step} ${line.kind}`}
        type="button"
        class={classes('step-line', index > current.value && 'ahead', repeated && 'repeated')}
        data-kind={line.kind}
        aria-current={index === current.value && !playing.value}
        onClick={() => seek({ step: line.step, agent: line.agent < 0 ? undefined : line.agent })}
        onContextMenu={(event) => {
          event.preventDefault();
          if (line.part) openMenu(event, menuItemsFor({ target: 'step', ref: line.part.asset, step: line }));
        }}
      >
        <span class="step-time">{formatSeconds(line.time)}</span>
        <span class="step-frame">frame {line.frame}</span>
        {everyone.value && (
          <span class="step-frame ellipsis" title={line.name}>
            {line.name}
          </span>
        )}
        <span class="step-text ellipsis" title={line.text}>
          {line.text}
        </span>
        {line.repeats && <span class="step-repeats">{line.repeats} times</span>}
      </button>
    );
  };

  function Lines() {
    useSignalEffect(turnToCursor);
    if (page.value.error) return <FieldError>{page.value.error}</FieldError>;
    if (page.value.data?.length === 0) return <Empty>{text.value ? 'Nothing matches.' : empty}</Empty>;
    return (
      <VirtualList role="group" aria-label={name} count={lines.value.length} row={drawLine} reveal={current.value} />
    );
  }

  return function Panel() {
    const choose = (label: string) => (filter.value = filters.find((one) => one.label === label) ?? filters[0]);
    return (
      <>
        <div class="debug-tools">
          <SearchField
            label={`Filter the ${name.toLowerCase()}`}
            value={text.value}
            onInput={(to) => (text.value = to)}
          />
          <Select
            label="Show"
            value={filter.value.label}
            options={filters.map(({ label }) => label)}
            onChange={choose}
          />
          <Checkbox label="Fold repeats" checked={folded.value} onChange={(on) => (folded.value = on)} />
          <Checkbox label="Every agent" checked={everyone.value} onChange={(on) => (everyone.value = on)} />
          <span class="grow" />
          {hasEarlier.value && (
            <Button small onClick={() => (until.value = lines.value[0]?.step)}>
              Earlier
            </Button>
          )}
          {until.value !== undefined && (
            <Button small onClick={() => (until.value = undefined)}>
              Latest
            </Button>
          )}
        </div>
        <Lines />
      </>
    );
  };
}

export const StepsPanel = stepList({
  name: 'Steps',
  everyone: false,
  empty: 'Nothing has happened yet.',
  filters: [
    { label: 'Everything', kinds: [] },
    { label: 'Nodes', kinds: ['enter', 'exit', 'blocked'] },
    { label: 'Aborts and transitions', kinds: ['abort', 'transition'] },
    { label: 'Key changes', kinds: ['set'] },
    { label: 'Services', kinds: ['service'] },
  ],
});

export const LogPanel = stepList({
  name: 'Log',
  everyone: true,
  empty: 'Log nodes, errors and the hits of breakpoints appear here.',
  filters: [
    { label: 'Everything', kinds: ['log', 'error', 'budget', 'hit'] },
    { label: 'Log nodes', kinds: ['log'] },
    { label: 'Errors', kinds: ['error', 'budget'] },
    { label: 'Breakpoints', kinds: ['hit'] },
  ],
});
