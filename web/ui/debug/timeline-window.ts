// The stretch of time that the timeline shows.
import { effect, signal, untracked } from '@preact/signals';
import { playing, run, steady, view } from './session';

export interface Stretch {
  from: number;
  length: number;
}

const usualLength = 10;
const shortest = 0.05;

export const stretch = signal<Stretch>({ from: 0, length: usualLength });

/** Shows a stretch, or the nearest to it that has something recorded in it. */
export function showStretch({ from, length }: Stretch) {
  const { first, last } = view.peek()?.extent ?? {};
  if (!first || !last) return;
  const kept = Math.min(Math.max(length, shortest), Math.max(usualLength, 2 * (last.time - first.time)));
  stretch.value = { from: Math.max(first.time, Math.min(from, last.time - kept / 4)), length: kept };
}

/** Zooms about a place across the timeline, from 0 to 1; by default, about the cursor. */
export function zoomBy(factor: number, about?: number) {
  const { from, length } = stretch.peek();
  const share = about ?? Math.min(1, Math.max(0, ((view.peek()?.moment.time ?? 0) - from) / length));
  const next = Math.max(length * factor, shortest);
  showStretch({ from: from + (length - next) * share, length: next });
}

/** Shows the whole recording, with room for it to grow by a factor. */
export function showAll(room = 1.05) {
  const { first, last } = view.peek()?.extent ?? {};
  if (first && last) showStretch({ from: first.time, length: (last.time - first.time) * room });
}

/** Turns the page when the cursor leaves it. A page that holds still is easier to read and click than one that scrolls. */
export function keepCursorInView() {
  const cursor = steady(
    () => view.value && { run: run.value?.id, time: view.value.moment.time, playing: playing.value },
  );
  let before: typeof cursor.value;
  effect(() => {
    const now = cursor.value;
    untracked(() => {
      if (now?.run !== before?.run) stretch.value = { from: view.value?.extent.first.time ?? 0, length: usualLength };
      const { from, length } = stretch.value;
      const shows = (time: number) => time >= from && time <= from + length;
      // A designer who has panned away from a playing cursor is left there.
      const lookingElsewhere = before?.playing && now?.playing && before.run === now.run && !shows(before.time);
      if (now && !shows(now.time) && !lookingElsewhere) {
        if (now.playing && view.value?.speed === 0) showAll(2);
        else showStretch({ from: now.time - length / 2, length });
      }
      before = now;
    });
  });
}
