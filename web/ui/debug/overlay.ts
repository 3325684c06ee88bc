// What the step under the cursor shows on the canvas and in the outline.
import { computed } from '@preact/signals';
import type { Overlay, PartOverlay, PartState } from '../canvas/overlay';
import { type Graph, isGraph, isRoot, outline, type Row } from '../graph';
import { equal, project } from '../project';
import type { DebuggerKeyValue, DebuggerPartState, Ref } from '../wire';
import { formatNumber, formatSeconds, formatValue } from './format';
import { pastGraph } from './past';
import { partStates } from './places';
import { keys, playing, view } from './session';

/** The step that a still cursor is on. */
const here = computed(() => (playing.value ? undefined : view.value?.entry));

function reading({ key, value }: DebuggerKeyValue): string {
  const present = keys.value.find((one) => one.key === key);
  return `${key} ${equal(present?.value, value) ? 'is' : 'was'} ${formatValue(value)}`;
}

const saw = (part: DebuggerPartState) => part.saw?.map(reading).join(', ');

function captionOf(part: DebuggerPartState, parts: ReadonlyMap<string, DebuggerPartState>): string | undefined {
  switch (part.status) {
    case 'running':
      return formatSeconds(part.elapsed);
    case 'aborting':
      return `aborting for ${formatSeconds(part.elapsed)}`;
    case 'aborted':
      return part.by ? `aborted by ${part.by.label}` : 'aborted';
    case 'blocked': {
      const condition = (part.by && parts.get(part.by.id)) ?? part;
      if (condition.remaining) return `ready in ${formatSeconds(condition.remaining)}`;
      return saw(part) || saw(condition) || (part.by ? `blocked by ${part.by.label}` : 'blocked');
    }
    default:
      return part.status;
  }
}

function detailOf(row: Row, part: DebuggerPartState): string | undefined {
  const notes: string[] = [];
  if (part.forced) notes.push(`forced: ${part.forced}`);
  if (part.score !== undefined) notes.push(`score ${formatNumber(part.score)}`);
  if (part.remaining) {
    const left = formatSeconds(part.remaining);
    notes.push(row.kind === 'service' ? (part.remaining < 0.005 ? 'due now' : `next in ${left}`) : `${left} left`);
  }
  return notes.join(' · ') || undefined;
}

const pausedCaptions: Record<string, string> = {
  enter: 'paused before start',
  service: 'paused before it runs',
  abort: 'paused as it aborts',
  transition: 'paused as it fires',
};

function drawPart(row: Row, part: DebuggerPartState, parts: ReadonlyMap<string, DebuggerPartState>): PartOverlay {
  const drawn: PartOverlay = {
    state: (part.status || undefined) as PartState | undefined,
    detail: detailOf(row, part),
    armed: part.armed,
    forced: part.forced !== undefined,
  };
  if (row.kind === 'node' || row.kind === 'state') drawn.caption = captionOf(part, parts);
  // Its node's caption has said so.
  else if (part.status === 'blocked') drawn.caption = '';
  // Only a final state has a result of its own.
  if (row.kind === 'state' && !row.part.final && part.status === 'succeeded') {
    drawn.caption = `left ${formatSeconds(part.elapsed)} ago`;
  }
  if (part.remaining && part.total && row.kind !== 'service') drawn.progress = 1 - part.remaining / part.total;
  const step = here.value;
  if (step?.part?.path !== part.path) return drawn;
  const caption =
    pausedCaptions[step.kind] ?? (step.kind === 'exit' || step.kind === 'blocked' ? drawn.caption : step.text);
  return { ...drawn, state: 'paused', caption: caption ?? step.text };
}

function drawGraph(graph: Graph, parts: ReadonlyMap<string, DebuggerPartState>): Map<string, PartOverlay> {
  const drawn = new Map<string, PartOverlay>();
  const active = new Set<string | undefined>();
  const firings = outline(graph).map(({ kind, id }) => (kind === 'transition' && parts.get(id)?.step) || -1);
  const lastFiring = firings.reduce((a, b) => Math.max(a, b), -1);
  for (const row of outline(graph)) {
    const known = parts.get(row.id);
    // Only the transition that led to the present state stays lit.
    const part = known && row.kind === 'transition' && known.step < lastFiring ? { ...known, status: '' } : known;
    if (part) drawn.set(row.id, drawPart(row, part, parts));
    if (row.kind === 'node' && (part?.status === 'running' || part?.status === 'aborting')) active.add(row.part.parent);
    if ((row.kind === 'node' || row.kind === 'state') && !part?.status) {
      drawn.set(row.id, { ...drawn.get(row.id), state: drawn.get(row.id)?.state ?? 'unreached' });
    }
  }
  // No event enters a root, or the stand-in for any state.
  for (const row of outline(graph)) {
    if (drawn.get(row.id)?.state !== 'unreached') continue;
    if (row.kind === 'node' && isRoot(row.part)) drawn.set(row.id, active.has(row.id) ? { state: 'running' } : {});
    if (row.kind === 'state' && row.part.any) drawn.delete(row.id);
  }
  return drawn;
}

export function stepOverlay(ref: Ref): Overlay | undefined {
  const parts = partStates(ref);
  const graph = pastGraph.value ?? project.asset(ref).value;
  return parts && isGraph(graph) ? { parts: drawGraph(graph, parts) } : undefined;
}
