// Coverage as a table, and drawn on the trees.
import { signal } from '@preact/signals';
import type { Overlay, PartOverlay } from '../canvas/overlay';
import { Button } from '../kit';
import { refKey, sameRef } from '../project';
import { current, openAsset, selection } from '../shell';
import type { LabPartCoverage, LabShare, Ref } from '../wire';
import { coverage } from './session';

export const showCoverage = signal(false);

const coverageOf = (ref: Ref | undefined) =>
  showCoverage.value ? coverage.value.find(({ asset }) => sameRef(asset, ref)) : undefined;

function overlayOf({ runs, gaps }: LabPartCoverage): PartOverlay {
  if (gaps.length === 0) return { coverage: 'full' };
  if (gaps.includes('ran')) return { coverage: 'none' };
  const untried = gaps.includes('true') && gaps.includes('false');
  return {
    coverage: runs > 0 ? 'partial' : 'none',
    detail: untried ? 'never tried' : `never ${gaps.join(', never ')}`,
  };
}

export function coverageOverlay(ref: Ref): Overlay | undefined {
  const covered = coverageOf(ref);
  return covered && { parts: new Map(covered.parts.map((part) => [part.id, overlayOf(part)])) };
}

const columns = [
  ['nodes', 'Nodes that ran'],
  ['conditions', 'Conditions both ways'],
  ['observers', 'Observers that fired'],
  ['transitions', 'Transitions that fired'],
] as const;

export function CoverageBanner() {
  const covered = coverageOf(current.value);
  if (!covered) return null;
  const shares = columns.filter(([field]) => covered[field].of > 0);
  const gaps = covered.parts.filter((part) => part.gaps.length > 0).map(({ id }) => id);
  const showNextGap = () => openAsset(covered.asset, gaps[(gaps.indexOf(selection.value[0] ?? '') + 1) % gaps.length]);
  return (
    <div class="coverage-banner row" role="status" aria-label="Coverage">
      <strong>Coverage of the last test run</strong>
      <span class="muted grow ellipsis">
        {shares.map(([field, title]) => `${title}: ${covered[field].covered} of ${covered[field].of}`).join(' · ')}
      </span>
      {gaps.length > 0 && (
        <Button small onClick={showNextGap}>
          Next gap
        </Button>
      )}
      <Button small onClick={() => (showCoverage.value = false)}>
        Hide coverage
      </Button>
    </div>
  );
}

function ShareCell({ share: { covered, of }, label }: { share: LabShare; label: string }) {
  if (of === 0) return <td class="muted">–</td>;
  return (
    <td>
      <span class="row">
        <progress class="share" aria-label={label} value={covered} max={of} />
        {covered} of {of}
      </span>
    </td>
  );
}

export function CoverageTable() {
  if (coverage.value.length === 0) return null;
  const show = (asset: Ref) => {
    showCoverage.value = true;
    openAsset(asset);
  };
  return (
    <section class="test card column" aria-label="Coverage">
      <h2>Coverage of the last run</h2>
      <table class="figures">
        <thead>
          <tr>
            <th>Click to see it on the canvas</th>
            {columns.map(([field, title]) => (
              <th key={field}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {coverage.value
            .toSorted((a, b) => Math.sign(b.nodes.covered) - Math.sign(a.nodes.covered))
            .map((row) => (
              <tr key={refKey(row.asset)}>
                <th scope="row">
                  <button type="button" class="link" onClick={() => show(row.asset)}>
                    {row.asset.name}
                  </button>
                </th>
                {columns.map(([field, title]) => (
                  <ShareCell key={field} share={row[field]} label={title} />
                ))}
              </tr>
            ))}
        </tbody>
      </table>
    </section>
  );
}
