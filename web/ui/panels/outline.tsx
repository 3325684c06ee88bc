import { computed, signal } from '@preact/signals';
import { ChevronDown, ChevronRight } from 'lucide-preact';
import { useLayoutEffect } from 'preact/hooks';
import { marks, shownGraph } from '../canvas';
import { descriptionOf, inertReasons, labelOf, outline, type Row, textOf } from '../graph';
import { labelOfId, nodeTypes } from '../inspector/part-link';
import { classes, openMenu, VirtualList } from '../kit';
import { project, refKey, sameRef } from '../project';
import { current, menuItemsFor, partIcon, roleOf, selection } from '../shell';

/** The rows whose contents are hidden, each as "asset id". */
const closed = signal<ReadonlySet<string>>(new Set());
const closedKey = (id: string) => `${current.value && refKey(current.value)} ${id}`;
const isClosed = (id: string) => closed.value.size > 0 && closed.value.has(closedKey(id));

function setClosed(id: string, close: boolean) {
  const next = new Set(closed.peek());
  if (close) next.add(closedKey(id));
  else next.delete(closedKey(id));
  closed.value = next;
}

interface Line {
  row: Row;
  hasContents: boolean;
}

const lines = computed(() => {
  const rows = shownGraph.value ? outline(shownGraph.value) : [];
  const shown: Line[] = [];
  let hiddenBelow = Number.POSITIVE_INFINITY;
  for (const [i, row] of rows.entries()) {
    if (row.depth > hiddenBelow) continue;
    hiddenBelow = isClosed(row.id) ? row.depth : Number.POSITIVE_INFINITY;
    shown.push({ row, hasContents: (rows[i + 1]?.depth ?? 0) > row.depth });
  }
  return shown;
});

const severities = computed(() => {
  const byPart = new Map<string | undefined, string>();
  for (const { asset, part, severity } of project.problems.value) {
    if (sameRef(asset, current.value) && byPart.get(part) !== 'error') byPart.set(part, severity);
  }
  return byPart;
});

/** Opens whatever hides a part. */
function uncover(id: string | undefined) {
  const graph = shownGraph.peek();
  const rows = graph && closed.peek().size > 0 ? outline(graph) : [];
  const at = rows.findIndex((row) => row.id === id);
  let depth = rows[at]?.depth ?? 0;
  for (const row of rows.slice(0, Math.max(at, 0)).reverse()) {
    if (row.depth >= depth) continue;
    depth = row.depth;
    if (isClosed(row.id)) setClosed(row.id, false);
  }
}

const indexOf = (id: string | undefined) => lines.value.findIndex(({ row }) => row.id === id);

/** Selects a line, or with `extend` all those from the first selected one to it. The last selected is the cursor. */
function selectLine(index: number, extend = false) {
  const anchor = extend ? indexOf(selection.peek()[0]) : -1;
  const from = anchor < 0 ? index : anchor;
  const ids = lines
    .peek()
    .slice(Math.min(from, index), Math.max(from, index) + 1)
    .map(({ row }) => row.id);
  if (ids.length > 0) selection.value = from > index ? ids.reverse() : ids;
}

function onKeyDown(event: KeyboardEvent) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const all = lines.peek();
  const at = indexOf(selection.peek().at(-1));
  const line = all[at];
  const steps: Record<string, number> = {
    ArrowDown: at + 1,
    ArrowUp: at - 1,
    PageDown: at + 10,
    PageUp: at - 10,
    Home: 0,
    End: all.length,
  };
  const to = steps[event.key];
  if (to !== undefined) {
    selectLine(Math.max(0, Math.min(to, all.length - 1)), event.shiftKey);
  } else if (event.key === 'ArrowRight') {
    if (line && isClosed(line.row.id)) setClosed(line.row.id, false);
    else if (line?.hasContents) selectLine(at + 1);
  } else if (event.key === 'ArrowLeft') {
    if (line?.hasContents && !isClosed(line.row.id)) setClosed(line.row.id, true);
    else if (line?.row.depth) selectLine(all.findLastIndex(({ row }, i) => i < at && row.depth < line.row.depth));
  } else {
    return;
  }
  event.preventDefault();
}

