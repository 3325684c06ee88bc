// The original run on the fork's timeline.
import { computed, effect } from '@preact/signals';
import { query } from '../debug';
import { extraLanes, timelineLayers, timelineQuery } from '../debug/timeline';
import { percent } from '../debug/timeline-lanes';
import { stretch } from '../debug/timeline-window';
import { fork, goToDifference } from './fork';

const isOpen = computed(() => fork.value !== undefined);
const original = query('fork.timeline', () => (isOpen.value ? timelineQuery.value : undefined), { pace: 150 });

function Places() {
  if (!fork.value) return null;
  const { at, difference } = fork.value;
  const differs = difference?.sides[1];
  return (
    <>
      <div class="fork-before" style={{ width: percent(Math.max(at.time, stretch.value.from), stretch.value) }} />
      {differs && (
        <button
          type="button"
          class="fork-difference"
          style={{ left: percent(differs.time, stretch.value) }}
          title={`The runs first differ in frame ${differs.frame}`}
          aria-label={`The runs first differ in frame ${differs.frame}`}
          onPointerDown={(event) => event.stopPropagation()}
          onClick={goToDifference}
        >
          ≠
        </button>
      )}
    </>
  );
}

export function showOriginalOnTimeline() {
  timelineLayers.value = [...timelineLayers.value, Places];
  effect(() => {
    const lanes = (isOpen.value && original.value.data?.lanes) || [];
    extraLanes.value = lanes.map((lane) => ({ title: '↳ in the original', lane }));
  });
}
