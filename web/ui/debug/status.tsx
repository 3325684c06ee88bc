import { computed } from '@preact/signals';
import { showPanel } from '../shell';
import type { RunView } from '../wire';
import { goToPresent } from './actions';
import { formatBytes, formatSeconds } from './format';
import { inFork, inPast, live, run, view } from './session';

function describe({ past, before, running, replaying, ended, moment, extent, fork, run: { kind } }: RunView): string {
  const behind = formatSeconds(extent.last.time - moment.time);
  const frame = `frame ${moment.frame}`;
  if (replaying) return `Replaying ${frame}`;
  if (fork) return `Viewing the fork at ${frame}`;
  if (kind === 'recorded') return `Viewing a recording at ${frame}`;
  if (past && moment.frame === extent.last.frame) return `Viewing the past: earlier in ${frame}`;
  if (past) return `Viewing the past: ${behind} behind the run`;
  if (ended) return `The run ended at ${frame}`;
  if (before) return `Paused before ${frame}`;
  return running ? `Running: ${frame}` : `Paused at ${frame}`;
}

const text = computed(() => view.value && describe(view.value));

/** How much of its cap the recording takes. */
export const memory = computed(() => {
  const extent = view.value?.extent;
  if (!extent) return '';
  const held = `${formatSeconds(extent.last.time - extent.first.time)} recorded`;
  if (!extent.cap) return held;
  const dropping = extent.first.frame > 0 && !inFork.value ? '; the oldest part has gone' : '';
  return `${held}, ${formatBytes(extent.bytes)} of ${formatBytes(extent.cap)}${dropping}`;
});

export function RunStatus() {
  if (!run.value) return null;
  return (
    <span class="row run-status" data-past={inPast.value}>
      <span data-testid="run-status">{text}</span>
      {inPast.value && live.value && !inFork.value && (
        <button type="button" class="link" onClick={goToPresent}>
          Go to the present
        </button>
      )}
    </span>
  );
}

export function RecordingStatus() {
  if (!run.value) return null;
  return (
    <button type="button" class="link muted run-status" title="Recordings" onClick={() => showPanel('recordings')}>
      {memory}
    </button>
  );
}
