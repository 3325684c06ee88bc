import type { Decorator, Node, State } from '../wire/asset.gen';
import { isRoot } from './document';
import type { Rect } from './geometry';
import { actionLists } from './outline';

// Sizes on the canvas. The server's tidy layout uses the same ones.
export const NODE_WIDTH = 184;
export const ROW_HEIGHT = 40;
/** The height of a condition in a group, and of an action. */
export const LINE_HEIGHT = 24;
export const HEADING_HEIGHT = 20;
export const ROOT_HEIGHT = 28;
export const SIBLING_GAP = 24;
export const LEVEL_GAP = 64;
export const STATE_GAP = 160;
export const PITCH = NODE_WIDTH + SIBLING_GAP;

function groupHeight(group: Decorator): number {
  return (group.decorators ?? []).reduce((sum, inner) => sum + LINE_HEIGHT + groupHeight(inner), 0);
}

export function nodeHeight(node: Node): number {
  let height = (isRoot(node) ? ROOT_HEIGHT : ROW_HEIGHT) + (node.services?.length ?? 0) * ROW_HEIGHT;
  for (const decorator of node.decorators ?? []) height += ROW_HEIGHT + groupHeight(decorator);
  return height;
}

function stateHeight(state: State): number {
  return actionLists.reduce((sum, list) => {
    const count = state[list]?.length ?? 0;
    return count > 0 ? sum + HEADING_HEIGHT + count * LINE_HEIGHT : sum;
  }, ROW_HEIGHT);
}

/** The room that a node or a state takes up. */
export function rectOf(part: Node | State): Rect {
  const height = 'type' in part ? nodeHeight(part) : stateHeight(part);
  return { x: part.x - NODE_WIDTH / 2, y: part.y, width: NODE_WIDTH, height };
}
