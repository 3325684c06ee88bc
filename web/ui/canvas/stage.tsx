import { effect, type ReadonlySignal } from '@preact/signals';
import type { ComponentChildren, ComponentProps } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { paintFrame } from './paint/frame';
import { inks, type Picture } from './paint/picture';
import { fontsLoaded } from './paint/text';
import { attachProbe } from './probe';
import type { Viewport } from './viewport';
import { followWheel } from './wheel';
import './canvas.css';

interface StageProps {
  viewport: Viewport;
  picture: ReadonlySignal<Picture | undefined>;
  /** The canvas's accessible name. */
  label: string;
  canvas?: Omit<ComponentProps<'canvas'>, 'ref'>;
  children?: ComponentChildren;
}

/** Keeps a canvas as large as its box, at the screen's own density, and paints it at most once a frame. */
function keepPainted(canvas: HTMLCanvasElement, viewport: Viewport, picture: StageProps['picture']) {
  const ctx = canvas.getContext('2d') as CanvasRenderingContext2D;
  let frame = 0;
  const paint = () => {
    cancelAnimationFrame(frame);
    frame = 0;
    const { width, height } = viewport.size.peek();
    const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    const shown = picture.peek();
    if (shown && across > 0) paintFrame(ctx, shown, viewport.view.peek(), devicePixelRatio);
  };
  let left = canvas.getBoundingClientRect().x;
  const measure = () => {
    const { x, width, height } = canvas.getBoundingClientRect();
    // The picture stays where it is on the screen when the panels beside it change.
    if (x !== left) viewport.panBy({ x: left - x, y: 0 });
    left = x;
    const old = viewport.size.peek();
    if (old.width !== width || old.height !== height) viewport.size.value = { width, height };
  };
  const sizes = new ResizeObserver(() => {
    measure();
    paint();
  });
  sizes.observe(canvas);
  // Moving the window to a screen of another density changes no size in the page.
  const stopped = new AbortController();
  const watchDensity = () => {
    frame ||= requestAnimationFrame(paint);
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', watchDensity, {
      once: true,
      signal: stopped.signal,
    });
  };
  watchDensity();
  measure();
  const stop = effect(() => {
    void [picture.value, viewport.view.value, inks.value, fontsLoaded.value];
    frame ||= requestAnimationFrame(paint);
  });
  followWheel(canvas, viewport, stopped.signal);
  return () => {
    stop();
    stopped.abort();
    sizes.disconnect();
    cancelAnimationFrame(frame);
  };
}

/** A picture of a graph that the wheel zooms and a trackpad pans. Its children float over it. */
export function Stage({ viewport, picture, label, canvas, children }: StageProps) {
  const element = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const mine = element.current;
    if (!mine) return;
    viewport.element = mine;
    attachProbe(mine, viewport, picture);
    const stop = keepPainted(mine, viewport, picture);
    return () => {
      stop();
      if (viewport.element !== mine) return;
      viewport.element = null;
      viewport.size.value = { width: 0, height: 0 };
    };
  }, [viewport, picture]);
  return (
    <div class="graph">
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it takes keys of its own */}
      <canvas
        ref={element}
        role="application"
        aria-label={label}
        tabIndex={0}
        onContextMenu={(event) => event.preventDefault()}
        {...canvas}
      />
      {children}
    </div>
  );
}
