// Draws one moment of a run.

import { distance } from '../graph';
import { themeColor } from '../kit';
import { centreOf } from './outline';
import type { Painter } from './painter';
import type { Body, Crowd, Picture, Point, Scenery, Shape } from './shapes';

/** A blackboard key, with its value in the file form. */
export interface KeyValue {
  key: string;
  type: string;
  value: unknown;
}

/** A place that one of the selected agent's keys holds. */
export interface Mark {
  key: string;
  at: Point;
  /** What stands there, if the key holds an entity. */
  entity?: Shape;
  inList: boolean;
}

export interface Scene {
  scenery?: Scenery;
  picture?: Picture;
  /** The same moment of the run that a fork left. */
  ghosts?: Picture;
  selected?: number;
  hovered?: number;
  senses: boolean;
  marks: readonly Mark[];
}

export const nameOf = (body: Body) => body.shape.label || body.shape.entity || `Agent ${body.agent}`;

/** The entities that keys point at, single ones first. */
export function entitiesOf(keys: readonly KeyValue[]): string[] {
  const ofType = (type: string) => keys.filter((key) => key.type === type).flatMap(({ value }) => value);
  return [...new Set([...ofType('entity'), ...ofType('entityList')])].filter((id) => typeof id === 'string');
}

export function marksOf(keys: readonly KeyValue[], picture?: Picture, scenery?: Scenery): Mark[] {
  const shapes = [(picture?.bodies ?? []).map(({ shape }) => shape), picture?.things ?? [], scenery?.shapes ?? []];
  const find = (id: unknown) => shapes.map((list) => list.find(({ entity }) => entity === id)).find(Boolean);
  return keys.flatMap(({ key, type, value }) => {
    const inList = type.endsWith('List');
    const values: unknown[] = inList && Array.isArray(value) ? value : [value];
    return values.flatMap((item): Mark[] => {
      if (type.startsWith('vector') && Array.isArray(item)) return [{ key, inList, at: { x: item[0], y: item[1] } }];
      const entity = type.startsWith('entity') && item ? find(item) : undefined;
      return entity ? [{ key, inList, at: centreOf(entity), entity }] : [];
    });
  });
}

/** At this many pixels to a metre there is room to name everything. */
const roomyScale = 20;

export function drawScene(painter: Painter, scene: Scene) {
  const { picture } = scene;
  const roomy = painter.pixel < 1 / roomyScale;
  const bodies = picture?.bodies ?? [];
  const selected = bodies.find(({ agent }) => agent === scene.selected);
  // Labels that come first get the best places.
  if (selected) painter.caption(nameOf(selected), selected.shape, themeColor('text'));

  painter.scenery(scene.scenery?.shapes ?? []);
  for (const thing of picture?.things ?? []) painter.shape(thing);
  if (scene.senses) for (const shape of picture?.overlay ?? []) painter.shape(shape);
  if (picture?.crowd) drawCrowd(painter, picture.crowd);
  if (scene.ghosts) drawGhosts(painter, scene.ghosts, bodies);
  for (const body of bodies) for (const extra of body.extras ?? []) painter.shape(extra);
  for (const body of bodies) {
    painter.body(body.shape);
    const pointedAt = body.agent === scene.hovered;
    if (body === selected || pointedAt) painter.ring(body.shape, body === selected ? 'yellow' : '');
    if (body !== selected && (pointedAt || body.held)) painter.caption(nameOf(body), body.shape);
  }
  drawMarks(painter, scene.marks, selected);
  if (!roomy) return;
  for (const body of picture?.crowd ? [] : bodies) {
    if (body !== selected && body.agent !== scene.hovered && !body.held) painter.caption(nameOf(body), body.shape);
  }
  for (const shape of [...(picture?.things ?? []), ...(scene.scenery?.shapes ?? [])]) {
    if (shape.entity && !shape.label) painter.caption(shape.entity, shape, themeColor('muted'));
  }
}

function drawCrowd(painter: Painter, { area, dots }: Crowd) {
  for (const { color, points } of dots) {
    const bytes = atob(points);
    const places = Array.from({ length: bytes.length / 2 }, (_, i) => ({
      x: area.x + (bytes.charCodeAt(2 * i) / 255) * area.width,
      y: area.y + (bytes.charCodeAt(2 * i + 1) / 255) * area.height,
    }));
    painter.dots(places, color);
  }
}

/** Draws each agent where it was in the original run, tied to where it is in the fork. */
function drawGhosts(painter: Painter, ghosts: Picture, bodies: readonly Body[]) {
  for (const { agent, shape } of ghosts.bodies ?? []) {
    const ghost = { ...painter.visible(shape), label: undefined, gauge: undefined };
    painter.shape({ ...ghost, fade: 0.75 });
    painter.shape({ ...ghost, hollow: true, fade: 0.25 });
    const twin = bodies.find((body) => body.agent === agent);
    if (twin) painter.shape({ ...lineBetween(centreOf(shape), centreOf(twin.shape)), color: shape.color, fade: 0.6 });
  }
}

const lineBetween = (a: Point, b: Point): Shape => ({ kind: 'line', points: [a.x, a.y, b.x, b.y], dashed: true });

function drawMarks(painter: Painter, marks: readonly Mark[], owner?: Body) {
  const named: { at: Point; keys: Set<string>; shape: Shape }[] = [];
  for (const { key, at, entity, inList } of marks.toSorted((a, b) => Number(a.inList) - Number(b.inList))) {
    const size = (inList ? 4 : 6) * painter.pixel;
    const diamond: Shape = { kind: 'box', ...at, length: size, width: size, angle: Math.PI / 4, hollow: true };
    if (entity) painter.ring(entity, 'yellow', true);
    else painter.shape({ ...diamond, color: 'yellow' });
    if (owner && entity && !inList) {
      painter.shape({ ...lineBetween(centreOf(owner.shape), at), color: 'yellow', fade: 0.55 });
    }
    const shared = named.find((other) => distance(other.at, at) < 12 * painter.pixel);
    // A list is named once, and only where no other key is.
    if (inList && (shared || named.some(({ keys }) => keys.has(key)))) continue;
    if (shared) shared.keys.add(key);
    else named.push({ at, keys: new Set([key]), shape: entity ?? diamond });
  }
  for (const { keys, shape } of named) {
    painter.caption([...keys].slice(0, 2).join(', ') + (keys.size > 2 ? '…' : ''), shape, themeColor('key'));
  }
}
