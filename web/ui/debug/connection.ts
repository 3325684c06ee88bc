// Keeps the cursor across reconnections and reloads, and in the address bar, where it serves as a link.
import { effect, untracked } from '@preact/signals';
import { project } from '../project';
import type { Cursor } from '../wire';
import { openRun, worldView } from './actions';
import { catalog, listen, playing, run, steady, view } from './session';

const addressDelay = 150;

function cursorOf(url: URL): Cursor {
  const whole = (name: string) => {
    const text = url.searchParams.get(name) ?? '';
    return /^\d{1,15}$/.test(text) ? Number(text) : undefined;
  };
  return { run: url.searchParams.get('run') ?? '', agent: whole('agent') ?? 0, step: whole('step') };
}

/** This page's address, leading to a cursor. */
export function linkTo(cursor: Cursor | undefined): string {
  const url = new URL(location.href);
  for (const name of ['run', 'agent', 'step'] as const) {
    if (cursor?.[name] === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, String(cursor[name]));
  }
  return url.href;
}

function keepAddress() {
  const shown = steady(
    () => view.value && { ...view.value.cursor, step: playing.value ? undefined : view.value.cursor.step },
  );
  effect(() => {
    const cursor = shown.value;
    // Browsers limit how often the address may change, and scrubbing would pass the limit.
    const timer = setTimeout(() => history.replaceState(history.state, '', linkTo(cursor)), addressDelay);
    return () => clearTimeout(timer);
  });
}

/** Opens a game when it first appears, unless the designer is looking at something else. */
function findGames() {
  const seen = new Set<string>();
  effect(() => {
    const game = catalog.value.runs.find(({ id, kind }) => kind === 'game' && !seen.has(id));
    if (!game) return;
    seen.add(game.id);
    if (!run.peek()) untracked(() => openRun(game.id));
  });
}

export function connect() {
  let linked: Cursor | undefined = cursorOf(new URL(location.href));
  const sendWorldView = () => project.call('run.viewWorld', { view: worldView.peek() }).catch(() => {});
  listen();
  findGames();
  project.on('run.view', () => {
    if (linked) keepAddress();
    linked = undefined;
  });
  project.onReconnect(() => {
    const cursor = linked ?? view.peek()?.cursor;
    void openRun(cursor?.run ?? '', cursor);
    void sendWorldView();
  });
  worldView.subscribe(sendWorldView);
}
