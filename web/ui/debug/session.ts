// What this page knows of runs. The server holds the cursor, and everything here follows its pushes.
import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { project } from '../project';
import { share } from '../project/value';
import type { RunCatalog, RunView, Scenery } from '../wire';

/** The watched run at the cursor. Parts of it that a push leaves alone keep their identity. */
export const view = signal<RunView | undefined>(undefined);
export const catalog = signal<RunCatalog>({ runs: [], saved: [], breakpoints: [] });
const sceneryOfRun = signal<Scenery | undefined>(undefined);

export const run = computed(() => view.value?.run);
export const agent = computed(() => view.value?.cursor.agent ?? 0);
/** The chosen agent at the cursor. */
export const state = computed(() => view.value?.state);
export const keys = computed(() => state.value?.keys ?? []);
export const cursorStep = computed(() => view.value?.moment.step ?? 0);
export const lastStep = computed(() => view.value?.extent.last.step ?? 0);
export const headcount = computed(() => view.value?.extent.agents ?? 0);
export const inPast = computed(() => view.value?.past ?? false);
/** Whether there is a world that can be changed. */
export const live = computed(() => view.value !== undefined && !view.value.ended);
/** Whether the cursor is going forward by itself. */
export const playing = computed(() => {
  const now = view.value;
  return now !== undefined && (now.replaying || (now.running && !now.past));
});
/** Whether the cursor or the world is going forward. */
export const moving = computed(() => playing.value || (view.value?.running ?? false));
/** How often the watched fork has run, or 0 if the run is no fork. */
export const reruns = computed(() => view.value?.fork?.reruns ?? 0);
export const inFork = computed(() => view.value?.fork !== undefined);
export const picture = computed(() => view.value?.picture);
export const scenery = computed(() =>
  sceneryOfRun.value?.run === run.value?.id ? sceneryOfRun.value?.scenery : undefined,
);

/** A computed value that keeps its identity for as long as it stays equal. */
export function steady<T>(compute: () => T): ReadonlySignal<T> {
  let last: T;
  return computed(() => {
    last = share(last, compute());
    return last;
  });
}

export const keyNames = steady(() => keys.value.map(({ key }) => key));

// In milliseconds.
const usualFrame = 17;
const longestRest = 250;

let waiting: RunView | undefined;
let scheduled = false;
let restUntil = 0;

/** Shows the latest view on the next frame, and then rests for as long as that frame took. */
function showSoon() {
  scheduled = true;
  const show = () => {
    const began = performance.now();
    if (waiting) view.value = share(view.peek(), waiting);
    waiting = undefined;
    requestAnimationFrame(() => {
      const now = performance.now();
      restUntil = now + Math.min(longestRest, now - began - usualFrame);
      scheduled = false;
      if (waiting) showSoon();
    });
  };
  setTimeout(show, Math.max(0, restUntil - performance.now()));
}

/** A page that cannot keep up skips views of a run that only moves on, so that it still answers the designer. */
function receive(next: RunView | null) {
  const shown = view.peek();
  const alike = (field: 'running' | 'replaying' | 'past' | 'landings') => next?.[field] === shown?.[field];
  const movesOn =
    next?.run.id === shown?.run.id &&
    moving.peek() &&
    (['running', 'replaying', 'past', 'landings'] as const).every(alike);
  waiting = (movesOn && next) || undefined;
  if (!waiting) view.value = share(shown, next ?? undefined);
  else if (!scheduled) showSoon();
}

export function listen() {
  project.on('run.view', receive);
  project.on('run.scenery', (next) => {
    sceneryOfRun.value = next;
  });
  project.on('run.catalog', (next) => {
    catalog.value = share(catalog.peek(), next);
  });
}
