import { computed, signal } from '@preact/signals';
import { ListPlus, Maximize2, ZoomIn, ZoomOut } from 'lucide-preact';
import type { ComponentType } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton, MenuButton } from '../kit';
import type { DebuggerLane, DebuggerTimelineQuery } from '../wire';
import { goToPresent, move, seek } from './actions';
import { query } from './query';
import { agent, inFork, keyNames, lastStep, playing, steady, view } from './session';
import { isOnTimeline, timelineKeys, toggleOnTimeline } from './timeline-keys';
import { Lane, Marks, percent, Ruler } from './timeline-lanes';
import { showAll, showStretch, stretch, zoomBy } from './timeline-window';

const pixelsPerColumn = 4;
const width = signal(800);

/** What the timeline is asking for, so that other areas can ask the same of another run. */
export const timelineQuery = steady(
  (): DebuggerTimelineQuery => ({
    agent: agent.value,
    from: stretch.value.from,
    to: stretch.value.from + stretch.value.length,
    keys: timelineKeys.value,
    columns: Math.ceil(width.value / pixelsPerColumn),
  }),
);

/** Lanes that other areas add, each below the run's own lane of its kind. */
export const extraLanes = signal<{ title: string; lane: DebuggerLane }[]>([]);

/** What other areas draw over the lanes. */
export const timelineLayers = signal<ComponentType[]>([]);

// A stretch that lies wholly in the past does not change as the run goes on.
const growth = computed(() => ((view.value?.extent.last.time ?? 0) <= timelineQuery.value.to ? lastStep.value : -1));
const timeline = query('run.timeline', () => timelineQuery.value, { pace: 150, refresh: growth });

function titleOf(lane: DebuggerLane, above: DebuggerLane | undefined): string {
  if (lane.key) return lane.key;
  if (lane.kind === above?.kind) return 'In parallel';
  return lane.kind === 'branch' ? 'Branch' : 'Task';
}

const lanes = computed(() => {
  const own = (timeline.value.data?.lanes ?? []).map((lane, i, all) => ({ title: titleOf(lane, all[i - 1]), lane }));
  const like = (a: DebuggerLane) => (b: { lane: DebuggerLane }) => a.kind === b.lane.kind && a.key === b.lane.key;
  const extra = [...extraLanes.value];
  const paired = own.flatMap((row) => {
    const at = extra.findIndex(like(row.lane));
    return at < 0 ? [row] : [row, ...extra.splice(at, 1)];
  });
  return [...paired, ...extra];
});

const answeredUpTo = computed(() => Math.max(...lanes.value.map(({ lane }) => lane.spans.at(-1)?.to ?? 0)));

/** Answers lag behind a running world, so what was still going on in the last one is drawn on to the present. */
function upToNow(lane: DebuggerLane): DebuggerLane {
  const [last, now] = [lane.spans.at(-1), view.value];
  if (!now?.running || !now.state?.running || !last || last.result || last.to < answeredUpTo.value) return lane;
  return { ...lane, spans: lane.spans.with(-1, { ...last, to: Math.max(last.to, now.moment.time) }) };
}

let wanted: number | undefined;
let seeking = false;

/** Seeks to the latest time asked for, skipping those that the server had no time for. */
async function scrubTo(time: number) {
  wanted = time;
  if (seeking) return;
  seeking = true;
  while (wanted !== undefined) {
    const next: number = wanted;
    wanted = undefined;
    await seek({ time: next });
  }
  seeking = false;
}

const across = (event: MouseEvent) => {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  return Math.min(1, Math.max(0, (event.clientX - box.left) / box.width));
};

const panBy = (pixels: number) => {
  const { from, length } = stretch.peek();
  showStretch({ from: from + (pixels / width.peek()) * length, length });
};

function onPointer(event: PointerEvent) {
  const track = event.currentTarget as Element;
  if (event.type === 'pointerdown') track.setPointerCapture(event.pointerId);
  if (!track.hasPointerCapture(event.pointerId)) return;
  const { from, length } = stretch.peek();
  if (event.buttons === 1) void scrubTo(from + across(event) * length);
  else panBy(-event.movementX);
}

function onWheel(event: WheelEvent) {
  event.preventDefault();
  if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) panBy(event.deltaX || event.deltaY);
  else zoomBy(2 ** Math.max(-1, Math.min(1, event.deltaY / (event.ctrlKey ? 50 : 300))), across(event));
}

const keyActions: Record<string, () => unknown> = {
  ArrowLeft: () => move('frame', true),
  ArrowRight: () => move('frame'),
  Home: () => seek({ step: 0 }),
  End: goToPresent,
  '+': () => zoomBy(0.5),
  '-': () => zoomBy(2),
};

function onKeyDown(event: KeyboardEvent) {
  const action = keyActions[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

const keyItems = () =>
  keyNames.value.map((key) => ({ label: key, checked: isOnTimeline(key), run: () => toggleOnTimeline(key) }));

export function TimelinePanel() {
  return (
    <div class="timeline">
      <div class="timeline-titles">
        <div class="row timeline-tools">
          <IconButton small icon={ZoomOut} label="Zoom the timeline out" onClick={() => zoomBy(2)} />
          <IconButton small icon={ZoomIn} label="Zoom the timeline in" onClick={() => zoomBy(0.5)} />
          <IconButton small icon={Maximize2} label="Show the whole run" onClick={() => showAll()} />
          <MenuButton small kind="quiet" icon={ListPlus} items={keyItems} disabled={keyNames.value.length === 0}>
            Keys
          </MenuButton>
        </div>
        {lanes.value.map(({ title }, i) => (
          <div key={i} class="timeline-title ellipsis">
            {title}
          </div>
        ))}
      </div>
      <Track />
    </div>
  );
}

function Track() {
  const track = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry?.contentRect.width) width.value = entry.contentRect.width;
    });
    if (track.current) observer.observe(track.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div
      ref={track}
      class="timeline-track"
      role="group"
      aria-label="Lanes"
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onWheel={onWheel}
      onContextMenu={(event) => event.preventDefault()}
    >
      <Ruler stretch={stretch.value} width={width.value} />
      <Marks marks={timeline.value.data?.marks ?? []} stretch={stretch.value} />
      {lanes.value.map(({ lane }, i) => (
        <Lane key={i} lane={inFork.value ? lane : upToNow(lane)} stretch={stretch.value} />
      ))}
      {timelineLayers.value.map((Layer, i) => (
        <Layer key={i} />
      ))}
      <Playhead />
    </div>
  );
}

function Playhead() {
  if (!view.value) return null;
  const { moment, extent, nth, of } = view.value;
  const text = `frame ${moment.frame}${nth && !playing.value ? ` · step ${nth} of ${of}` : ''}`;
  const share = (moment.time - stretch.value.from) / stretch.value.length;
  const left = percent(moment.time, stretch.value);
  return (
    <div class="timeline-future" style={{ left: share < 0 ? '0' : left }} data-hidden={share < 0 || share > 1}>
      <div
        class="timeline-playhead"
        role="slider"
        tabIndex={0}
        aria-label="Time"
        aria-valuemin={extent.first.frame}
        aria-valuemax={extent.last.frame}
        aria-valuenow={moment.frame}
        aria-valuetext={text}
        style={{ translate: share < 0.08 ? '0' : share > 0.92 ? '-100%' : '-50%' }}
        onKeyDown={onKeyDown}
      >
        {text}
      </div>
    </div>
  );
}
