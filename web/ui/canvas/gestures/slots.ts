// Where in a node's stack or a state's lists the pointer would put something.
import { actionLists, contains, grown, isGroup, isRoot, listed, type Point, type Rect, type Slot } from '../../graph';
import { bandRect, type Card, listTitles } from '../cards';
import type { Guide } from '../paint/picture';
import { plateAt } from '../plates';
import type { Scene } from '../scene';
import { viewport } from '../state';

export interface ListSlot {
  list: readonly string[];
  index: number;
  hint: string;
  target: Rect | Point[];
  guides?: Guide[];
}

const ZONE_HEIGHT = 26;

/** Below a state, one zone for each of its lists, since an empty list has no band to aim at. */
function zonesOf(card: Card): Rect[] {
  const width = 76;
  const left = card.x + card.width / 2 - 1.5 * width;
  return actionLists.map((_, i) => ({ x: left + i * width, y: card.y + card.height + 4, width, height: ZONE_HEIGHT }));
}

export function holderAt(scene: Scene, at: Point): Card | undefined {
  const reaches = (card: Card) =>
    contains(grown(card, 10), at) ||
    (scene.graph.kind === 'machine' && zonesOf(card).some((zone) => contains(zone, at)));
  return plateAt(scene, at, viewport.zoom)?.card ?? [...scene.cards.values()].findLast(reaches);
}

/** The gap in a list that is nearest to `y`. In an empty list it is at `emptyAt`. */
function gapIn(scene: Scene, card: Card, list: readonly string[], y: number, emptyAt: number) {
  const ids = listed(scene.graph, list).map(({ id }) => id);
  const bands = card.bands.filter(({ id }) => ids.includes(id)).map((band) => bandRect(card, band));
  const index = bands.filter((band) => band.y + band.height / 2 < y).length;
  const level = bands[index]?.y ?? emptyAt;
  return {
    list,
    index,
    target: [
      { x: card.x - 6, y: level },
      { x: card.x + card.width + 6, y: level },
    ],
  };
}

function actionSlot(scene: Scene, card: Card, at: Point): ListSlot {
  const zones = zonesOf(card);
  const zone = zones.findIndex((one) => contains(one, at));
  const name = actionLists[zone] ?? card.bands.findLast(({ top }) => card.y + top <= at.y)?.list ?? 'onEnter';
  const guides = zones.map(
    (rect, i): Guide => ({
      shape: 'zone',
      rect,
      text: listTitles[actionLists[i] ?? name],
      active: actionLists[i] === name,
    }),
  );
  const next = card.bands.find(({ list }) => list && actionLists.indexOf(list) > actionLists.indexOf(name));
  const gap = gapIn(scene, card, ['states', card.id, name], at.y, card.y + (next?.top ?? card.height));
  return { ...gap, hint: listTitles[name], guides };
}

/** The slot on a card for something that can stand in the given ways, or why there is none. */
export function slotOn(
  scene: Scene,
  card: Card,
  at: Point,
  ways: readonly Slot[],
  dragged?: string,
): ListSlot | string {
  const { part } = card;
  if (!('type' in part)) {
    if (part.any) return 'Any state is never entered, so it cannot hold actions.';
    if (!ways.includes('action')) return 'A state holds tasks. For anything more, let it run a tree.';
    const slot = actionSlot(scene, card, at);
    const clashes = slot.list.at(-1) === 'onUpdate' && (part.tree || part.machine);
    return clashes
      ? `This state runs ${part.tree || part.machine} on every frame, so it can only have actions on entry and on exit.`
      : slot;
  }
  if (isRoot(part)) return 'A root cannot carry decorators or services. Put it on the node below.';
  const own = card.bands.find(({ id }) => id === card.id);
  const band = card.bands.findLast(({ top }) => card.y + top <= at.y);
  const row = band && scene.parts.get(band.id);
  if (band && row && ways.includes('condition') && row.id !== dragged && !row.list.includes(dragged ?? '')) {
    const rect = bandRect(card, band);
    const isOnMiddle = Math.abs(at.y - rect.y - rect.height / 2) < rect.height / 4;
    if ('type' in row.part && row.kind !== 'node' && isGroup(row.part.type) && isOnMiddle) {
      const list = [...row.list, row.id, 'decorators'];
      return {
        list,
        index: listed(scene.graph, list).length,
        hint: `Add to ${row.part.type}`,
        target: grown(rect, -4),
      };
    }
    const groupEnd = card.bands.find(({ top, indent }) => top > band.top && indent < band.indent);
    if (row.kind === 'condition')
      return { ...gapIn(scene, card, row.list, at.y, card.y + (groupEnd?.top ?? 0)), hint: 'Add to the group' };
  }
  if (ways.includes('decorator')) {
    return {
      ...gapIn(scene, card, ['nodes', card.id, 'decorators'], at.y, card.y + (own?.top ?? 0)),
      hint: 'As a decorator',
    };
  }
  return { ...gapIn(scene, card, ['nodes', card.id, 'services'], at.y, card.y + card.height), hint: 'As a service' };
}
