import type { Signal } from '@preact/signals';

interface SplitterProps {
  label: string;
  /** The size in pixels of the pane that it resizes. */
  size: Signal<number>;
  /** Which way that pane lies from the splitter. */
  pane: 'left' | 'right' | 'above' | 'below';
}

const minSize = 96;
const keyStep = 16;

/** The edge between two panes, moved by dragging or by the arrow keys. */
export function Splitter({ label, size, pane }: SplitterProps) {
  const upright = pane === 'left' || pane === 'right';
  const sign = pane === 'left' || pane === 'above' ? 1 : -1;

  // The layout may hold a pane below its stored size, so changes start from what is on screen.
  const measure = (splitter: Element) => {
    const box = (sign > 0 ? splitter.previousElementSibling : splitter.nextElementSibling)?.getBoundingClientRect();
    return (upright ? box?.width : box?.height) ?? size.peek();
  };
  const resize = (to: number) => {
    size.value = Math.round(Math.max(upright ? 2 * minSize : minSize, to));
  };

  const onPointerDown = (down: PointerEvent) => {
    const splitter = down.currentTarget as HTMLElement;
    const start = measure(splitter);
    down.preventDefault();
    splitter.setPointerCapture(down.pointerId);
    splitter.onpointermove = (move) => resize(start + sign * (upright ? move.x - down.x : move.y - down.y));
    splitter.onlostpointercapture = () => {
      splitter.onpointermove = null;
    };
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const way = (upright ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown']).indexOf(event.key);
    if (way < 0) return;
    event.preventDefault();
    resize(measure(event.currentTarget as Element) + sign * (way ? keyStep : -keyStep));
  };

  return (
    <div
      class="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={upright ? 'vertical' : 'horizontal'}
      aria-valuenow={size.value}
      aria-valuemax={Math.max(size.value, upright ? innerWidth : innerHeight)}
      onPointerDown={onPointerDown}
      onKeyDown={onKeyDown}
    />
  );
}
