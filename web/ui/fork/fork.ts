// The fork that this page watches, and what a designer can do with it.
import { computed, signal } from '@preact/signals';
import { openRun, seek } from '../debug';
import { agent, view } from '../debug/session';
import { toastError } from '../kit';
import { project } from '../project';
import { showPanel } from '../shell';

export const fork = computed(() => view.value?.fork);

/** Set from asking for a fork until its first run is over. */
export const opening = signal(false);

export const canFork = computed(() => (view.value?.forkable ?? false) && !opening.value);

export async function forkHere() {
  opening.value = true;
  try {
    await project.call('fork.open', {});
    showPanel('fork');
  } catch (error) {
    toastError(error);
  } finally {
    opening.value = false;
  }
}

export function closeFork() {
  const open = fork.peek();
  return open && openRun(open.original, { agent: agent.peek(), step: open.at.step });
}

export function goToDifference() {
  const difference = fork.peek()?.difference;
  return difference && seek({ agent: difference.agent, step: difference.sides[1]?.step });
}

export const undoChange = (index: number) => project.call('fork.undo', { index }).catch(toastError);
