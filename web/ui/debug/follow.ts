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

// In milliseconds. A task that ends sooner than the delay is not worth going to.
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

let frame = 0;

function glide(from: View, to: View) {
  const began = performance.now();
  const step = () => {
    if (unwanted()) return;
    const share = Math.min(1, (performance.now() - began) / glideLength);
    const eased = 1 - (1 - share) ** 3;
    viewport.view.value = { ...to, x: from.x + (to.x - from.x) * eased, y: from.y + (to.y - from.y) * eased };
    if (share < 1) frame = requestAnimationFrame(step);
  };
  step();
}

export function followTask() {
  effect(() => {
    if (!followsTask.value) return;
    const path = runningPath.value;
    // The canvas first turns to a graph that has just been opened.
    if (!playing.value) return queueMicrotask(() => unwanted() || show(path));
    const timer = setTimeout(() => {
      if (unwanted()) return;
      const from = viewport.view.peek();
      show(path);
      const to = viewport.view.peek();
      if (to !== from && !matchMedia('(prefers-reduced-motion: reduce)').matches) glide(from, to);
    }, delay);
    return () => {
      clearTimeout(timer);
      cancelAnimationFrame(frame);
    };
  });
}
