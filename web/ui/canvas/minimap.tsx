import { computed, effect, type ReadonlySignal } from '@preact/signals';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { around, centreOf, clamp, encloses, grown, type Rect, remembered } from '../graph';
import { track } from './gestures/track';
import { signalsOf } from './paint/far';
import { inks, type Picture } from './paint/picture';
import { Raster } from './paint/raster';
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
  const ink = inks.value;
  const raster = new Raster(canvas.getContext('2d') as CanvasRenderingContext2D, ink.panel);
  const { shrink } = mapOf(picture.scene);
  const block = (card: Rect, color: string, least: number) => {
    const { x, y, width, height } = shrink(card);
    const pixels = (length: number) => Math.round(length * ratio);
    raster.block(color, pixels(x), pixels(y), pixels(Math.max(least, width)), pixels(Math.max(least, height)));
  };
  for (const card of picture.scene.cards.values()) block(card, ink.wire, 1);
  for (const [card, signal] of signalsOf(picture)) block(card, ink[signal], 3);
  raster.show();
}

/** How much of the canvas's lower right corner the minimap takes, with its margin. */
export const MINIMAP_ROOM = { width: WIDTH + 20, height: HEIGHT + 20 };

/** The whole graph in small, while some of it is out of sight. Pressing or dragging on it looks there. */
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
    if (event.button !== 0) return;
    look({ x: event.clientX, y: event.clientY });
    track(event, viewport, { drag: () => ({ move: ({ client }) => look(client) }) });
  };
  return (
    <div
      class="graph-minimap"
      role="img"
      aria-label="Minimap"
      hidden={encloses(viewport.visible, boundsOf(scene))}
      onContextMenu={(event) => event.preventDefault()}
      onPointerDown={onPointerDown}
    >
      <canvas ref={canvas} />
      <div class="graph-sight" style={boxStyle(sight)} />
    </div>
  );
}

export function boxStyle({ x, y, width, height }: Rect) {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}
