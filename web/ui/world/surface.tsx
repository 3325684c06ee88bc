// The canvas that the live view and the map editor share: its size, its camera and its pointer.
import { effect } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Camera } from './camera';
import { Painter } from './painter';
import type { Point } from './shapes';

/** A drag with the main button. */
export interface Drag {
  move(at: Point): void;
  end(): void;
  cancel?(): void;
}

export interface SurfaceProps {
  label: string;
  camera: Camera;
  /** Runs again whenever a signal that it read changes. It must be the same function on every render. */
  draw(painter: Painter): void;
  /** Asked once the pointer has moved with the button down. Without a drag, the view pans. */
  onDrag(from: Point): Drag | undefined;
  onClick(at: Point): void;
  onHover(at: Point | undefined): void;
  onPan?(): void;
  /** Returns whether it used the key. */
  onKey(event: KeyboardEvent): boolean;
  onBlur?(): void;
  cursor?: string;
}

/** How far, in pixels, a pointer may stray in a click. */
const slack = 4;

interface Press {
  button: number;
  from: Point;
  last: Point;
  moved: boolean;
  drag?: Drag;
}

export function Surface(props: SurfaceProps) {
  const { camera, draw } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const press = useRef<Press>(undefined);
  useLayoutEffect(() => (canvas.current ? keepDrawn(canvas.current, camera, draw) : undefined), [camera, draw]);

  const pixelOf = (event: MouseEvent): Point => {
    const box = (event.currentTarget as HTMLElement).getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  };

  const onPointerDown = (event: PointerEvent) => {
    canvas.current?.setPointerCapture(event.pointerId);
    press.current ??= { button: event.button, from: pixelOf(event), last: pixelOf(event), moved: false };
  };

  const onPointerMove = (event: PointerEvent) => {
    const pixel = pixelOf(event);
    const held = press.current;
    if (held && !held.moved && Math.hypot(pixel.x - held.from.x, pixel.y - held.from.y) > slack) {
      held.moved = true;
      held.drag = held.button === 0 ? props.onDrag(camera.toWorld(held.from)) : undefined;
      if (!held.drag) props.onPan?.();
    }
    if (held?.drag) held.drag.move(camera.toWorld(pixel));
    else if (held?.moved) camera.pan(pixel.x - held.last.x, pixel.y - held.last.y);
    if (held?.moved) held.last = pixel;
    if (!held || held.moved) props.onHover(camera.toWorld(pixel));
  };

  const onPointerUp = () => {
    const held = press.current;
    press.current = undefined;
    if (held?.drag) held.drag.end();
    else if (held && !held.moved && held.button === 0) props.onClick(camera.toWorld(held.from));
  };

  const cancel = () => {
    const drag = press.current?.drag;
    press.current = undefined;
    if (drag?.cancel) drag.cancel();
    else drag?.end();
  };

  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    // A pinch on a trackpad arrives as small steps with Ctrl held.
    const rate = (event.deltaMode ? 0.05 : 0.002) * (event.ctrlKey ? 5 : 1);
    camera.zoom(2 ** (-event.deltaY * rate), camera.toWorld(pixelOf(event)));
  };

  const viewKeys: Record<string, (() => void) | undefined> = {
    '+': () => camera.zoom(1.4),
    '=': () => camera.zoom(1.4),
    '-': () => camera.zoom(1 / 1.4),
    Home: () => {
      props.onPan?.();
      camera.showAll();
    },
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = event.key === 'Escape' && press.current ? cancel : viewKeys[event.key];
    action?.();
    if (action || props.onKey(event)) event.preventDefault();
  };

  return (
    <canvas
      ref={canvas}
      class="world-canvas"
      aria-label={props.label}
      tabIndex={0}
      data-cursor={props.cursor}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onPointerCancel={cancel}
      onPointerLeave={() => props.onHover(undefined)}
      onWheel={onWheel}
      onContextMenu={(event) => event.preventDefault()}
      onKeyDown={onKeyDown}
      onKeyUp={props.onKey}
      onBlur={props.onBlur}
    />
  );
}

/** Draws at most once a frame, when the size or anything that was drawn has changed. Returns a function that stops. */
function keepDrawn(canvas: HTMLCanvasElement, camera: Camera, draw: SurfaceProps['draw']) {
  const context = canvas.getContext('2d');
  if (!context) return undefined;
  let frame = 0;
  let stopWatching = () => {};

  const paint = () => {
    const { width, height } = camera.size.value;
    const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    context.resetTransform();
    context.clearRect(0, 0, across, down);
    const painter = new Painter(context, camera);
    draw(painter);
    painter.finish();
    const origin = camera.toScreen({ x: 0, y: 0 });
    canvas.dataset.view = JSON.stringify({ ...origin, scale: camera.pose.value.scale, width, height });
  };
  const render = () => {
    cancelAnimationFrame(frame);
    stopWatching();
    let painted = false;
    stopWatching = effect(() => {
      if (painted) frame = requestAnimationFrame(render);
      else paint();
      painted = true;
    });
  };

  const observer = new ResizeObserver(() => {
    camera.size.value = { width: canvas.clientWidth, height: canvas.clientHeight };
    render();
  });
  observer.observe(canvas);
  return () => {
    observer.disconnect();
    stopWatching();
    cancelAnimationFrame(frame);
  };
}
