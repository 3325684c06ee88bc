// The past is drawn on the tree as it was then.
import { computed, effect, untracked } from '@preact/signals';
import { pastVersion } from '../canvas/overlay';
import { isGraph } from '../graph';
import { equal, project } from '../project';
import { current, currentAsset, sameRef, showsOtherVersion } from '../shell';
import { goToPresent, leaveRun } from './actions';
import { query } from './query';
import { inFork, inPast, live, run, state } from './session';

const recorded = query(
  'run.asset',
  () => {
    const [asset, version] = [current.value, state.value?.version];
    return asset && version !== undefined && (inPast.value || !live.value || !currentAsset.value)
      ? { asset, version }
      : undefined;
  },
  { pace: 100 },
);

/** The open tree or machine as it was at the cursor, if that is not how it is now. */
export const pastGraph = computed(() => {
  // A fork is there to be edited, and follows the tree as it is, if the project has it.
  const then = inFork.value && currentAsset.value ? undefined : (recorded.value.data ?? undefined);
  if (!isGraph(then) || !sameRef(then, current.value)) return undefined;
  return equal(then, project.asset(then).value) ? undefined : then;
});

export function showPastVersions() {
  effect(() => {
    const graph = pastGraph.value;
    if (!graph) return;
    const note = `The ${graph.kind} as it was at this step`;
    const shown = { graph, note, leave: live.value && !inFork.value ? goToPresent : leaveRun };
    pastVersion.value = shown;
    showsOtherVersion.value = true;
    return () => {
      showsOtherVersion.value = false;
      if (pastVersion.peek() === shown) pastVersion.value = undefined;
    };
  });

  // An edit belongs to the present. Staying in the past would hide it behind the older tree.
  const saving = computed(() => project.saveState.value.status === 'saving');
  effect(() => {
    if (!saving.value || inFork.peek()) return;
    untracked(() => {
      if (run.value && !live.value && run.value.kind === 'simulated') void leaveRun();
      else if (live.value && inPast.value) void goToPresent();
    });
  });
}
