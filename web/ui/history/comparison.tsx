import { type ReadonlySignal, type Signal, useComputed, useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { boundsOf, buildScene, extentOf, type PartOverlay, Viewer, Viewport } from '../canvas/viewer';
import { around, centreOf, grown, isGraph, typeTable } from '../graph';
import { project } from '../project';
import type { Asset, DiffChange } from '../wire';
import { Changes } from './changes';

export interface Compared {
  before: Asset;
  after: Asset;
  changes: DiffChange[];
}

type Side = 'before' | 'after';

/** Changes come weightiest first, and a part that has several is marked by its first. */
function marksOf(changes: DiffChange[]): Map<string, PartOverlay> {
  const marks = new Map<string, PartOverlay>();
  for (const { kind, part } of changes)
    if (part && kind !== 'moved' && !marks.has(part)) marks.set(part, { change: kind });
  return marks;
}

function usePicture(compared: ReadonlySignal<Compared>, side: Side, selected: Signal<ReadonlySet<string>>) {
  const marked = useComputed(() => {
    const { [side]: graph, changes } = compared.value;
    return isGraph(graph)
      ? { scene: buildScene(graph, typeTable(project.nodeTypes.value)), marks: marksOf(changes) }
      : undefined;
  });
  return useComputed(() => marked.value && { ...marked.value, selected: selected.value });
}

/** Two versions of an asset, one above the other and seen through one view, beside the list of what changed. */
export function Comparison({ compared, heads }: { compared: Compared; heads: Record<Side, ComponentChildren> }) {
  const latest = useSignal(compared);
  latest.value = compared;
  const selected = useSignal<ReadonlySet<string>>(new Set());
  const pictures = { before: usePicture(latest, 'before', selected), after: usePicture(latest, 'after', selected) };
  const viewports = useMemo(() => {
    const before = new Viewport();
    return { before, after: new Viewport(before.view) };
  }, []);
  const scenes = () => [pictures.after.value, pictures.before.value].flatMap((picture) => picture?.scene ?? []);

  useLayoutEffect(() => {
    selected.value = new Set();
    const changed = scenes().flatMap((scene) => extentOf(scene, [...marksOf(compared.changes).keys()]) ?? []);
    const whole = around(scenes().map(boundsOf));
    const isLegible = viewports.after.zoomToFit(whole) >= 0.4;
    viewports.after.frame(isLegible || changed.length === 0 ? whole : grown(around(changed), 40));
  }, [compared]);

  const show = (part: string) => {
    const [rect] = scenes().flatMap((scene) => extentOf(scene, [part]) ?? []);
    selected.value = new Set([part]);
    if (rect) viewports.after.centreOn(centreOf(rect), Math.max(0.75, viewports.after.zoom));
  };
  const isDrawn = isGraph(compared.after);
  return (
    <div class={isDrawn ? 'history-comparison' : 'history-comparison listed'}>
      <div class="history-panes">
        {(['before', 'after'] as const).map((side) => (
          <section key={side} class="history-pane" aria-label={side === 'before' ? 'Before' : 'After'}>
            <div class="history-head row">{heads[side]}</div>
            {isDrawn && (
              <Viewer viewport={viewports[side]} picture={pictures[side]} label={`${compared[side].name}, ${side}`} />
            )}
          </section>
        ))}
      </div>
      <Changes changes={compared.changes} onShow={isDrawn ? show : undefined} />
    </div>
  );
}
