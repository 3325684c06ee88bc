import { useLayoutEffect, useRef } from 'preact/hooks';
import { labelOf, partsOf, type Row, rename } from '../graph';
import { isComposing } from '../kit';
import { BOX_TITLE_HEIGHT } from './hit';
import { boxStyle } from './minimap';
import { partRect } from './scene';
import { change, editableGraph, renaming, scene, types, viewport } from './state';

const MIN_WIDTH = 160;
const HEIGHT = 28;

/** A real text field over the part, so that input methods, spelling and selection all work. */
export function RenameField() {
  const [id, shown] = [renaming.value, scene.value];
  const row = id && editableGraph.value ? shown?.parts.get(id) : undefined;
  return row ? <NameInput key={row.id} row={row} /> : null;
}

function NameInput({ row }: { row: Row }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const saved = (row.kind === 'box' ? row.part.text : row.part.name) ?? '';
  useLayoutEffect(() => {
    const opener = document.activeElement;
    if (field.current) field.current.value = saved;
    field.current?.focus({ preventScroll: true });
    field.current?.select();
    const mine = field.current;
    return () => {
      if (renaming.peek() === row.id) renaming.value = undefined;
      const isUnclaimed = document.activeElement === mine || document.activeElement === document.body;
      const back =
        opener instanceof HTMLElement && opener.isConnected && opener !== document.body ? opener : viewport.element;
      if (isUnclaimed) back?.focus({ preventScroll: true });
    };
  }, []);

  const finish = (keep: boolean) => {
    if (renaming.value !== row.id) return;
    const typed = field.current?.value ?? saved;
    const text = row.kind === 'box' ? typed : typed.replace(/\s*\n\s*/g, ' ');
    renaming.value = undefined;
    if (!keep || text.trim() === saved) return;
    change('Rename', (graph) => (partsOf(graph).has(row.id) ? rename(graph, row, text.normalize('NFC')) : []));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const isLineBreak = event.shiftKey && row.kind === 'box';
    if (isComposing(event) || !(event.key === 'Escape' || (event.key === 'Enter' && !isLineBreak))) return;
    event.preventDefault();
    finish(event.key === 'Enter');
  };

  const rect = scene.value && partRect(scene.value, row.id);
  if (!rect) return null;
  const width = Math.max(MIN_WIDTH, rect.width * viewport.zoom - 8);
  const middle = viewport.toLocal({
    x: rect.x + rect.width / 2,
    y: rect.y + (row.kind === 'box' ? BOX_TITLE_HEIGHT : rect.height) / 2,
  });
  const height = row.kind === 'box' ? 2.5 * HEIGHT : HEIGHT;
  const { name: _, ...unnamed } = row.part as Row['part'] & { name?: string };
  return (
    <textarea
      ref={field}
      class="graph-rename"
      aria-label={row.kind === 'box' ? 'Comment' : 'New name'}
      placeholder={labelOf({ ...row, part: unnamed } as Row, types.value)}
      wrap={row.kind === 'box' ? 'soft' : 'off'}
      spellcheck={false}
      style={boxStyle({ x: middle.x - width / 2, y: middle.y - HEIGHT / 2, width, height })}
      onKeyDown={onKeyDown}
      onBlur={() => finish(true)}
    />
  );
}
