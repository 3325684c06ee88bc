// Decides what the editor's canvas looks at.
import { effect, untracked } from '@preact/signals';
import {
  ancestorsOf,
  around,
  bottomOf,
  centreOf,
  contains,
  encloses,
  grown,
  overlaps,
  type Point,
  partsOf,
} from '../graph';
import { refKey } from '../project';
import { current, selection } from '../shell';
import { MINIMAP_ROOM } from './minimap';
import { boundsOf, extentOf, type Scene } from './scene';
import { folded, pointer, scene, setFolded, shownGraph, viewport } from './state';
import type { View } from './viewport';

/** A graph that would be smaller than this opens at its top instead of whole. */
const LEGIBLE_ZOOM = 0.4;
const HEADROOM = 56;
const TOOLS_ROOM = { width: 250, height: 52 };

export function frameAll() {
  if (scene.value) viewport.frame(grown(boundsOf(scene.value), 16));
}

export function frameSelection() {
  const rect = scene.value && extentOf(scene.value, selection.value);
  if (rect) viewport.frame(grown(rect, 16));
  else frameAll();
}

/** Zooms about the selection while it is in sight, so that it stays there. */
export function zoomTo(zoom: number) {
  const rect = scene.value && extentOf(scene.value, selection.value);
  viewport.zoomTo(zoom, rect && contains(viewport.visible, centreOf(rect)) ? centreOf(rect) : undefined);
}

/** Unfolds what hides a part, and pans if it is out of sight. */
export function reveal(id: string) {
  const graph = shownGraph.value;
  const owner = graph && partsOf(graph).get(id)?.owner;
  if (!graph || !owner) return;
  const above = new Set(
    graph.kind === 'tree' && folded.value.length > 0 ? ancestorsOf(graph, owner).map((node) => node.id) : [],
  );
  if (folded.value.some((node) => above.has(node))) setFolded(folded.value.filter((node) => !above.has(node)));
  const rect = scene.value && extentOf(scene.value, [id]);
  if (!rect) return;
  viewport.reveal(rect);
  // The minimap and the tools lie over the lower corners.
  const { width, height } = viewport.size.value;
  const start = viewport.toLocal(rect);
  const end = viewport.toLocal({ x: rect.x + rect.width, y: rect.y + rect.height });
  const hasMinimap = scene.value && !encloses(viewport.visible, boundsOf(scene.value));
  const covered =
    hasMinimap && end.x > width - MINIMAP_ROOM.width
      ? MINIMAP_ROOM
      : start.x < TOOLS_ROOM.width
        ? TOOLS_ROOM
        : undefined;
  const lift = covered ? Math.min(end.y - (height - covered.height), start.y) : 0;
  if (lift > 0) viewport.panBy({ x: 0, y: -lift });
}

/** Where something new goes when nothing says otherwise: at the pointer, or else in the middle. */
export function pointOfInterest(): Point {
  return pointer.value ? viewport.fromClient(pointer.value) : centreOf(viewport.visible);
}

/** Where in the page a popup about the selection opens. */
export function popupAnchor(): Point {
  const rect = scene.value && extentOf(scene.value, selection.value.slice(-1));
  return viewport.toClient(rect && overlaps(rect, viewport.visible) ? bottomOf(grown(rect, 6)) : pointOfInterest());
}

function firstLook(shown: Scene) {
  const bounds = grown(boundsOf(shown), 16);
  const fit = viewport.zoomToFit(bounds);
  if (shown.graph.kind === 'machine') {
    viewport.frame(bounds);
    return;
  }
  const root = shown.graph.nodes.find(({ type }) => type === 'Root') ?? bounds;
  const [zoom, focus] = fit >= LEGIBLE_ZOOM ? [fit, bounds] : [0.75, around([{ x: root.x, y: root.y }])];
  viewport.view.value = {
    x: viewport.size.value.width / 2 - centreOf(focus).x * zoom,
    y: HEADROOM - focus.y * zoom,
    zoom,
  };
}

const views = new Map<string, View>();
let pointedAt: readonly string[] | undefined;

/** Selects what is under the pointer, which must not slide away from it. */
export function selectInPlace(ids: readonly string[]) {
  pointedAt = ids;
  selection.value = ids;
}

/** Gives each graph a view of its own, and keeps whatever gets selected in sight. Returns a function that stops. */
export function followOpenGraph(): () => void {
  let shown: string | undefined;
  let revealed: readonly string[] | undefined;
  const remember = () => shown && views.set(shown, viewport.view.peek());
  const stop = effect(() => {
    const [ref, ids, present] = [current.value, selection.value, scene.value];
    if (!ref || !present || viewport.size.value.width === 0) return;
    untracked(() => {
      if (refKey(ref) !== shown) {
        remember();
        shown = refKey(ref);
        const known = views.get(shown);
        if (known) viewport.view.value = known;
        else firstLook(present);
      }
      const last = ids.at(-1);
      if (ids === revealed || !last || !present.parts.has(last)) return;
      revealed = ids;
      if (ids !== pointedAt) reveal(last);
    });
  });
  return () => {
    stop();
    remember();
  };
}
