import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { classes } from './button';
import { VirtualList } from './virtual-list';

export interface Column<T> {
  title: string;
  cell: (row: T) => ComponentChildren;
  /** A CSS grid track, such as `60px` or `2fr`. */
  width?: string;
  align?: 'end';
  /** Makes the column sortable by this value. */
  sortBy?: (row: T) => number | string;
}

interface TableProps<T> {
  label: string;
  rows: readonly T[];
  columns: Column<T>[];
  rowKey: (row: T) => string | number;
  selected?: (row: T) => boolean;
  onSelect?: (row: T) => void;
}

function sorted<T>(rows: readonly T[], by: Column<T>['sortBy'], direction: number) {
  if (!by) return rows;
  return rows.toSorted((a, b) => {
    const [x, y] = [by(a), by(b)];
    return direction * (typeof x === 'number' && typeof y === 'number' ? x - y : `${x}`.localeCompare(`${y}`));
  });
}

/** A sortable table that draws only the rows in view. It fills a flex column. */
export function Table<T>({ label, rows, columns, rowKey, selected, onSelect }: TableProps<T>) {
  const [sort, setSort] = useState({ column: -1, direction: 1 });
  const shown = useMemo(() => sorted(rows, columns[sort.column]?.sortBy, sort.direction), [rows, sort]);
  const style = { gridTemplateColumns: columns.map(({ width = '1fr' }) => `minmax(0, ${width})`).join(' ') };
  const sortOn = (column: number) => {
    const first = columns[column]?.align === 'end' ? -1 : 1;
    setSort({ column, direction: column === sort.column ? -sort.direction : first });
  };
  const order = sort.direction > 0 ? 'ascending' : 'descending';

  const drawRow = (index: number) => {
    const row = shown[index] as T;
    return (
      <div
        key={rowKey(row)}
        role="row"
        class={classes('table-row', onSelect && 'clickable', selected?.(row) && 'selected')}
        style={style}
        aria-rowindex={index + 2}
        aria-current={selected?.(row)}
        tabIndex={onSelect ? 0 : -1}
        onClick={() => onSelect?.(row)}
        onKeyDown={(event) => event.key === 'Enter' && event.target === event.currentTarget && onSelect?.(row)}
      >
        {columns.map((column, i) => (
          <div key={i} role="cell" class={classes('ellipsis', column.align)}>
            {column.cell(row)}
          </div>
        ))}
      </div>
    );
  };

  return (
    <div class="table" role="table" aria-label={label} aria-rowcount={rows.length + 1}>
      <div role="row" tabIndex={-1} class="table-row table-head" style={style}>
        {columns.map(({ title, align, sortBy }, i) => (
          <div
            key={i}
            role="columnheader"
            tabIndex={-1}
            class={classes('ellipsis', align)}
            aria-sort={i === sort.column ? order : undefined}
          >
            {sortBy ? (
              <button type="button" onClick={() => sortOn(i)}>
                {title}
                {i === sort.column && <span aria-hidden="true">{sort.direction > 0 ? ' ↑' : ' ↓'}</span>}
              </button>
            ) : (
              title
            )}
          </div>
        ))}
      </div>
      <VirtualList role="rowgroup" count={shown.length} row={drawRow} />
    </div>
  );
}
