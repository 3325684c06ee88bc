import { effect, type ReadonlySignal, signal } from '@preact/signals';
import { project } from '../project';
import { share } from '../project/value';
import type { Methods } from '../wire';
import { moving, reruns, run, steady } from './session';

export interface Answer<M extends keyof Methods> {
  /** What was asked, which lags behind the question while an answer is on its way. */
  asked?: Methods[M]['params'];
  data?: Methods[M]['result'];
  error?: string;
}

interface Options {
  /** The least time between two answers while the run is going, in milliseconds. */
  pace: number;
  /** Asks again whenever this changes, though the question does not. */
  refresh?: ReadonlySignal<unknown>;
}

/**
 * Keeps the answer to a question about the watched run up to date, for as long as something shows it.
 * Only one call is on its way at a time, so a slow answer skips questions instead of queueing them.
 */
export function query<M extends keyof Methods>(
  method: M,
  ask: () => Methods[M]['params'] | undefined,
  { pace, refresh }: Options,
): ReadonlySignal<Answer<M>> {
  const question = steady(() => {
    const params = run.value && ask();
    return params && { params, run: run.value?.id, rerun: reruns.value, refresh: refresh?.value };
  });
  let answered: typeof question.value;
  let stop: (() => void) | undefined;
  let busy = false;

  const answer = signal<Answer<M>>(
    {},
    {
      watched() {
        stop = effect(() => {
          void question.value;
          queueMicrotask(catchUp);
        });
      },
      unwatched() {
        stop?.();
        stop = undefined;
      },
    },
  );

  async function catchUp() {
    if (!question.peek() || question.peek()?.run !== answered?.run) answer.value = {};
    if (busy) return;
    busy = true;
    while (stop && question.peek() !== answered) {
      const asked = question.peek();
      answered = asked;
      if (!asked) break;
      const began = performance.now();
      const reply: Answer<M> = await project.call(method, asked.params).then(
        (data) => ({ data }),
        (error: Error) => ({ error: error.message }),
      );
      if (question.peek()?.run === asked.run) answer.value = share(answer.peek(), { ...reply, asked: asked.params });
      // A costly question is asked less often, to leave the processor to the world.
      const rest = Math.max(pace, 2 * (performance.now() - began));
      if (moving.peek()) await new Promise((resolve) => setTimeout(resolve, rest));
    }
    busy = false;
  }

  return answer;
}
