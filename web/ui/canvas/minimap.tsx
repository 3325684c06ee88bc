import { computed, effect, type ReadonlySignal } from '@preact/signals';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { around, centreOf, clamp, grown, type Rect, remembered } from '../graph';
import { track } from './gestures/track';
import { signalOf } from './paint/far';
import { type Ink, inks, type Picture } from './paint/picture';
import { boundsOf, type Scene } from './scene';
import type { Viewport } from './viewport';

const WIDTH = 152;
const HEIGHT = 92;
const MAX_SCALE = 0.12;
/** A wide, shallow tree may be drawn this many times too tall, rather than as a line. */
const MAX_STRETCH = 40;

const mapOf = remembered((scene: Scene) => {
  const bounds = grown(boundsOf(scene), 24);
  const across = Math.min(MAX_SCALE, (WIDTH - 12) / bounds.width, (HEIGHT - 12) / bounds.height);
  const down = Math.max(across, Math.min(across * MAX_STRETCH, (0.45 * HEIGHT) / bounds.height, MAX_SCALE));
  const middle = centreOf(bounds);
  return {
    shrink: ({ x, y, width, height }: Rect): Rect => ({
      x: WIDTH / 2 + (x - middle.x) * across,
      y: HEIGHT / 2 + (y - middle.y) * down,
      width: width * across,
      height: height * down,
    }),
    expand: (x: number, y: number) => ({
      x: middle.x + (x - WIDTH / 2) / across,
      y: middle.y + (y - HEIGHT / 2) / down,
    }),
  };
});

function paint(canvas: HTMLCanvasElement, picture: Picture) {
  const ratio = Math.ceil(devicePixelRatio);
  Object.assign(canvas, { width: WIDTH * ratio, height: HEIGHT * ratio });
  const ctx = canvas.getContext('2d') as CanvasRenderingContext2D;
  const { shrink } = mapOf(picture.scene);
  const byInk = new Map<Ink, Rect[]>([['wire', []]]);
  for (const card of picture.scene.cards.values()) {
    const ink = signalOf(picture, card) ?? 'wire';
    if (!byInk.has(ink)) byInk.set(ink, []);
    byInk.get(ink)?.push(shrink(card));
  }
  for (const [ink, rects] of byInk) {
    const least = ink === 'wire' ? 1 : 3;
    ctx.fillStyle = inks.value[ink];
    for (const { x, y, width, height } of rects) {
      ctx.fillRect(
        Math.round(x * ratio),
        Math.round(y * ratio),
        Math.round(Math.max(least, width) * ratio),
        Math.round(Math.max(least, height) * ratio),
      );
    }
  }
}

/** The whole graph in small, with the part that is in sight. Pressing or dragging on it looks there. */
export function Minimap({ viewport, picture }: { viewport: Viewport; picture: ReadonlySignal<Picture | undefined> }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scene = useMemo(() => computed(() => picture.value?.scene), [picture]).value;
  useLayoutEffect(() => {
    let frame = 0;
    const stop = effect(() => {
      void [picture.value, inks.value];
      frame ||= requestAnimationFrame(() => {
        frame = 0;
        if (canvas.current && picture.value) paint(canvas.current, picture.value);
      });
    });
    return () => {
      stop();
      cancelAnimationFrame(frame);
    };
  }, [picture]);
  if (!scene) return null;

  const { x, y, width, height } = mapOf(scene).shrink(viewport.visible);
  const onMap = (across: number, down: number) => ({ x: clamp(across, 2, WIDTH - 2), y: clamp(down, 2, HEIGHT - 2) });
  const sight = around([onMap(x, y), onMap(x + width, y + height)]);
  const onPointerDown = (event: PointerEvent) => {
    const corner = (event.currentTarget as Element).getBoundingClientRect();
    const look = ({ x, y }: { x: number; y: number }) =>
      viewport.centreOn(mapOf(scene).expand(x - corner.x, y - corner.y));
    event.preventDefault();
    look({ x: event.clientX, y: event.clientY });
    track(event, viewport, { drag: () => ({ move: ({ client }) => look(client) }) });
  };
  return (
    <div class="graph-minimap" role="img" aria-label="Minimap" onPointerDown={onPointerDown}>
      <canvas ref={canvas} />
      <div class="graph-sight" style={boxStyle(sight)} />
    </div>
  );
}

export function boxStyle({ x, y, width, height }: Rect) {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}
