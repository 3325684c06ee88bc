// The keys that are not commands: Space, which is also held to pan, and the arrows, which walk the graph.
import { centreOf, childrenOf, distance, minus, nodeOf, outline, type Point, refOf } from '../graph';
import { isComposing, openMenu } from '../kit';
import { menuItemsFor, runCommand, selection } from '../shell';
import { popupAnchor } from './camera';
import { space } from './gestures/idle';
import { partRect, type Scene } from './scene';
import { scene, selectedRows } from './state';

/** Space opens the search when it is let go, or as soon as typing begins. */
export function listenToSpace(signal: AbortSignal) {
  const release = () => {
    const searches = space.value === 'held';
    space.value = undefined;
    if (searches) void runCommand('graph.add');
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const isOurs = (event.target as Element).matches('body, .editor, .graph canvas, [role=tree], [role=treeitem]');
    if (event.key === ' ' && isOurs && !isComposing(event) && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      if (!event.repeat) space.value = 'held';
    } else if (space.value === 'held' && event.key.length === 1) {
      event.stopPropagation();
      release();
    }
  };
  addEventListener('keydown', onKeyDown, { signal, capture: true });
  addEventListener('keyup', (event) => event.key === ' ' && release(), { signal, capture: true });
  const forget = () => {
    space.value = undefined;
  };
  addEventListener('blur', forget, { signal });
}

export const arrows: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The state or transition that lies nearest in a direction. */
function nearestToward(shown: Scene, id: string, way: Point): string | undefined {
  const places = [...shown.cards.keys(), ...shown.wires.map((wire) => wire.id)].map((other) => ({
    id: other,
    at: centreOf(partRect(shown, other) ?? { x: 0, y: 0, width: 0, height: 0 }),
  }));
  const from = places.find((place) => place.id === id)?.at;
  const costs = places.flatMap((place) => {
    const step = from ? minus(place.at, from) : way;
    const ahead = step.x * way.x + step.y * way.y;
    return ahead > 1 ? { id: place.id, cost: 2 * distance(step, { x: 0, y: 0 }) - ahead } : [];
  });
  return costs.sort((a, b) => a.cost - b.cost)[0]?.id;
}

function neighbour(shown: Scene, way: Point): string | undefined {
  const { graph, cards } = shown;
  const row = selectedRows.value.at(-1);
  if (!row || row.kind === 'box') return outline(graph)[0]?.id;
  const stack =
    row.kind === 'transition' ? [] : (cards.get(row.owner)?.bands.filter(({ kind }) => kind !== 'heading') ?? []);
  const within = way.y !== 0 && stack[stack.findIndex(({ id }) => id === row.id) + way.y];
  if (within) return within.id;
  if (graph.kind === 'machine') return nearestToward(shown, row.kind === 'transition' ? row.id : row.owner, way);
  const parent = nodeOf(graph, row.owner)?.parent;
  if (way.y !== 0) return way.y < 0 ? parent : childrenOf(graph, row.owner)[0]?.id;
  const siblings = childrenOf(graph, parent ?? '');
  return siblings[siblings.findIndex(({ id }) => id === row.owner) + way.x]?.id;
}

export function onCanvasKey(event: KeyboardEvent) {
  const shown = scene.value;
  const way = arrows[event.key];
  const id = selection.value.at(-1);
  if (!shown || event.altKey || event.ctrlKey || event.metaKey) return;
  if (id && event.key === 'ContextMenu') {
    event.preventDefault();
    openMenu(popupAnchor(), menuItemsFor({ target: 'part', ref: refOf(shown.graph), id }));
  }
  if (!way) return;
  event.preventDefault();
  const next = neighbour(shown, way);
  if (next) selection.value = [...(event.shiftKey ? selection.value.filter((other) => other !== next) : []), next];
}
