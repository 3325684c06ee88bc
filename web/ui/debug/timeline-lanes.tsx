// The timeline's ruler, lanes and marks, placed in a stretch of time.
import { classes } from '../kit';
import type { DebuggerEntry, DebuggerLane, DebuggerSpan } from '../wire';
import { seek } from './actions';
import { formatSeconds } from './format';
import type { Stretch } from './timeline-window';

export const percent = (time: number, { from, length }: Stretch) => `${((time - from) / length) * 100}%`;

/** A round distance between ticks, for about `count` of them. */
function tickSize(length: number, count: number): number {
  const rough = length / count;
  if (rough > 10)
    return [15, 30, 60, 120, 300, 600, 1800].find((size) => size >= rough) ?? 3600 * Math.ceil(rough / 3600);
  const decade = 10 ** Math.floor(Math.log10(rough));
  return decade * ([1, 2, 5].find((times) => decade * times >= rough) ?? 10);
}

export function Ruler({ stretch, width }: { stretch: Stretch; width: number }) {
  const size = tickSize(stretch.length, Math.max(2, width / 80));
  const first = Math.ceil(stretch.from / size);
  const ticks = Array.from({ length: Math.floor(stretch.length / size) + 1 }, (_, i) => (first + i) * size);
  return (
    <div class="timeline-ruler">
      {ticks.map((time) => (
        <span key={time} style={{ left: percent(time, stretch) }}>
          {size < 10 || (size < 60 && time >= 3600) ? `${Number(time.toFixed(3))} s` : formatSeconds(time)}
        </span>
      ))}
    </div>
  );
}

function describe({ label, from, to, result, merged }: DebuggerSpan): string {
  const ending = result ? `, ${result}` : '';
  return `${label}${merged ? ` and ${merged} more` : ''}: ${formatSeconds(to - from)}${ending}`;
}

const unquoted = (value: string) => (value === '""' ? 'empty' : value.replace(/^"(.+)"$/, '$1'));

export function Lane({ lane, stretch }: { lane: DebuggerLane; stretch: Stretch }) {
  const end = stretch.from + stretch.length;
  return (
    <div class="timeline-lane" data-lane={lane.key ?? lane.kind}>
      {lane.spans
        .filter((span) => span.to >= stretch.from && span.from <= end)
        .map((span, i) => {
          const from = Math.max(span.from, stretch.from);
          const style = {
            left: percent(from, stretch),
            width: percent(stretch.from + Math.min(span.to, end) - from, stretch),
          };
          const unset = lane.kind === 'key' && /^(false|unset|"")$/.test(span.label);
          return (
            <div
              key={i}
              class={classes('timeline-span', lane.kind, span.result, !!span.merged && 'merged', unset && 'unset')}
              style={style}
              title={describe(span)}
            >
              <span>{lane.kind === 'key' ? unquoted(span.label) : span.label}</span>
            </div>
          );
        })}
    </div>
  );
}

const glyphs: Record<string, string> = { abort: '✕', hit: '●', log: '≡', error: '!', budget: '!' };

export function Marks({ marks, stretch }: { marks: DebuggerEntry[]; stretch: Stretch }) {
  return (
    <div class="timeline-marks">
      {marks.map((mark) => (
        <button
          key={`${mark.step} ${mark.kind}`}
          type="button"
          tabIndex={-1}
          class="timeline-mark"
          data-kind={mark.kind}
          style={{ left: percent(mark.time, stretch) }}
          title={`Frame ${mark.frame}: ${mark.text}`}
          aria-label={mark.text}
          onPointerDown={(event) => event.stopPropagation()}
          onClick={() => seek({ step: mark.step })}
        >
          {glyphs[mark.kind] ?? '◆'}
        </button>
      ))}
    </div>
  );
}
