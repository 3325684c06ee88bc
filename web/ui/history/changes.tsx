import { ArrowLeftRight, CornerDownRight, Minus, Move, Pencil, Plus } from 'lucide-preact';
import { Empty, type Icon, Section } from '../kit';
import type { DiffChange, DiffKind } from '../wire';
import { counted } from '../words';

const groups: { kind: DiffKind; title: string; icon: Icon }[] = [
  { kind: 'reordered', title: 'Reordered', icon: ArrowLeftRight },
  { kind: 'reparented', title: 'Moved to another parent', icon: CornerDownRight },
  { kind: 'added', title: 'Added', icon: Plus },
  { kind: 'removed', title: 'Removed', icon: Minus },
  { kind: 'changed', title: 'Changed', icon: Pencil },
];

const MAX_LISTED = 300;

interface ChangesProps {
  changes: DiffChange[];
  /** Shows a part on the canvas, where there is one. */
  onShow?: (part: string) => void;
}

function ChangeList({ changes, onShow, icon: Glyph }: ChangesProps & { icon: Icon }) {
  return (
    <ul class="history-changes">
      {changes.slice(0, MAX_LISTED).map(({ kind, part, text }, i) => (
        <li key={i} class={kind}>
          <Glyph aria-hidden="true" />
          {part && onShow ? (
            <button type="button" onClick={() => onShow(part)}>
              {text}
            </button>
          ) : (
            <span>{text}</span>
          )}
        </li>
      ))}
      {changes.length > MAX_LISTED && <li class="muted">and {changes.length - MAX_LISTED} more</li>}
    </ul>
  );
}

export function Changes({ changes, onShow }: ChangesProps) {
  const ofKind = (kind: DiffKind) => changes.filter((change) => change.kind === kind);
  const moves = ofKind('moved');
  return (
    <section class="history-report column" aria-label="Changes">
      {changes.length === moves.length && (
        <Empty>{moves.length > 0 ? 'Both run alike. Only the layout differs.' : 'These two are the same.'}</Empty>
      )}
      {groups.map(
        ({ kind, title, icon }) =>
          ofKind(kind).length > 0 && (
            <Section key={kind} title={title}>
              <ChangeList changes={ofKind(kind)} onShow={onShow} icon={icon} />
            </Section>
          ),
      )}
      {moves.length > 0 && (
        <details>
          <summary class="muted">
            {counted(moves.length, 'move that changes nothing', 'moves that change nothing')}
          </summary>
          <ChangeList changes={moves} onShow={onShow} icon={Move} />
        </details>
      )}
    </section>
  );
}
