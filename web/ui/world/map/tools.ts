// What the pointer does on the map, with each tool.
import { computed, signal } from '@preact/signals';
import { toast } from '../../kit';
import { project } from '../../project';
import { current } from '../../shell';
import type { Point } from '../shapes';
import type { Drag } from '../surface';
import { MapEdits, stroke } from './edits';
import { type Arena, type Handle, handleAt, holds, isFloor, sameTile, snap, type ThingKind } from './model';

export type Tool = 'select' | 'wall' | 'floor' | ThingKind | 'spawn' | 'routes';

/** The open scenario, if it is set in the arena. */
export const editing = computed(() => {
  const ref = current.value;
  const scenario = ref?.kind === 'scenario' ? project.asset({ kind: 'scenario', name: ref.name }).value : undefined;
  return scenario?.world === 'arena' ? new MapEdits(scenario) : undefined;
});

export const tool = signal<Tool>('select');
/** The group that gets new spawn points, and the route that gets new points: one past the last starts a new route. */
export const chosenGroup = signal(0);
export const chosenRoute = signal(0);

const selectedId = signal<string | undefined>(undefined);
export const selected = computed(() => editing.value?.arena.handles.find(({ id }) => id === selectedId.value));

/** The map as the drag in progress would leave it. */
export const draft = signal<Arena | undefined>(undefined);

current.subscribe(() => {
  selectedId.value = undefined;
  chosenGroup.value = chosenRoute.value = 0;
});

export function select(handle: Handle | undefined) {
  selectedId.value = handle?.id;
  if (handle?.kind === 'routes') chosenRoute.value = handle.owner;
  if (handle?.kind === 'spawn' || handle?.kind === 'area') chosenGroup.value = handle.owner;
}

export function deleteSelected() {
  if (selected.value) editing.value?.remove(selected.value);
  select(undefined);
}

export function click(edits: MapEdits, point: Point) {
  const { arena } = edits;
  const at = snap(point);
  const used = tool.value;
  const there = handleAt(arena, at);
  if (used === 'wall' || used === 'floor') paint(edits, at, used).end();
  else if (used === 'select' || there?.kind === used) select(there);
  else if (!holds(arena, at)) toast('That is outside the map.');
  else if (used !== 'doors' && !isFloor(arena, at)) toast('That is inside a wall. Choose a spot on the floor.');
  else if (used === 'routes') edits.addRoutePoint(chosenRoute.value, at);
  else if (used !== 'spawn') selectedId.value = edits.addThing(used, at);
  else if (arena.groups[chosenGroup.value]) edits.addSpawn(chosenGroup.value, at);
  else toast('Add a group of agents to the scenario first.');
}

export function drag(edits: MapEdits, from: Point): Drag | undefined {
  const used = tool.value;
  if (used === 'wall' || used === 'floor') return paint(edits, snap(from), used);
  const handle = handleAt(edits.arena, from);
  if (handle) return carry(edits, handle);
  return used === 'spawn' && edits.arena.groups[chosenGroup.value] ? markArea(edits, from) : undefined;
}

/** A drag that shows a draft, and makes one edit at its end. */
function drafting(preview: (at: Point) => Arena, commit: () => void): Drag {
  const cancel = () => {
    draft.value = undefined;
  };
  const move = (at: Point) => {
    draft.value = preview(at);
  };
  const end = () => {
    cancel();
    commit();
  };
  return { move, end, cancel };
}

function paint(edits: MapEdits, from: Point, what: 'wall' | 'floor'): Drag {
  const tile = what === 'wall' ? '#' : '.';
  let last = from;
  let rows = stroke(edits.arena, from, from, tile);
  return drafting(
    (at) => {
      rows = stroke({ ...edits.arena, rows }, last, snap(at), tile);
      last = snap(at);
      return { ...edits.arena, rows };
    },
    () => edits.paint(what === 'wall' ? 'Paint walls' : 'Clear walls', rows),
  );
}

function carry(edits: MapEdits, handle: Handle): Drag {
  const { arena } = edits;
  let to = handle.at;
  select(handle);
  return drafting(
    (at) => {
      if (handle.kind === 'area' && holds(arena, at)) to = { x: Math.floor(at.x), y: Math.floor(at.y) };
      else if (isFloor(arena, at)) to = snap(at);
      return { ...arena, handles: arena.handles.map((other) => (other === handle ? { ...other, at: to } : other)) };
    },
    () => sameTile(to, handle.at) || edits.move(handle, to),
  );
}

function markArea(edits: MapEdits, from: Point): Drag {
  const { arena } = edits;
  const owner = chosenGroup.value;
  const span = (a: number, b: number, limit: number) => {
    const [first, last] = [Math.min(a, b), Math.max(a, b)].map((n) => Math.floor(Math.max(0, Math.min(limit - 1, n))));
    return [first ?? 0, (last ?? 0) - (first ?? 0) + 1] as const;
  };
  let area: number[] = [];
  return drafting(
    (at) => {
      const [[x, width], [y, height]] = [span(from.x, at.x, arena.width), span(from.y, at.y, arena.height)];
      area = [x, y, width, height];
      const { name: label = '', body } = arena.groups[owner] ?? {};
      const fields = { ...body, area };
      const marked: Handle = { id: '', kind: 'area', at: { x, y }, label, owner, fields, index: 0, path: [] };
      return { ...arena, handles: [...arena.handles, marked] };
    },
    () => edits.setSpawnArea(owner, area),
  );
}
