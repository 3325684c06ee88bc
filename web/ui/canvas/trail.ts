import { batch, computed, signal } from '@preact/signals';
import type { Row } from '../graph';
import { project, sameRef } from '../project';
import { current, openAsset } from '../shell';
import type { Ref } from '../wire';

/** One step down through the nesting: an asset, and its node or state that runs the next. */
export interface Crumb {
  ref: Ref;
  via: string;
}

const way = signal<{ crumbs: readonly Crumb[]; to?: Ref }>({ crumbs: [] });

/** The callers through which the open graph was reached, the outermost first. */
export const trail = computed(() => (sameRef(way.value.to, current.value) ? way.value.crumbs : []));

export function openNested(crumbs: readonly Crumb[], ref: Ref, partId?: string) {
  batch(() => {
    way.value = { crumbs, to: ref };
    openAsset(ref, partId);
  });
}

export function climbTo(depth: number) {
  const crumb = trail.value[depth];
  if (crumb) openNested(trail.value.slice(0, depth), crumb.ref, crumb.via);
}

/** The tree or machine that a node, an action or a state runs. */
export function nestedIn(row: Row | undefined): Ref | undefined {
  if (!row || row.kind === 'box' || row.kind === 'transition') return undefined;
  const runs =
    row.kind === 'state' ? row.part : /^Run(Behavior|Machine)/.test(row.part.type) ? row.part.params : undefined;
  for (const kind of ['tree', 'machine'] as const) {
    const name = runs?.[kind];
    if (name && typeof name === 'string') return { kind, name };
  }
  return undefined;
}

export function descendInto(row: Row) {
  const [from, ref] = [current.value, nestedIn(row)];
  if (from && ref) openNested([...trail.value, { ref: from, via: row.id }], ref);
}

project.onRename((from, to) => {
  const follow = (ref: Ref) => (sameRef(ref, from) ? to : ref);
  const { crumbs, to: end } = way.peek();
  way.value = { crumbs: crumbs.map(({ ref, via }) => ({ ref: follow(ref), via })), to: end && follow(end) };
});
