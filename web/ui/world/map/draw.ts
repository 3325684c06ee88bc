// Draws a scenario's map as it is in the file, in the look that a run gives it.
import { themeColor } from '../../kit';
import type { Painter } from '../painter';
import type { Shape } from '../shapes';
import { type Arena, type Handle, isFloor, numberOf, sizeOfArea, snap, textOf } from './model';

const teamColors = ['blue', 'red', 'green', 'purple', 'orange', 'teal', 'grey'];

const floors = new WeakMap<string[], Shape[]>();

function floorAndWalls({ rows, width, height }: Arena): Shape[] {
  const box = (x: number, y: number, across: number, down: number, color: string): Shape => {
    return { kind: 'box', x: x + across / 2, y: y + down / 2, length: across, width: down, color };
  };
  const shapes = floors.get(rows) ?? [
    box(0, 0, width, height, 'ground'),
    ...rows.flatMap((row, y) => [...row.matchAll(/#+/g)].map((run) => box(run.index, y, run[0].length, 1, 'wall'))),
  ];
  floors.set(rows, shapes);
  return shapes;
}

function colorOfGroup({ groups }: Arena, group: number) {
  const teams = groups.map(({ name, body }) => textOf(body.team) || name);
  const team = [...new Set(teams)].indexOf(teams[group] ?? '');
  const color = textOf(groups[group]?.body.color);
  return color && color !== 'team' ? color : teamColors[team % teamColors.length];
}

function shapeOf(arena: Arena, { kind, at, fields, owner }: Handle): Shape {
  switch (kind) {
    case 'doors': {
      const upright = !isFloor(arena, { ...at, y: at.y - 1 }) || !isFloor(arena, { ...at, y: at.y + 1 });
      const color = { locked: 'red', broken: 'grey' }[textOf(fields.state)] ?? 'orange';
      const angle = upright ? Math.PI / 2 : 0;
      return { kind: 'box', ...snap(at), length: 1, width: 0.4, angle, color, hollow: fields.state === 'open' };
    }
    case 'items': {
      const look = fields.heals ? { color: 'green' } : { color: 'yellow', angle: Math.PI / 4 };
      return { kind: 'box', ...at, length: 0.4, width: 0.4, ...look };
    }
    case 'places':
      return { kind: 'circle', ...at, radius: 0.5, color: 'grey', hollow: true, dashed: true };
    case 'routes':
      return { kind: 'circle', ...at, radius: 0.2, color: 'teal' };
    case 'area':
      return { kind: 'box', ...snap(at), length: 0.7, width: 0.7, color: colorOfGroup(arena, owner) };
    case 'spawn': {
      const facing = numberOf(fields.facing);
      const look = { ...at, radius: numberOf(fields.radius) ?? 0.4, color: colorOfGroup(arena, owner) };
      return facing === undefined
        ? { kind: 'circle', ...look }
        : { kind: 'person', ...look, angle: (facing * Math.PI) / 180 };
    }
  }
}

export function drawMap(painter: Painter, arena: Arena, selected?: Handle, pointer?: Handle['at']) {
  painter.scenery(floorAndWalls(arena));
  const roomy = painter.pixel < 1 / 16;
  if (roomy) drawGrid(painter, arena);
  arena.routes.forEach((_, route) => {
    const stops = arena.handles.filter(({ kind, owner }) => kind === 'routes' && owner === route);
    const points = stops.flatMap(({ at }) => [at.x, at.y]);
    painter.shape({ kind: 'polygon', points, color: 'teal', hollow: true, dashed: true, fade: 0.5 });
  });
  for (const handle of arena.handles) {
    const shape = shapeOf(arena, handle);
    if (handle.kind === 'area') {
      const { x: length, y: width } = sizeOfArea(handle.fields);
      painter.shape({ ...shape, x: handle.at.x + length / 2, y: handle.at.y + width / 2, length, width, fade: 0.85 });
    }
    painter.shape(shape);
    const chosen = handle.id === selected?.id;
    if (chosen) painter.ring(shape, 'yellow');
    if (chosen || roomy) painter.caption(handle.label, shape, themeColor(chosen ? 'text' : 'muted'));
  }
  if (pointer) painter.shape({ kind: 'box', ...snap(pointer), length: 1, width: 1, hollow: true, fade: 0.4 });
}

function drawGrid(painter: Painter, { width, height }: Arena) {
  const lines = new Path2D();
  for (let x = 1; x < width; x++) lines.rect(x, 0, 0, height);
  for (let y = 1; y < height; y++) lines.rect(0, y, width, 0);
  painter.shape({ kind: 'line', color: 'wall', fade: 0.65 }, lines);
}
