import { computed } from '@preact/signals';
import { GitMerge } from 'lucide-preact';
import { accept, type Overlay } from '../canvas';
import { Button, toastError } from '../kit';
import { project } from '../project';
import { current, currentAsset, openAsset } from '../shell';
import type { Conflict, MergeSide, Ref } from '../wire';
import { counted } from '../words';

const conflicts = computed(() => currentAsset.value?.conflicts);

export function conflictOverlay(ref: Ref): Overlay | undefined {
  const open = project.asset(ref).value?.conflicts;
  return (
    open && { parts: new Map(open.flatMap(({ part }) => (part ? [[part, { change: 'conflict' }] as const] : []))) }
  );
}

async function settle(asset: Ref, { id }: Conflict, side: MergeSide) {
  accept(`Keep ${side}`, await project.call('merge.settle', { asset, id, side }));
}

/** Says what choosing a side does, where its name alone would not. */
function choiceOf(conflict: Conflict, side: MergeSide): string {
  if (conflict.path.length > 1) return `Keep ${side}`;
  return conflict[side] === undefined ? `Delete it (${side})` : `Keep it (${side})`;
}

/** What a merge left undecided in the open asset, above its editor. */
export function ConflictBanner() {
  const [ref, open] = [current.value, conflicts.value];
  if (!ref || !open?.length) return null;
  return (
    <section class="conflicts column" aria-label="Merge conflicts">
      <div class="row">
        <GitMerge aria-hidden="true" />
        <strong>{counted(open.length, 'merge conflict')}</strong>
        <span>“Ours” is the branch that you were on, and “theirs” the one that was merged into it.</span>
      </div>
      <ul>
        {open.map((conflict) => (
          <li key={conflict.id} class="row">
            <span class="grow">{conflict.message}</span>
            {conflict.part && (
              <Button small kind="quiet" onClick={() => openAsset(ref, conflict.part)}>
                Show
              </Button>
            )}
            {(['ours', 'theirs'] as const).map((side) => (
              <Button key={side} small onClick={() => settle(ref, conflict, side).catch(toastError)}>
                {choiceOf(conflict, side)}
              </Button>
            ))}
          </li>
        ))}
      </ul>
    </section>
  );
}
