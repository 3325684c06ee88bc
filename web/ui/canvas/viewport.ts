import { signal } from '@preact/signals';
import { centreOf, clamp, encloses, grown, type Point, type Rect } from '../graph';

/** A point of the graph is drawn at `point * zoom + (x, y)`. */
export interface View extends Point {
  zoom: number;
}

const MIN_ZOOM = 0.0005;
const MAX_ZOOM = 3;
const MARGIN = 48;

/** The window through which a graph is seen. "Client" points are the page's, as in pointer events. */
export class Viewport {
  readonly size = signal({ width: 0, height: 0 });
  element: HTMLCanvasElement | null = null;

  /** Viewports that share a view pan and zoom together. */
  constructor(readonly view = signal<View>({ x: 0, y: 0, zoom: 1 })) {}

  get zoom(): number {
    return this.view.value.zoom;
  }

  /** The part of the graph that is in sight. */
  get visible(): Rect {
    const { x, y, zoom } = this.view.value;
    const { width, height } = this.size.value;
    return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
  }

  /** Where the canvas is on the page. */
  get bounds(): Rect {
    return this.element?.getBoundingClientRect() ?? new DOMRect();
  }

  fromClient(client: Point): Point {
    const { x, y, zoom } = this.view.value;
    const corner = this.bounds;
    return { x: (client.x - corner.x - x) / zoom, y: (client.y - corner.y - y) / zoom };
  }

  /** Where a point of the graph is, from the canvas's top left corner. */
  toLocal(point: Point): Point {
    const { x, y, zoom } = this.view.value;
    return { x: point.x * zoom + x, y: point.y * zoom + y };
  }

  toClient(point: Point): Point {
    const [local, corner] = [this.toLocal(point), this.bounds];
    return { x: local.x + corner.x, y: local.y + corner.y };
  }

  panBy(by: Point): void {
    const { x, y, zoom } = this.view.peek();
    this.view.value = { x: x + by.x, y: y + by.y, zoom };
  }

  /** Zooms, keeping one point of the graph where it is on the screen. */
  zoomTo(wanted: number, fixed: Point = centreOf(this.visible)): void {
    const zoom = clamp(wanted, MIN_ZOOM, MAX_ZOOM);
    const local = this.toLocal(fixed);
    this.view.value = { x: local.x - fixed.x * zoom, y: local.y - fixed.y * zoom, zoom };
  }

  centreOn(point: Point, zoom = this.zoom): void {
    const { width, height } = this.size.value;
    this.view.value = { x: width / 2 - point.x * zoom, y: height / 2 - point.y * zoom, zoom };
  }

  /** The zoom at which a rectangle fits, life size at most. */
  zoomToFit(rect: Rect): number {
    const { width, height } = this.size.value;
    return clamp(Math.min((width - MARGIN) / rect.width, (height - 2 * MARGIN) / rect.height), MIN_ZOOM, 1);
  }

  frame(rect: Rect): void {
    this.centreOn(centreOf(rect), this.zoomToFit(rect));
  }

  /** Pans only if a rectangle is not wholly in sight: a little for one close by, and to the middle for any other. */
  reveal(rect: Rect): void {
    const { visible, zoom } = this;
    if (encloses(visible, rect) || visible.width === 0) return;
    const room = grown(rect, MARGIN / zoom);
    const shift = (start: number, length: number, from: number, span: number) =>
      length > span || Math.abs(start + length / 2 - (from + span / 2)) > span / 2 + length
        ? from + span / 2 - (start + length / 2)
        : from - clamp(from, start + length - span, start);
    this.panBy({
      x: shift(room.x, room.width, visible.x, visible.width) * zoom,
      y: shift(room.y, room.height, visible.y, visible.height) * zoom,
    });
  }
}
