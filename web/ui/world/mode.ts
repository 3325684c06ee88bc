// What the World panel shows, and how large.
import { computed, signal } from '@preact/signals';
import { run, scenery } from '../debug';
import { showPanel } from '../shell';
import { editing } from './map/tools';

export const enlarged = signal(false);

/** Whether the open scenario's map is wanted, even though there is a run to watch. */
export const prefersMap = signal(false);

export const hasRun = computed(() => scenery.value !== undefined && scenery.value.bounds.width > 0);
export const showsMap = computed(() => editing.value !== undefined && (prefersMap.value || !hasRun.value));

export const runId = computed(() => run.value?.id);
runId.subscribe(() => {
  prefersMap.value = false;
});

export function enlargeMap() {
  prefersMap.value = enlarged.value = true;
  showPanel('world');
}
