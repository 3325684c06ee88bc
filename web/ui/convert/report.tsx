import { Button, DialogActions, openDialog } from '../kit';
import { openAsset } from '../shell';
import type { DraftNote, DraftPlace } from '../wire';

const headings: Record<string, string> = {
  refused: 'No equivalent',
  missing: 'Missing',
  approximated: 'Approximated',
  'stand-in': 'Stand-ins',
  changed: 'Changed',
};

const shownPlaces = 8;

export type Line = Omit<DraftNote, 'kind'> & { kind: string };

/** Shows a conversion's report. Each place in it leads to its node. */
export function showReport(title: string, summary: string, notes: readonly Line[]) {
  return openDialog({ title, wide: true }, (close) => (
    <>
      <p>{summary}</p>
      {Object.entries(headings).map(([kind, heading]) => {
        const lines = notes.filter((note) => note.kind === kind);
        return (
          lines.length > 0 && (
            <details key={kind} class={`convert-notes ${kind}`} open>
              <summary>
                {heading} <span class="muted">{lines.length}</span>
              </summary>
              <ul>
                {lines.map((line) => (
                  <li key={line.subject + line.message}>
                    <b>{line.subject}</b>: {line.message} <Places places={line.places ?? []} leave={close} />
                  </li>
                ))}
              </ul>
            </details>
          )
        );
      })}
      <DialogActions>
        <Button kind="primary" data-autofocus onClick={() => close()}>
          Done
        </Button>
      </DialogActions>
    </>
  ));
}

function Places({ places, leave }: { places: readonly DraftPlace[]; leave: () => void }) {
  return (
    <span class="convert-places">
      {places.slice(0, shownPlaces).map(({ file, line, tree, part }, i) => {
        const text = line ? `line ${line}` : places.length > 1 ? `show ${i + 1}` : 'show';
        if (!tree) return <span class="muted">{line ? `${file}:${line}` : file}</span>;
        const show = () => {
          leave();
          openAsset({ kind: 'tree', name: tree }, part);
        };
        return (
          <button type="button" class="link" title={file ?? tree} onClick={show}>
            {text}
          </button>
        );
      })}
      {places.length > shownPlaces && <span class="muted">and {places.length - shownPlaces} more</span>}
    </span>
  );
}
