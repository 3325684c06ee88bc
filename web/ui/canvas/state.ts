// What the editor's canvas shows, as signals.
import { computed, signal } from '@preact/signals';
import { abortedBy, type Change, type Graph, type Point, Refusal, rowsOf, typeTable, withRoom } from '../graph';
import { storedSignal, toast } from '../kit';
import { project, refKey, sameRef } from '../project';
import { current, currentGraph, selection } from '../shell';
import type { Problem } from '../wire';
import type { Hit } from './hit';
import { overlaysOf, type PartOverlay, pastVersion } from './overlay';
import type { Guide, Picture } from './paint/picture';
import { fontsLoaded } from './paint/text';
import { buildScene, type Scene } from './scene';
import { Viewport } from './viewport';

export const viewport = new Viewport();
export const types = computed(() => typeTable(project.nodeTypes.value));

/** The earlier version that stands in for the open graph, if one does. */
export const past = computed(() =>
  current.value && sameRef(pastVersion.value?.graph, current.value) ? pastVersion.value : undefined,
);
export const shownGraph = computed(() => past.value?.graph ?? currentGraph.value);
/** The open graph, while it can be edited. */
export const editableGraph = computed(() => (past.value ? undefined : currentGraph.value));
export const selectedRows = computed(() => (shownGraph.value ? rowsOf(shownGraph.value, selection.value) : []));

/** Folding is a way of looking, so it is this browser's and not the file's. */
const foldsByAsset = storedSignal<Record<string, readonly string[]>>('folds', {});
const NONE: readonly string[] = [];
export const folded = computed(() => (current.value && foldsByAsset.value[refKey(current.value)]) ?? NONE);

export function setFolded(ids: readonly string[]) {
  if (!current.value) return;
  const { [refKey(current.value)]: _, ...others } = foldsByAsset.value;
  foldsByAsset.value = ids.length > 0 ? { ...others, [refKey(current.value)]: ids } : others;
}

export const scene = computed(() => {
  const graph = shownGraph.value;
  // Transitions' labels are as wide as their text.
  if (graph?.kind === 'machine') void fontsLoaded.value;
  return graph && buildScene(graph, types.value, folded.value);
});

/** What a gesture shows before it is made. */
export interface Preview {
  scene?: Scene;
  swapped?: ReadonlySet<string>;
  selected?: ReadonlySet<string>;
  guides?: Guide[];
  /** Says, beside the pointer, what letting go will do, or why it will do nothing. */
  hint?: { text: string; refused?: boolean; at: Point };
}

export const preview = signal<Preview | undefined>(undefined);
export const hover = signal<Hit | undefined>(undefined);
/** Where in the page the pointer is, while it is over the canvas. */
export const pointer = signal<Point | undefined>(undefined);
/** The part whose name is being typed. */
export const renaming = signal<string | undefined>(undefined);

export const overlays = computed(() => (current.value ? overlaysOf(current.value) : []));

export const marks = computed((): ReadonlyMap<string, PartOverlay> | undefined => {
  const layers = overlays.value.filter(({ parts }) => parts.size > 0);
  if (layers.length < 2) return layers[0]?.parts;
  const merged = new Map<string, PartOverlay>();
  for (const [id, mark] of layers.flatMap(({ parts }) => [...parts])) {
    const said = Object.entries(mark).filter(([, value]) => value !== undefined);
    merged.set(id, { ...merged.get(id), ...Object.fromEntries(said) });
  }
  return merged;
});

export const problems = computed(() => {
  const byPart = new Map<string, Problem[]>();
  for (const problem of past.value ? [] : project.problems.value) {
    const { part, asset } = problem;
    if (part && sameRef(asset, current.value)) byPart.set(part, [...(byPart.get(part) ?? []), problem]);
  }
  return byPart;
});

export const tints = computed(() => {
  const [graph, [row, another]] = [shownGraph.value, selectedRows.value];
  return graph?.kind === 'tree' && row?.kind === 'decorator' && !another ? abortedBy(graph, row.id) : undefined;
});

const selected = computed(() => new Set(selection.value));
const peers = computed(() =>
  project.peers.value
    .filter(({ asset }) => sameRef(asset, current.value))
    .map((peer) => ({ ...peer, ids: peer.selection })),
);

/** The picture without what the pointer adds to it. */
export const restingPicture = computed(
  (): Picture | undefined =>
    scene.value && {
      scene: scene.value,
      marks: marks.value,
      problems: problems.value,
      selected: selected.value,
      tints: tints.value,
    },
);

export const picture = computed((): Picture | undefined => {
  const resting = restingPicture.value;
  const { hint: _, ...previewed } = preview.value ?? {};
  return resting && { ...resting, peers: peers.value, hover: hover.value, editable: !past.value, ...previewed };
});

/** Makes one undo step of what `build` gives for the open graph as it now is, or says why it cannot be made. */
export function change<G extends Graph = Graph>(
  label: string,
  build: (graph: G) => Change | Change['ops'] | undefined,
) {
  const graph = editableGraph.value;
  if (!graph) return;
  try {
    const built = build(graph as G) ?? [];
    const made: Change = Array.isArray(built) ? { ops: built } : built;
    project.edit(label, withRoom(graph, made));
    if (made.select) selection.value = made.select;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message, { kind: 'error' });
  }
}
