import { themeColor } from '../kit';
import type { Camera } from './camera';
import { arrowheadOf, centreOf, isStroke, outlineOf, reachOf, windscreenOf } from './outline';
import type { Point, Shape } from './shapes';

const named = new Set(['ground', 'wall', 'grey', 'blue', 'red', 'green', 'yellow', 'orange', 'purple', 'teal']);

/** The CSS colour for a picture's colour. */
function colorOf(color = ''): string {
  if (named.has(color)) return themeColor(`world-${color}`);
  return /^#[0-9a-f]{6}$/i.test(color) ? color : themeColor('text');
}

interface Label {
  text: string;
  /** What it is about, and how far below that it would like to be, in pixels. */
  at: Point;
  below: number;
  color: string;
}

/** A middle, half a width and half a height. */
interface Box extends Point {
  across: number;
  down: number;
}

const overlap = (a: Box, b: Box) => Math.abs(a.x - b.x) < a.across + b.across && Math.abs(a.y - b.y) < a.down + b.down;

const lineHeight = 13;
/** The least radius, in pixels, at which an agent is drawn. */
const leastReach = 3.5;
const mergedScenery = new WeakMap<readonly Shape[], { shape: Shape; path: Path2D }[]>();

/** Draws one frame, in metres. Lines and text keep their size in pixels, and text goes on top. */
export class Painter {
  /** The size of a pixel in metres. */
  readonly pixel: number;
  private readonly labels: Label[] = [];
  /** What labels should not cover, in pixels. */
  private readonly taken: Box[] = [];
  private readonly readouts: Pick<Label, 'text' | 'color'>[] = [];

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly camera: Camera,
  ) {
    const { scale } = camera.pose.value;
    const origin = camera.toScreen({ x: 0, y: 0 });
    this.pixel = 1 / scale;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.transform(scale, 0, 0, scale, origin.x, origin.y);
    context.lineJoin = 'round';
  }

  /** Draws shapes that do not change. Like boxes are filled as one, which is quick and leaves no seams. */
  scenery(shapes: readonly Shape[]) {
    const layers = mergedScenery.get(shapes) ?? merge(shapes);
    mergedScenery.set(shapes, layers);
    for (const { shape, path } of layers) this.shape(shape, path);
  }

  shape(shape: Shape, path = outlineOf(shape), hairline = 1.25) {
    const { context, pixel } = this;
    const color = colorOf(shape.color);
    if (shape.kind === 'readout') {
      this.readouts.push({ text: shape.label ?? '', color });
      return;
    }
    const thick = isStroke(shape) ? (shape.width ?? 0) : 0;
    context.globalAlpha = Math.min(1, Math.max(0, 1 - (shape.fade ?? 0)));
    context.fillStyle = context.strokeStyle = color;
    if (shape.hollow || isStroke(shape)) {
      context.lineWidth = Math.max(thick, hairline * pixel);
      const dash = Math.max(4 * pixel, thick * 6);
      context.setLineDash(shape.dashed ? [dash, dash] : []);
      context.stroke(path);
    } else {
      context.fill(path);
    }
    if (shape.kind === 'arrow') context.fill(arrowheadOf(shape, Math.max(7 * pixel, thick * 3)));
    if (shape.kind === 'car' && !shape.hollow) {
      context.fillStyle = 'rgb(0 0 0 / 45%)';
      context.fill(windscreenOf(shape));
    }
    if (shape.gauge) this.gauge(shape, shape.gauge);
    if (shape.label && shape.kind === 'text') this.label(shape.label, centreOf(shape), -lineHeight / 2, color);
    else if (shape.label) this.caption(shape.label, shape);
  }

  /** Draws an agent, with an edge that parts it from others that it touches. */
  body(shape: Shape) {
    const shown = { ...this.visible(shape), label: undefined };
    const path = outlineOf(shown);
    if (!shape.hollow) this.shape({ kind: shape.kind, color: 'ground', hollow: true, fade: shape.fade }, path, 2.5);
    this.shape(shown, path);
    const reach = (reachOf(shown) / this.pixel) * 0.8;
    this.taken.push({ ...this.camera.toScreen(centreOf(shape)), across: reach, down: reach });
  }

  /** A shape grown, if need be, to a size that can be seen and clicked. */
  visible(shape: Shape): Shape {
    const grow = (leastReach * this.pixel) / reachOf(shape);
    if (!(grow > 1 && Number.isFinite(grow))) return shape;
    const { radius = 0, length = 0, width = 0 } = shape;
    return { ...shape, radius: radius * grow, length: length * grow, width: width * grow };
  }

  ring(around: Shape, color: string, dashed = false) {
    const radius = reachOf(this.visible(around)) * 1.4 + 3 * this.pixel;
    this.shape({ kind: 'circle', ...centreOf(around), radius, color, hollow: true, dashed });
  }

  dots(places: readonly Point[], color: string | undefined) {
    const radius = Math.max(1.6 * this.pixel, 0.35);
    const path = new Path2D();
    for (const { x, y } of places) {
      path.moveTo(x + radius, y);
      path.arc(x, y, radius, 0, 2 * Math.PI);
    }
    this.shape({ kind: 'circle', color, fade: 0.25 }, path);
  }

  /** Writes under a shape. */
  caption(text: string, under: Shape, color = themeColor('text-soft')) {
    this.label(text, centreOf(under), (reachOf(under) * 1.4) / this.pixel + 11, color);
  }

  /** Writes some pixels below a place. */
  label(text: string, at: Point, below: number, color: string) {
    this.labels.push({ text, at: this.camera.toScreen(at), below, color });
  }

  /** Writes the labels. One that would cover an agent or an earlier label moves aside, or is left out. */
  finish() {
    const { context } = this;
    const { width, height } = this.camera.size.value;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.font = `500 11px ${themeColor('font')}`;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    context.strokeStyle = themeColor('bg');
    context.lineWidth = 3;
    context.globalAlpha = 1;
    context.setLineDash([]);
    for (const [rank, { text, at, below, color }] of this.labels.entries()) {
      if (at.x < 0 || at.x > width || at.y < 0 || at.y > height) continue;
      const across = context.measureText(text).width / 2 + 2;
      const x = Math.max(across, Math.min(width - across, at.x));
      const further = Math.sign(below) * lineHeight;
      const boxes = [below, -below - further / 3, below + further]
        .map((offset): Box => ({ x, y: at.y + offset, across, down: lineHeight / 2 - 1 }))
        .filter(({ y, down }) => y > down && y < height - down);
      const free = boxes.find((box) => !this.taken.some((other) => overlap(box, other)));
      const box = free ?? (rank === 0 ? boxes[0] : undefined);
      if (!box) continue;
      this.taken.push(box);
      const { y } = box;
      context.fillStyle = color;
      context.strokeText(text, x, y);
      context.fillText(text, x, y);
    }
    context.textAlign = 'left';
    for (const [row, { text, color }] of this.readouts.entries()) {
      context.fillStyle = color;
      context.strokeText(text, lineHeight / 2, (row + 1) * lineHeight);
      context.fillText(text, lineHeight / 2, (row + 1) * lineHeight);
    }
  }

  private gauge(shape: Shape, share: number) {
    const { context, pixel } = this;
    const { x, y } = centreOf(shape);
    const width = Math.max(14 * pixel, Math.min(2 * reachOf(shape), 40 * pixel));
    const top = y - reachOf(shape) * 1.4 - 7 * pixel;
    context.fillStyle = colorOf('wall');
    context.fillRect(x - width / 2, top, width, 2.5 * pixel);
    context.fillStyle = colorOf(share < 0.35 ? 'red' : 'green');
    context.fillRect(x - width / 2, top, width * Math.min(1, Math.max(0, share)), 2.5 * pixel);
  }
}

function merge(shapes: readonly Shape[]) {
  const isPlain = (shape: Shape) => shape.kind === 'box' && !(shape.hollow || shape.label || shape.gauge || shape.fade);
  const layers: { shape: Shape; path: Path2D }[] = [];
  for (const shape of shapes) {
    const last = layers.at(-1);
    if (last && isPlain(last.shape) && isPlain(shape) && last.shape.color === shape.color) {
      last.path.addPath(outlineOf(shape));
    } else {
      layers.push({ shape, path: outlineOf(shape) });
    }
  }
  return layers;
}
