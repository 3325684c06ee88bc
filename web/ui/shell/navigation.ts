import { batch, computed, signal } from '@preact/signals';
import { isGraph } from '../graph';
import { project, refKey, sameRef } from '../project';
import type { Ref } from '../wire';

/** The asset that the workbench shows; undefined on a page such as the library. */
export const current = signal<Ref | undefined>(undefined);

/** The ids of the selected parts of the current asset; in other assets than graphs, the names of keys or types. */
export const selection = signal<readonly string[]>([]);

/** While no asset is open, the steps of the page's path: `['history', 'tree', 'guard']`, or none for the library. */
export const page = signal<readonly string[]>([]);

export const currentAsset = computed(() => current.value && project.asset(current.value).value);
export const currentGraph = computed(() => (isGraph(currentAsset.value) ? currentAsset.value : undefined));

/** Set while the open asset's editor has a version to show that is not the project's, which may have none. */
export const showsOtherVersion = signal(false);

const selections = new Map<string, readonly string[]>();

function leave() {
  const left = current.peek();
  if (left) selections.set(refKey(left), selection.peek());
}

/** Shows an asset, and selects one of its parts or else what was selected there before. */
export function openAsset(ref: Ref, partId?: string) {
  batch(() => {
    if (!sameRef(ref, current.peek())) {
      leave();
      current.value = { kind: ref.kind, name: ref.name };
      selection.value = selections.get(refKey(ref)) ?? [];
      page.value = [];
    }
    if (partId) selection.value = [partId];
  });
}

/** Shows a page that `registerPage` added; with no steps, the library. */
export function openPage(...steps: string[]) {
  batch(() => {
    leave();
    current.value = undefined;
    selection.value = [];
    page.value = steps.filter(Boolean);
  });
}
