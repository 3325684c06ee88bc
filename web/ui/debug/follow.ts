// Keeps the running node in sight, in a graph that is larger than the canvas.
import { effect } from '@preact/signals';
import { reveal } from '../canvas';
import { extentOf } from '../canvas/scene';
import { pointer, scene, viewport } from '../canvas/state';
import type { View } from '../canvas/viewport';
import { outline } from '../graph';
import { storedSignal } from '../kit';
import { current, selection } from '../shell';
import { partStates } from './places';
import { playing, steady, view } from './session';

export const followsTask = storedSignal('follow-task', true);

// In milliseconds. The delay skips tasks that end at once.
const delay = 200;
const glideLength = 350;

/** The first running path of the open graph, from the top down, as far as it is not folded away. */
const runningPath = steady(() => {
  const [ref, shown] = [current.value, scene.value];
  const parts = ref && partStates(ref);
  const path: string[] = [];
  for (const row of shown && parts ? outline(shown.graph) : []) {
    const status = parts?.get(row.id)?.status;
    if ((status !== 'running' && status !== 'aborting') || !shown || !extentOf(shown, [row.id])) continue;
    if (path.length === 0 || (row.kind === 'node' && row.part.parent === path.at(-1))) path.push(row.id);
  }
  return path;
});

/** A designer who has selected something or points at the canvas is left there, and a step shows its own part. */
const unwanted = () =>
  selection.value.length > 0 ||
  !!pointer.value ||
  (!playing.value && !!(view.value?.stop?.part ?? view.value?.entry?.part));

/** Shows a path's last node, and its parent if there is room. */
function show(path: string[]) {
  const rect = scene.value && extentOf(scene.value, path.slice(-2));
  if (rect) viewport.reveal(rect);
  for (const id of path.slice(-1)) reveal(id);
}

/** Stops as soon as the run does, or anything else moves the view. */
function glide(from: View, to: View) {
  const began = performance.now();
  let last = viewport.view.peek();
  const step = () => {
    if (unwanted() || !playing.peek() || viewport.view.peek() !== last) return;
    const share = Math.min(1, (performance.now() - began) / glideLength);
    const eased = 1 - (1 - share) ** 3;
    last = { ...to, x: from.x + (to.x - from.x) * eased, y: from.y + (to.y - from.y) * eased };
    viewport.view.value = last;
    if (share < 1) requestAnimationFrame(step);
  };
  step();
}

function catchUp() {
  if (!followsTask.value || unwanted()) return;
  const from = viewport.view.value;
  show(runningPath.value);
  const to = viewport.view.value;
  if (to !== from && playing.value && !matchMedia('(prefers-reduced-motion: reduce)').matches) glide(from, to);
}

export function followTask() {
  let waiting = false;
  effect(() => {
    if (!followsTask.value || runningPath.value.length === 0) return;
    // Not at once, since the canvas first turns to a graph that has just been opened.
    if (!playing.value) queueMicrotask(catchUp);
    else if (!waiting) {
      waiting = true;
      setTimeout(() => {
        waiting = false;
        if (playing.value) catchUp();
      }, delay);
    }
  });
}
