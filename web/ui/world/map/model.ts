// An arena scenario's set-up as the map editor sees it. The file may hold anything, so nothing is taken on trust.

import type { AssetOfKind } from '../../wire';
import type { Point } from '../shapes';

export type Scenario = AssetOfKind['scenario'];
export type Path = (string | number)[];
export type Fields = Record<string, unknown>;

const thingKinds = ['doors', 'items', 'places'] as const;
export type ThingKind = (typeof thingKinds)[number];

/** Something on the map that can be selected, moved and deleted. */
export interface Handle {
  id: string;
  kind: ThingKind | 'routes' | 'spawn' | 'area';
  at: Point;
  label: string;
  /** The position of its door, item, place, route or group, and that one's fields. */
  owner: number;
  fields: Fields;
  /** Its position among its owner's points. */
  index: number;
  /** Where its coordinates are kept. */
  path: Path;
}

export interface Arena {
  rows: string[];
  width: number;
  height: number;
  handles: Handle[];
  routes: Fields[];
  /** Each group's body, and the name that it goes by. */
  groups: { name: string; body: Fields }[];
}

export const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value && !Array.isArray(value) ? (value as Fields) : {};
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const textOf = (value: unknown) => (typeof value === 'string' ? value : '');
export const numberOf = (value: unknown) => (typeof value === 'number' ? value : undefined);

function pointOf(value: unknown): Point | undefined {
  const [x, y] = listOf(value).map(numberOf);
  return x === undefined || y === undefined ? undefined : { x, y };
}

export function readArena(scenario: Scenario): Arena {
  const setup = fieldsOf(scenario.setup);
  const rows = listOf(setup.map).map(textOf);
  const routes = listOf(setup.routes).map(fieldsOf);
  const groups = (scenario.agents ?? []).map((group, i) => ({
    name: group.name || group.tree || group.machine || `Group ${i + 1}`,
    body: fieldsOf(group.body),
  }));

  const handles: Handle[] = [];
  const add = (value: unknown, handle: Omit<Handle, 'id' | 'at'>) => {
    const at = pointOf(value);
    if (at) handles.push({ ...handle, at, id: handle.path.join('/') });
  };
  routes.forEach((fields, owner) => {
    listOf(fields.points).forEach((point, index) => {
      const path = ['setup', 'routes', owner, 'points', index];
      add(point, { kind: 'routes', label: `${textOf(fields.name)} ${index + 1}`, owner, fields, index, path });
    });
  });
  for (const kind of thingKinds) {
    listOf(setup[kind]).forEach((thing, owner) => {
      const fields = fieldsOf(thing);
      add(fields.at, { kind, label: textOf(fields.name), owner, fields, index: 0, path: ['setup', kind, owner, 'at'] });
    });
  }
  groups.forEach(({ name: label, body: fields }, owner) => {
    const body = ['agents', owner, 'body'];
    add(fields.area, { kind: 'area', label, owner, fields, index: 0, path: [...body, 'area'] });
    listOf(fields.at).forEach((point, index) => {
      add(point, { kind: 'spawn', label, owner, fields, index, path: [...body, 'at', index] });
    });
  });
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  return { rows, width, height: rows.length, handles, routes, groups };
}

/** The middle of the tile under a point. */
export const snap = ({ x, y }: Point): Point => ({ x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 });

export const sameTile = (a: Point, b: Point) =>
  Math.floor(a.x) === Math.floor(b.x) && Math.floor(a.y) === Math.floor(b.y);

export const holds = (arena: Arena, { x, y }: Point) => x >= 0 && y >= 0 && x < arena.width && y < arena.height;

export const isFloor = (arena: Arena, at: Point) =>
  holds(arena, at) && arena.rows[Math.floor(at.y)]?.[Math.floor(at.x)] !== '#';

/** The topmost handle on a tile. */
export const handleAt = (arena: Arena, at: Point) => arena.handles.findLast((handle) => sameTile(handle.at, at));

/** The width and height of a group's spawn area. */
export function sizeOfArea(body: Fields): Point {
  return pointOf(listOf(body.area).slice(2)) ?? { x: 1, y: 1 };
}
