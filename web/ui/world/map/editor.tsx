// The World panel while an arena scenario is open: its map, and the tools that change it.
import { signal } from '@preact/signals';
import { BrickWall, DoorClosed, Eraser, Gem, MapPin, MousePointer2, PersonStanding, Route, Scan } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Button, Empty, type Icon, IconButton, Select } from '../../kit';
import { current } from '../../shell';
import { Camera } from '../camera';
import type { Painter } from '../painter';
import type { Point } from '../shapes';
import { Surface } from '../surface';
import { drawMap } from './draw';
import type { MapEdits } from './edits';
import { HandleForm, MapSize } from './forms';
import { holds } from './model';
import {
  chosenGroup,
  chosenRoute,
  click,
  deleteSelected,
  draft,
  drag,
  editing,
  select,
  selected,
  type Tool,
  tool,
} from './tools';

const tools: [Tool, Icon, label: string, hint: string][] = [
  ['select', MousePointer2, 'Select and move', ''],
  ['wall', BrickWall, 'Paint walls', 'Drag to paint walls'],
  ['floor', Eraser, 'Clear walls', 'Drag to clear walls'],
  ['doors', DoorClosed, 'Add doors', 'Click a wall to put a door in it'],
  ['items', Gem, 'Add items', 'Click to add an item'],
  ['places', MapPin, 'Add places', 'Click to add a named place'],
  ['spawn', PersonStanding, 'Add spawn points', 'Click for a spawn point, or drag an area'],
  ['routes', Route, 'Add route points', 'Click to add the next point'],
];

const camera = new Camera();
const pointer = signal<Point | undefined>(undefined);
current.subscribe(() => camera.showAll());

function draw(painter: Painter) {
  const arena = draft.value ?? editing.value?.arena;
  const at = pointer.value;
  if (arena) drawMap(painter, arena, selected.value, at && holds(arena, at) ? at : undefined);
}

function onKey({ type, key }: KeyboardEvent) {
  if (type !== 'keydown') return false;
  if (key === 'Delete' || key === 'Backspace') deleteSelected();
  else if (key === 'Escape' && tool.value !== 'select') tool.value = 'select';
  else if (key === 'Escape' && selected.value) select(undefined);
  else return false;
  return true;
}

export function MakeMap({ edits }: { edits: MapEdits }) {
  return (
    <Empty>
      <p>This scenario runs in a plain hall, as it has no map of its own.</p>
      <Button onClick={() => edits.resize(32, 20)}>Make a map</Button>
    </Empty>
  );
}

export function MapEditor({
  edits,
  roomy,
  children,
}: {
  edits: MapEdits;
  roomy: boolean;
  children: ComponentChildren;
}) {
  const { width, height } = edits.arena;
  useLayoutEffect(() => {
    camera.bounds.value = { x: 0, y: 0, width, height };
  }, [width, height]);
  if (height === 0) return <MakeMap edits={edits} />;

  const hint = tools.find(([id]) => id === tool.value)?.[3];
  return (
    <>
      <div class="world-bar row wrap" role="toolbar" aria-label="Map tools">
        {tools.map(([id, icon, label]) => (
          <IconButton
            key={id}
            small
            icon={icon}
            label={label}
            aria-pressed={tool.value === id}
            onClick={() => (tool.value = id)}
          />
        ))}
        <span class="grow" />
        <IconButton small icon={Scan} label="Show the whole map" onClick={() => camera.showAll()} />
        {children}
      </div>
      <div class="world-body">
        <div class="world-stage">
          <Surface
            label="Map"
            camera={camera}
            draw={draw}
            cursor={tool.value === 'select' ? undefined : 'crosshair'}
            onClick={(at) => click(edits, at)}
            onDrag={(from) => drag(edits, from)}
            onHover={(at) => (pointer.value = at)}
            onKey={onKey}
          />
          <ToolTarget edits={edits} />
          {hint && <div class="world-hint">{hint}</div>}
        </div>
        {roomy && (
          <div class="world-side">
            {selected.value && <HandleForm key={selected.value.id} edits={edits} handle={selected.value} />}
            <MapSize edits={edits} />
          </div>
        )}
      </div>
    </>
  );
}

/** Chooses the group or the route that the tool adds to. */
function ToolTarget({ edits }: { edits: MapEdits }) {
  if (tool.value !== 'spawn' && tool.value !== 'routes') return null;
  const spawning = tool.value === 'spawn';
  const chosen = spawning ? chosenGroup : chosenRoute;
  const names = spawning ? edits.arena.groups.map(({ name }) => name) : [...edits.routeNames(), 'A new route'];
  return (
    <div class="world-target">
      <Select
        label={spawning ? 'Group to place' : 'Route to extend'}
        value={names.length ? String(Math.min(chosen.value, names.length - 1)) : undefined}
        options={names.map((label, i) => ({ value: String(i), label }))}
        onChange={(value) => (chosen.value = Number(value))}
      />
    </div>
  );
}
