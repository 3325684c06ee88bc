// What a designer can do to a run. Each shows why, if it fails.
import { signal } from '@preact/signals';
import { storedSignal, toastError } from '../kit';
import { project } from '../project';
import { showPanel } from '../shell';
import type { Cue, Cursor, DebuggerStride, PartRef, PictureView, Ref, Seek } from '../wire';
import { agent, run } from './session';

/** The speed that a new run starts at; 0 is flat out. */
export const startSpeed = storedSignal<number>('speed', 1);

/** What the World panel is looking at, while it is shown. */
export const worldView = signal<PictureView | undefined>(undefined);

export const startRun = (asset: Ref, paused = false) =>
  project.call('run.start', { asset, speed: startSpeed.peek(), paused }).catch((error) => {
    toastError(error);
    if (project.problems.peek().some(({ severity }) => severity === 'error')) showPanel('problems');
  });

export const stopRun = () => project.call('run.stop', {}).catch(toastError);
export const pause = () => project.call('run.pause', {}).catch(toastError);

/** Opens a run or a saved recording, at its end unless a step is given. */
export const openRun = (id: string, at: Partial<Omit<Cursor, 'run'>> = {}) =>
  project.call('run.watch', { run: id, agent: at.agent ?? 0, step: at.step }).catch(toastError);

export const leaveRun = () => openRun('');

export const move = (stride: DebuggerStride, backward = false, part?: PartRef) =>
  project.call('run.move', { stride, backward, part, agent: agent.peek() }).catch(toastError);

export const seek = (to: Seek) => project.call('run.seek', to).catch(toastError);
export const selectAgent = (number: number) => seek({ agent: number });
export const goToPresent = () => seek({ end: true });

export function setSpeed(speed: number) {
  startSpeed.value = speed;
  if (run.peek()) project.call('run.speed', { speed }).catch(toastError);
}

/** Changes the live world. The change is recorded, so that the run still replays. */
export const sendCue = (cue: Omit<Cue, 'frame'>) => project.call('run.change', { ...cue, frame: 0 }).catch(toastError);

/** Asks for pictures of a part of the world, or with undefined for none. */
export function setView(next: PictureView | undefined) {
  worldView.value = next;
}
