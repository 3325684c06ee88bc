import {
  type ActionList,
  actionLists,
  HEADING_HEIGHT,
  isRoot,
  LINE_HEIGHT,
  type Rect,
  ROOT_HEIGHT,
  ROW_HEIGHT,
  type Row,
  rectOf,
  remembered,
} from '../graph';
import type { Decorator, Node, State } from '../wire/asset.gen';

/** One strip of a card. A heading stands for its state. */
export interface Band {
  id: string;
  kind: Row['kind'] | 'heading';
  /** From the card's top edge. */
  top: number;
  height: number;
  indent: number;
  list?: ActionList;
}

/** A node with its decorators and services, or a state with its actions. */
export interface Card extends Rect {
  id: string;
  part: Node | State;
  bands: readonly Band[];
  /** Drawn with round ends: a root, or the stand-in for any state. */
  pill: boolean;
}

const MAIN_ROOT_WIDTH = 104;

function bandsOf(part: Node | State): Band[] {
  const bands: Band[] = [];
  let top = 0;
  const add = (id: string, kind: Band['kind'], height: number, more?: Partial<Band>) => {
    bands.push({ id, kind, top, height, indent: 0, ...more });
    top += height;
  };
  const addConditions = (group: Decorator, indent: number) => {
    for (const condition of group.decorators ?? []) {
      add(condition.id, 'condition', LINE_HEIGHT, { indent });
      addConditions(condition, indent + 1);
    }
  };
  if ('type' in part) {
    for (const decorator of part.decorators ?? []) {
      add(decorator.id, 'decorator', ROW_HEIGHT);
      addConditions(decorator, 1);
    }
    add(part.id, 'node', isRoot(part) ? ROOT_HEIGHT : ROW_HEIGHT);
    for (const service of part.services ?? []) add(service.id, 'service', ROW_HEIGHT);
    return bands;
  }
  add(part.id, 'state', ROW_HEIGHT);
  for (const list of actionLists) {
    if (part[list]?.length) add(part.id, 'heading', HEADING_HEIGHT, { list });
    for (const action of part[list] ?? []) add(action.id, 'action', LINE_HEIGHT, { list });
  }
  return bands;
}

export const cardFor = remembered((part: Node | State): Card => {
  const bands = bandsOf(part);
  const pill = bands.length === 1 && ('type' in part ? isRoot(part) : part.any === true);
  const rect = rectOf(part);
  const width = pill && 'type' in part && part.type === 'Root' && !part.name ? MAIN_ROOT_WIDTH : rect.width;
  return { id: part.id, part, bands, pill, x: part.x - width / 2, y: rect.y, width, height: rect.height };
});

export function bandRect(card: Card, band: Band): Rect {
  return { x: card.x, y: card.y + band.top, width: card.width, height: band.height };
}

export const listTitles: Record<ActionList, string> = {
  onEnter: 'On entry',
  onUpdate: 'Every frame',
  onExit: 'On exit',
};
