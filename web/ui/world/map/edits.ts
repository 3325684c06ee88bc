// The changes that the map editor makes. Each is an ordinary edit of the scenario, and one step of undo.

import { project } from '../../project';
import { firstFree } from '../../words';
import type { Point } from '../shapes';
import {
  type Arena,
  fieldsOf,
  type Handle,
  holds,
  listOf,
  type Path,
  readArena,
  type Scenario,
  sameTile,
  type ThingKind,
  textOf,
} from './model';

/** The longest side of a map, in metres. */
export const maxMapSide = 512;

/** Gives the rows with a straight stroke of wall or floor. Walls leave room for what stands on the map. */
export function stroke(arena: Arena, from: Point, to: Point, tile: '#' | '.'): string[] {
  const rows = [...arena.rows];
  const steps = Math.min(Math.ceil(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y))), 4 * maxMapSide);
  for (let i = 0; i <= steps; i++) {
    const share = steps ? i / steps : 0;
    const at = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    const taken = tile === '#' && arena.handles.some((handle) => handle.kind !== 'area' && sameTile(handle.at, at));
    if (!holds(arena, at) || taken) continue;
    const [x, y] = [Math.floor(at.x), Math.floor(at.y)];
    const row = (rows[y] ?? '').padEnd(x, '.');
    rows[y] = row.slice(0, x) + tile + row.slice(x + 1);
  }
  return rows;
}

export class MapEdits {
  readonly arena: Arena;
  private readonly asset;

  constructor(private readonly scenario: Scenario) {
    this.arena = readArena(scenario);
    this.asset = { kind: scenario.kind, name: scenario.name };
  }

  setField(label: string, path: Path, value: unknown) {
    project.edit(label, [this.set(path, value)]);
  }

  paint(label: string, rows: string[]) {
    project.edit(label, this.changeRows(rows));
  }

  /** Gives the map a new size, with its outer wall at the new edge. */
  resize(width: number, height: number) {
    const old = this.arena;
    const rows = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => {
        if (x === width - 1 || y === height - 1) return '#';
        if (x < old.width - 1 && y < old.height - 1) return old.rows[y]?.[x] ?? '.';
        return x === 0 || y === 0 ? '#' : '.';
      }).join(''),
    );
    this.setField(old.height ? 'Resize the map' : 'Make a map', ['setup', 'map'], rows);
  }

  /** Adds a thing, and gives its handle's id. A door makes its own gap in a wall. */
  addThing(kind: ThingKind, at: Point): string {
    const noun = kind.slice(0, -1);
    const count = listOf(fieldsOf(this.scenario.setup)[kind]).length;
    project.edit(`Add ${kind === 'items' ? 'an' : 'a'} ${noun}`, [
      ...this.changeRows(stroke(this.arena, at, at, '.')),
      this.append(['setup', kind], count, { name: freshName(noun, this.thingNames()), at: [at.x, at.y] }),
    ]);
    return `setup/${kind}/${count}/at`;
  }

  /** Adds a point to a route, or starts a new route with it. */
  addRoutePoint(route: number, at: Point) {
    const { routes } = this.arena;
    const point = [at.x, at.y];
    const name = freshName('route', this.routeNames());
    project.edit('Add a point to a route', [
      routes[route]
        ? this.append(['setup', 'routes', route, 'points'], listOf(routes[route].points).length, point)
        : this.append(['setup', 'routes'], routes.length, { name, points: [point] }),
    ]);
  }

  /** Adds a spawn point, and an agent to stand on it if the group has none to spare. */
  addSpawn(group: number, at: Point) {
    const points = listOf(this.arena.groups[group]?.body.at).length;
    const agents = this.scenario.agents[group]?.count ?? 1;
    project.edit('Add a spawn point', [
      this.append(['agents', group, 'body', 'at'], points, [at.x, at.y]),
      this.set(['agents', group, 'body', 'area']),
      ...(points < agents ? [] : [this.set(['agents', group, 'count'], points + 1)]),
    ]);
  }

  setSpawnArea(group: number, area: number[]) {
    const body = ['agents', group, 'body'];
    project.edit('Set a spawn area', [this.set([...body, 'area'], area), this.set([...body, 'at'])]);
  }

  move(handle: Handle, to: Point) {
    const size = handle.kind === 'area' ? listOf(handle.fields.area).slice(2) : [];
    this.setField(`Move ${handle.label}`, handle.path, [to.x, to.y, ...size]);
  }

  remove(handle: Handle) {
    const { kind, owner, fields } = handle;
    const cut = (path: Path) => ({ op: 'remove' as const, asset: this.asset, path });
    const label = `Delete ${handle.label}`;
    if (kind === 'area') {
      this.setField(`${label}'s spawn area`, handle.path, undefined);
    } else if (kind === 'spawn') {
      // The agent goes with its point, as it came with it.
      const points = listOf(fields.at).length;
      const spare = points > 1 && points === this.scenario.agents[owner]?.count;
      const fewer = spare ? [this.set(['agents', owner, 'count'], points - 1)] : [];
      project.edit(`${label}'s spawn point`, [cut(handle.path), ...fewer]);
    } else if (kind === 'routes' && listOf(fields.points).length > 1) {
      project.edit(label, [cut(handle.path)]);
    } else {
      project.edit(label, [...this.redirect(handle, undefined), cut(['setup', kind, owner])]);
    }
  }

  rename(handle: Handle, name: string) {
    const field = this.set(['setup', handle.kind, handle.owner, 'name'], name);
    project.edit(`Rename ${textOf(handle.fields.name)}`, [field, ...this.redirect(handle, name)]);
  }

  routeNames() {
    return this.arena.routes.map(({ name }) => textOf(name));
  }

  thingNames(kinds: readonly string[] = ['doors', 'items', 'places']) {
    return this.arena.handles.filter(({ kind }) => kinds.includes(kind)).map(({ label }) => label);
  }

  /** Points the scenario's uses of a thing's or a route's name at another name, or at nothing. */
  private redirect({ kind, fields: { name } }: Handle, to: string | undefined) {
    const { groups, handles } = this.arena;
    if (kind === 'routes') {
      return groups.flatMap(({ body }, i) =>
        body.route === name ? [this.set(['agents', i, 'body', 'route'], to)] : [],
      );
    }
    const locks = handles.filter((door) => door.kind === 'doors' && door.fields.key === name);
    const values = this.scenario.agents.flatMap((group, i) =>
      Object.entries(group.values ?? {}).flatMap(([key, value]) =>
        value === name ? [['agents', i, 'values', key]] : [],
      ),
    );
    return [...locks.map(({ owner }) => ['setup', 'doors', owner, 'key']), ...values].map((path) => this.set(path, to));
  }

  private changeRows(rows: string[]) {
    return rows.flatMap((row, y) => (row === this.arena.rows[y] ? [] : [this.set(['setup', 'map', y], row)]));
  }

  private set(path: Path, value?: unknown) {
    return { op: 'set' as const, asset: this.asset, path, value };
  }

  private append(path: Path, length: number, value: unknown) {
    return length ? { op: 'insert' as const, asset: this.asset, path, value } : this.set(path, [value]);
  }
}

const freshName = (noun: string, taken: readonly string[]) => firstFree((n) => `${noun}${n}`, taken);
