import { clamp, distance, type Point } from '../../graph';
import type { Viewport } from '../viewport';

export interface Pointer {
  /** In the graph's coordinates. */
  at: Point;
  client: Point;
  alt: boolean;
}

/** A drag, from the moment it is known to be one. It changes nothing that lasts until it is dropped. */
export interface Drag {
  move(pointer: Pointer): void;
  drop?(pointer: Pointer): void;
  /** Whether holding the pointer beyond the canvas's edge pans that way. */
  scrolls?: boolean;
}

interface Press {
  click?(): void;
  drag?(start: Pointer): Drag | undefined;
  /** Runs however the press ends, before a click or a drop. */
  end?(): void;
}

const DRAG_THRESHOLD = 4;
const MAX_SCROLL = 18;

/** Follows a press until it is let go, which makes it a click or a drop, or until Escape takes it back. */
export function track(down: PointerEvent, viewport: Viewport, press: Press) {
  const over = new AbortController();
  let client = { x: down.clientX, y: down.clientY };
  let alt = down.altKey;
  const now = (): Pointer => ({ at: viewport.fromClient(client), client, alt });
  const start = now();
  let dragged = false;
  let drag: Drag | undefined;

  const scroll = () => {
    if (over.signal.aborted) return;
    const { x, y, width, height } = viewport.bounds;
    const beyond = (at: number, from: number, length: number) =>
      clamp((clamp(at, from, from + length) - at) / 3, -MAX_SCROLL, MAX_SCROLL);
    const by = { x: beyond(client.x, x, width), y: beyond(client.y, y, height) };
    if (by.x || by.y) {
      viewport.panBy(by);
      drag?.move(now());
    }
    requestAnimationFrame(scroll);
  };
  const end = () => {
    over.abort();
    press.end?.();
  };
  const on = <K extends keyof WindowEventMap>(type: K, handler: (event: WindowEventMap[K]) => void) =>
    addEventListener(type, handler, { signal: over.signal, capture: true });
  const follow = (event: PointerEvent) => {
    client = { x: event.clientX, y: event.clientY };
    alt = event.altKey;
    return event.pointerId === down.pointerId;
  };
  const onKey = (event: KeyboardEvent) => {
    // Commands wait: the drag was planned on the graph as it is.
    if (!dragged) return;
    event.preventDefault();
    event.stopPropagation();
    alt = event.altKey;
    if (event.key === 'Escape') end();
    else drag?.move(now());
  };

  on('pointermove', (event) => {
    if (!follow(event)) return;
    if (!dragged && distance(client, start.client) >= DRAG_THRESHOLD) {
      dragged = true;
      drag = press.drag?.(start);
      if (drag?.scrolls) requestAnimationFrame(scroll);
    }
    drag?.move(now());
  });
  on('pointerup', (event) => {
    if (!follow(event)) return;
    end();
    if (dragged) drag?.drop?.(now());
    else press.click?.();
  });
  on('pointercancel', end);
  on('keydown', onKey);
  on('keyup', (event) => event.key === 'Alt' && onKey(event));
  on('contextmenu', (event) => event.preventDefault());
}