function showMenu(event: MouseEvent) {
  const row = (event.target as Element).closest<HTMLElement>('[role=treeitem]');
  const id = row?.dataset.id ?? selection.peek().at(-1);
  const ref = current.peek();
  event.preventDefault();
  if (!id || !ref) return;
  if (!selection.peek().includes(id)) selection.value = [id];
  openMenu(
    row ? event : (document.getElementById(`outline-${id}`) ?? event),
    menuItemsFor({ target: 'part', ref, id }),
  );
}

const indent = 11;
const maxIndents = 9;

function OutlineRow({ line: { row, hasContents }, index }: { line: Line; index: number }) {
  const overlay = marks.value?.get(row.id) ?? {};
  const types = nodeTypes();
  const graph = shownGraph.value;
  const selected = selection.value.includes(row.id);
  const Glyph = partIcon(row, types);
  const Twisty = isClosed(row.id) ? ChevronRight : ChevronDown;
  const target = row.kind === 'transition' && graph ? ` → ${labelOfId(graph, row.part.to) ?? '?'}` : '';
  const label = labelOf(row, types) + target;
  const severity = severities.value.get(row.id);
  const onClick = (event: MouseEvent) => {
    if (hasContents && (event.target as Element).closest('.outline-twisty')) setClosed(row.id, !isClosed(row.id));
    else if (!event.ctrlKey && !event.metaKey) selectLine(index, event.shiftKey);
    else selection.value = selected ? selection.value.filter((id) => id !== row.id) : [...selection.value, row.id];
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree keeps the focus and handles the keys
    <div
      id={`outline-${row.id}`}
      role="treeitem"
      class={classes('outline-row', `role-${roleOf(row, types)}`, row.inert && 'inert')}
      data-id={row.id}
      data-index={row.index}
      data-state={overlay.state}
      data-breakpoint={overlay.breakpoint}
      data-problem={severity}
      aria-label={label}
      aria-level={row.depth + 1}
      aria-selected={selected}
      aria-expanded={hasContents ? !isClosed(row.id) : undefined}
      title={[label, textOf(descriptionOf(row, types).detail), row.inert && inertReasons[row.inert]]
        .filter(Boolean)
        .join('\n')}
      onClick={onClick}
    >
      <span class="outline-index">{row.index}</span>
      <span class="outline-twisty" style={{ marginLeft: `${Math.min(row.depth, maxIndents) * indent}px` }}>
        {hasContents && <Twisty aria-hidden="true" />}
      </span>
      <Glyph aria-hidden="true" />
      <span class="outline-label grow ellipsis">{label}</span>
      {severity && <span class={`outline-problem ${severity}`} />}
      {overlay.breakpoint && <span class="outline-breakpoint" />}
    </div>
  );
}

/** The graph as a list in priority order: the way in for keyboards and screen readers. */
export function Outline() {
  const all = lines.value;
  const cursor = selection.value.at(-1);
  const at = indexOf(cursor);
  useLayoutEffect(() => uncover(cursor), [cursor]);

  const drawLine = (index: number) => {
    const line = all[index] as Line;
    return <OutlineRow key={line.row.id} line={line} index={index} />;
  };
  return (
    <VirtualList
      key={current.value && refKey(current.value)}
      class="outline"
      role="tree"
      aria-label="Outline"
      aria-multiselectable="true"
      aria-activedescendant={at < 0 ? undefined : `outline-${cursor}`}
      count={all.length}
      row={drawLine}
      reveal={at}
      onKeyDown={onKeyDown}
      onContextMenu={showMenu}
    />
  );
}
