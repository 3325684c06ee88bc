// Finds the parts of a running program in the assets on screen, and the other way round.
import { effect, untracked } from '@preact/signals';
import { openNested, reveal, trail } from '../canvas';
import { project } from '../project';
import { current, openAsset, sameRef, selection } from '../shell';
import type { DebuggerPart, DebuggerPartState, DebuggerState, PartRef, Ref } from '../wire';
import { run, state, steady, view } from './session';

export const partRef = ({ kind, name }: Ref, id: string): PartRef => ({ kind, name, id });
export const samePart = (a: PartRef | undefined, b: PartRef) => a?.id === b.id && sameRef(a, b);

/** A dynamic subtree's path names its tree, which the way down to it does not. */
const plain = (path: string) => path.replace(/:[^/]*/g, '');
const prefixOf = (path: string) => path.slice(0, path.lastIndexOf('/') + 1);

/**
 * What the paths of an asset's parts begin with. Of several uses of a subtree, it is the one that the designer
 * came down through, or else the one that the agent is in, or was in last.
 */
function prefixIn(agent: DebuggerState, ref: Ref): string | undefined {
  if (sameRef(agent.asset, ref)) return '';
  const own = agent.parts.filter((part) => sameRef(part.asset, ref));
  if (sameRef(current.value, ref) && sameRef(trail.value[0]?.ref, agent.asset)) {
    const way = trail.value.map(({ via }) => `${via}/`).join('');
    const inside = own.find((part) => plain(part.path).startsWith(way));
    return inside ? `${inside.path.split('/').slice(0, trail.value.length).join('/')}/` : way;
  }
  const level = agent.stack.find(({ asset }) => sameRef(asset, ref));
  const latest = own.toSorted((a, b) => b.step - a.step)[0];
  return level?.prefix ?? (latest && prefixOf(latest.path));
}

/** What the agent's parts of an asset are doing, by id; undefined if it has had nothing to do with the asset. */
export function partStates(ref: Ref): Map<string, DebuggerPartState> | undefined {
  const agent = state.value;
  const prefix = agent && prefixIn(agent, ref);
  if (!agent || prefix === undefined) return undefined;
  const own = agent.parts.filter((part) => sameRef(part.asset, ref) && part.path.startsWith(prefix));
  // A transition from any state stands under each state, and its latest use wins.
  return new Map(own.sort((a, b) => a.step - b.step).map((part) => [part.id, part]));
}

/** The path in the agent's program of a part that is on screen. */
export function pathIn(ref: Ref, id: string): string | undefined {
  const prefix = state.value && prefixIn(state.value, ref);
  return partStates(ref)?.get(id)?.path ?? (prefix === undefined ? undefined : prefix + id);
}

/** Opens the asset that a part is in, through the subtrees and states that lead to it. */
export function showPart(part: DebuggerPart, select = true) {
  const callers = (state.peek()?.parts ?? [])
    .filter(({ path, asset }) => !sameRef(asset, part.asset) && plain(part.path).startsWith(`${plain(path)}/`))
    .sort((a, b) => a.path.length - b.path.length);
  const way = [...new Map(callers.map(({ path, asset, id }) => [plain(path), { ref: asset, via: id }])).values()];
  openNested(way, part.asset, select ? part.id : undefined);
  reveal(part.id);
}

export const showPartRef = ({ kind, name, id }: PartRef) => openAsset({ kind, name }, id);

/** The one selected part, if there is just one. */
export function selectedPart(): PartRef | undefined {
  const [id, other] = selection.value;
  const ref = current.value;
  return ref && (ref.kind === 'tree' || ref.kind === 'machine') && id && !other ? partRef(ref, id) : undefined;
}

/** Keeps what the cursor is about on screen: the node that it lands on, and the tree of a newly chosen agent. */
export function followCursor() {
  const landing = steady(() => view.value?.landings && [run.value?.id, view.value.landings]);
  effect(() => {
    if (!landing.value) return;
    untracked(() => {
      const { stop, entry } = view.value ?? {};
      const part = stop?.part ?? entry?.part;
      if (part?.id) showPart(part, stop?.reason === 'hit');
    });
  });

  const subject = steady(
    () => state.value && { run: run.value?.id, agent: state.value.agent, asset: state.value.asset },
  );
  effect(() => {
    const asset = subject.value?.asset;
    if (!asset?.name) return;
    untracked(() => {
      const shown = current.value;
      // A game that turns up by itself does not take the designer away from their work.
      const uninvited = run.value?.kind === 'game' && shown && subject.value?.agent === 0 && !view.value?.landings;
      const recorded = run.value?.kind === 'recorded' || view.value?.past;
      if (uninvited || (shown && partStates(shown)) || !(recorded || project.asset(asset).value)) return;
      openAsset(asset);
    });
  });
}
