// The pointer at rest: it hovers, and a press is handed to the gesture that it begins.
import { signal } from '@preact/signals';
import { contains, nodeOf, type Point } from '../../graph';
import { openMenu } from '../../kit';
import { menuItemsFor, runCommand, selection } from '../../shell';
import { selectInPlace } from '../camera';
import { searchAt } from '../commands/search';
import { countChip, type Hit, hitAt } from '../hit';
import { partRect, type Scene } from '../scene';
import { editableGraph, folded, hover, marks, overlays, pointer, preview, scene, setFolded, viewport } from '../state';
import { nestedIn } from '../trail';
import { marquee } from './marquee';
import { move } from './move';
import { pan } from './pan';
import { resize } from './resize';
import { restack } from './restack';
import { type Drag, type Pointer, track } from './track';
import { moveTransition, newTransition } from './transition';
import { wire } from './wire';

/** Space is down. Once it has panned, letting it go does not open the search. */
export const space = signal<'held' | 'used' | undefined>(undefined);
export const pressed = signal<'pan' | 'other' | undefined>(undefined);

const clientOf = (event: MouseEvent): Point => ({ x: event.clientX, y: event.clientY });

function hitBy(event: MouseEvent): Hit | undefined {
  return scene.value && hitAt(scene.value, viewport.fromClient(clientOf(event)), viewport.zoom);
}

export function onPointerMove(event: PointerEvent) {
  pointer.value = clientOf(event);
  const hit = pressed.value || preview.value ? undefined : hitBy(event);
  if (hit?.id !== hover.value?.id || hit?.on !== hover.value?.on) hover.value = hit;
}

export function onPointerLeave() {
  pointer.value = hover.value = undefined;
}

function beginDrag(shown: Scene, hit: Hit, start: Pointer): Drag | undefined {
  const { graph, parts } = shown;
  const row = parts.get(hit.id);
  if (!row || !editableGraph.value || hit.on === 'fold') return undefined;
  if (hit.on === 'corner') return resize(shown, hit.box, start);
  if (graph.kind === 'machine' && row.kind === 'transition') return moveTransition(shown, graph, row.part, start);
  if (graph.kind === 'machine' && row.kind === 'state' && hit.on === 'out')
    return newTransition(shown, graph, row.part);
  const node = nodeOf(graph, hit.id);
  if (graph.kind === 'tree' && node && hit.on !== 'band')
    return wire(shown, graph, node, hit.on === 'out' ? 'out' : 'in');
  const whole = selection.value.includes(row.owner);
  if (
    !whole &&
    (row.kind === 'decorator' || row.kind === 'condition' || row.kind === 'service' || row.kind === 'action')
  ) {
    return restack(shown, row);
  }
  const ids = selection.value.filter((id) => parts.get(id)?.owner === id);
  return move(shown, start, whole ? ids : [row.owner], row.owner);
}

/** The part whose count of agents is at a point. */
function countAt(shown: Scene, at: Point): string | undefined {
  for (const [id, { count }] of marks.value ?? []) {
    const rect = count ? partRect(shown, id) : undefined;
    if (rect && contains(countChip(rect), at)) return id;
  }
  return undefined;
}

function offerMenu(hit: Hit | undefined, client: Point) {
  const graph = scene.value?.graph;
  if (!graph) return;
  if (!hit) {
    selectInPlace([]);
    void searchAt(client);
    return;
  }
  if (!selection.value.includes(hit.id)) selectInPlace([hit.id]);
  openMenu(client, menuItemsFor({ target: 'part', ref: { kind: graph.kind, name: graph.name }, id: hit.id }));
}

export function onPointerDown(event: PointerEvent) {
  if (!scene.value || pressed.value) return;
  // A field that loses the focus may save an edit, which must come before the gesture looks at the graph.
  viewport.element?.focus({ preventScroll: true });
  const hit = hitBy(event);
  const client = clientOf(event);
  const end = () => {
    pressed.value = preview.value = undefined;
  };
  hover.value = undefined;
  const wantsMenu = event.button === 2 || (event.ctrlKey && /Mac/.test(navigator.platform));
  if (wantsMenu || event.button === 1 || space.value || (event.pointerType === 'touch' && !hit)) {
    event.preventDefault();
    space.value &&= 'used';
    pressed.value = 'pan';
    track(event, viewport, {
      end,
      drag: (start) => pan(viewport, start),
      click: () => wantsMenu && offerMenu(hit, client),
    });
    return;
  }
  if (event.button !== 0) return;
  pressed.value = 'other';
  const counted = countAt(scene.value, viewport.fromClient(client));
  const adds = event.shiftKey || event.ctrlKey || event.metaKey;
  const before = selection.value;
  const isHeld = hit && before.length > 1 && before.includes(scene.value.parts.get(hit.id)?.owner ?? '');
  const selectsNow = hit && !counted && !before.includes(hit.id) && (adds || !isHeld) && hit.on !== 'fold';
  if (selectsNow) selectInPlace(adds ? [...before, hit.id] : [hit.id]);
  track(event, viewport, {
    end,
    drag: (start) =>
      scene.value && (hit ? beginDrag(scene.value, hit, start) : marquee(scene.value, start, adds ? before : [])),
    click() {
      if (counted) overlays.value.findLast(({ onCountClick }) => onCountClick)?.onCountClick?.(counted);
      else if (hit?.on === 'fold') setFolded(folded.value.filter((id) => id !== hit.id));
      else if (!selectsNow && (hit || !adds))
        selectInPlace(adds ? before.filter((id) => id !== hit?.id) : hit ? [hit.id] : []);
    },
  });
}

export function onDoubleClick(event: MouseEvent) {
  const hit = hitBy(event);
  if (!hit) void searchAt(clientOf(event));
  else if (hit.on === 'band' || hit.on === 'box' || hit.on === 'wire') {
    void runCommand(nestedIn(scene.value?.parts.get(hit.id)) ? 'graph.open' : 'graph.rename');
  }
}
