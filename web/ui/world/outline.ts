// The geometry of a picture's shapes.
import type { Point, Shape } from './shapes';

/** Where a shape is: the middle of its points, if it has any. */
export function centreOf({ x = 0, y = 0, points }: Shape): Point {
  if (!points?.length) return { x, y };
  const mean = (axis: number) =>
    points.reduce((sum, n, i) => (i % 2 === axis ? sum + n : sum), 0) / (points.length / 2);
  return { x: mean(0), y: mean(1) };
}

/** About how far a shape reaches from its centre. */
export const reachOf = ({ radius = 0, length = 0, width = 0 }: Shape) => Math.max(radius, length / 2, width / 2);

export const isStroke = ({ kind }: Shape) => kind === 'line' || kind === 'arrow';

/** Joins points that are given in a shape's own frame, with x along its angle. */
function polygon({ x = 0, y = 0, angle = 0 }: Shape, corners: [number, number][]) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const path = new Path2D();
  for (const [along, across] of corners) path.lineTo(x + along * cos - across * sin, y + along * sin + across * cos);
  path.closePath();
  return path;
}

/** A polygon that is the same on both sides of the shape's axis. */
function mirrored(shape: Shape, side: [number, number][]) {
  return polygon(shape, [...side, ...side.map(([along, across]): [number, number] => [along, -across]).reverse()]);
}

export function outlineOf(shape: Shape): Path2D {
  const { x = 0, y = 0, angle = 0, spread = 0, points = [] } = shape;
  const radius = Math.abs(shape.radius ?? 0);
  const [front, side] = [Math.abs(shape.length ?? 0) / 2, Math.abs(shape.width ?? 0) / 2];
  const path = new Path2D();
  switch (shape.kind) {
    case 'circle':
      path.arc(x, y, radius, 0, 2 * Math.PI);
      break;
    case 'person':
      // A drop, whose point is the way that it faces.
      path.arc(x, y, radius, angle + Math.PI / 4, angle - Math.PI / 4);
      path.lineTo(x + Math.cos(angle) * radius * 1.55, y + Math.sin(angle) * radius * 1.55);
      path.closePath();
      break;
    case 'cone':
      path.moveTo(x, y);
      path.arc(x, y, radius, angle - spread / 2, angle + spread / 2);
      path.closePath();
      break;
    case 'box':
      return mirrored(shape, [
        [-front, side],
        [front, side],
      ]);
    case 'car':
      return mirrored(shape, [
        [-front, side],
        [front * 0.55, side],
        [front, side * 0.55],
      ]);
    default:
      for (let i = 0; i + 1 < points.length; i += 2) path.lineTo(points[i] ?? 0, points[i + 1] ?? 0);
      if (shape.kind === 'polygon') path.closePath();
  }
  return path;
}

export function windscreenOf(car: Shape): Path2D {
  const [front, side] = [(car.length ?? 0) / 2, (car.width ?? 0) / 2];
  return mirrored(car, [
    [0, side * 0.65],
    [front * 0.38, side * 0.78],
  ]);
}

export function arrowheadOf({ points = [] }: Shape, size: number): Path2D {
  const [fromX = 0, fromY = 0, x = 0, y = 0] = points.slice(-4);
  const tip: Shape = { kind: 'polygon', x, y, angle: Math.atan2(y - fromY, x - fromX) };
  return polygon(tip, [
    [0, 0],
    [-size, size / 2],
    [-size, -size / 2],
  ]);
}
