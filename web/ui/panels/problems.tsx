import { computed } from '@preact/signals';
import { CircleAlert, TriangleAlert } from 'lucide-preact';
import { isGraph, partsOf } from '../graph';
import { FixButton } from '../inspector/bound';
import { labelOfId } from '../inspector/part-link';
import { Empty, VirtualList } from '../kit';
import { project, sameRef } from '../project';
import { current, openAsset, showPanel } from '../shell';
import type { Problem } from '../wire';
import { counted } from '../words';

/** The open asset's first, and errors before warnings. */
const sorted = computed(() => {
  const rank = ({ asset, severity }: Problem) =>
    (sameRef(asset, current.value) ? 0 : 2) + (severity === 'error' ? 0 : 1);
  return project.problems.value.toSorted((a, b) => rank(a) - rank(b));
});

/** The part, with its priority to tell it from its like, after the asset unless that is the open one. */
function placeOf({ asset: ref, part, file }: Problem) {
  const asset = ref.name ? project.asset(ref).value : undefined;
  if (!part) return ref.name || file;
  const index = asset?.kind === 'tree' ? partsOf(asset).get(part)?.index : undefined;
  const label = `${(isGraph(asset) && labelOfId(asset, part)) || part}${index === undefined ? '' : ` (${index})`}`;
  return sameRef(ref, current.value) ? label : `${ref.name || file} › ${label}`;
}

function ProblemRow({ problem }: { problem: Problem }) {
  const { severity, message, asset, part, code } = problem;
  const Glyph = severity === 'error' ? CircleAlert : TriangleAlert;
  const open = () => {
    if (!asset.name || !project.asset(asset).peek()) return;
    openAsset(asset, part);
    showPanel('inspector');
  };
  return (
    <div role="listitem" class="problem-row" data-code={code}>
      <button type="button" class="list-row" title={message} onClick={open}>
        <Glyph class={severity} role="img" aria-label={severity} />
        <span class="problem-place ellipsis">{placeOf(problem)}</span>
        <span class="problem-message grow ellipsis">{message}</span>
      </button>
      <FixButton problem={problem} />
    </div>
  );
}

export function ProblemsPanel() {
  const problems = sorted.value;
  if (problems.length === 0) return <Empty>No problems in this project.</Empty>;
  return (
    <VirtualList
      role="list"
      aria-label="Problems"
      itemHeight={26}
      count={problems.length}
      row={(i) => <ProblemRow key={i} problem={problems[i] as Problem} />}
    />
  );
}

/** Says in the status bar when the open asset cannot run. */
export function ErrorCount() {
  const count = project.problems.value.filter((p) => p.severity === 'error' && sameRef(p.asset, current.value)).length;
  if (count === 0) return null;
  return (
    <button type="button" class="link error-count" onClick={() => showPanel('problems')}>
      {counted(count, 'error')} in {current.value?.name}
    </button>
  );
}
