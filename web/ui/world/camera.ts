import { computed, signal } from '@preact/signals';
import type { Point, Rect } from './shapes';

/** The place in the middle of the view, and the pixels to a metre. */
export interface Pose extends Point {
  scale: number;
}

const margin = 8;

/** Which part of a world is shown. Until it is moved, it shows all of the bounds at any size. */
export class Camera {
  readonly size = signal({ width: 0, height: 0 });
  readonly bounds = signal<Rect>({ x: 0, y: 0, width: 20, height: 20 });
  private readonly moved = signal<Pose | undefined>(undefined);

  private readonly whole = computed<Pose>(() => {
    const { x, y, width, height } = this.bounds.value;
    const room = this.size.value;
    const scale = Math.min((room.width - 2 * margin) / (width || 1), (room.height - 2 * margin) / (height || 1));
    return { x: x + width / 2, y: y + height / 2, scale: Math.max(scale, 0.001) };
  });

  readonly pose = computed(() => this.moved.value ?? this.whole.value);

  readonly area = computed<Rect>(() => {
    const { width, height } = this.size.value;
    const { scale } = this.pose.value;
    return { ...this.toWorld({ x: 0, y: 0 }), width: width / scale, height: height / scale };
  });

  toScreen(at: Point): Point {
    const { x, y, scale } = this.pose.value;
    const { width, height } = this.size.value;
    return { x: (at.x - x) * scale + width / 2, y: (at.y - y) * scale + height / 2 };
  }

  toWorld(pixel: Point): Point {
    const { x, y, scale } = this.pose.value;
    const { width, height } = this.size.value;
    return { x: (pixel.x - width / 2) / scale + x, y: (pixel.y - height / 2) / scale + y };
  }

  showAll() {
    this.moved.value = undefined;
  }

  centreOn({ x, y }: Point, scale = this.pose.peek().scale) {
    this.moved.value = { x, y, scale };
  }

  pan(right: number, down: number) {
    const { x, y, scale } = this.pose.peek();
    this.centreOn({ x: x - right / scale, y: y - down / scale });
  }

  /** Zooms so that the given place stays where it is on the screen. */
  zoom(factor: number, about: Point = this.pose.peek()) {
    const { x, y, scale } = this.pose.peek();
    const least = this.whole.peek().scale / 2;
    const next = Math.min(Math.max(scale * factor, least), Math.max(160, least * 20));
    const kept = scale / next;
    this.centreOn({ x: about.x + (x - about.x) * kept, y: about.y + (y - about.y) * kept }, next);
  }
}
