import type { ComponentChildren, ComponentProps } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { classes } from './button';

/** The height of a list's row, as --row in the theme. */
export const rowHeight = 24;
const spareRows = 8;

type VirtualListProps = Omit<ComponentProps<'div'>, 'class' | 'ref' | 'children'> & {
  count: number;
  /** Draws one row, which must have a key and be `itemHeight` tall. */
  row: (index: number) => ComponentChildren;
  itemHeight?: number;
  /** A row to scroll into view, whenever this changes. */
  reveal?: number;
  class?: string;
};

/** A scrolling list that draws only the rows in view. It fills a flex column. */
export function VirtualList({ count, row, itemHeight = rowHeight, reveal, ...rest }: VirtualListProps) {
  const element = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const [height, setHeight] = useState(innerHeight);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setHeight(entry.contentRect.height));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);

  const last = useRef<{ reveal?: number; height: number }>({ height });
  useLayoutEffect(() => {
    const [list, before] = [element.current, last.current];
    last.current = { reveal, height };
    if (!list || reveal === undefined || reveal < 0) return;
    const y = reveal * itemHeight;
    // A list that shrinks keeps the row in view, unless it had been scrolled away from.
    if (reveal === before.reveal && (y < list.scrollTop || y >= list.scrollTop + before.height)) return;
    list.scrollTop = Math.min(y, Math.max(list.scrollTop, y + itemHeight - list.clientHeight));
    setTop(list.scrollTop);
  }, [reveal, height]);

  const visible = Math.ceil(height / itemHeight);
  const from = Math.max(0, Math.min(Math.floor(top / itemHeight), count - visible) - spareRows);
  const to = Math.min(count, from + visible + 2 * spareRows);

  return (
    <div
      tabIndex={0}
      {...rest}
      ref={element}
      class={classes('virtual', rest.class)}
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
    >
      <div role="none" style={{ height: `${count * itemHeight}px`, paddingTop: `${from * itemHeight}px` }}>
        {Array.from({ length: to - from }, (_, i) => row(from + i))}
      </div>
    </div>
  );
}
