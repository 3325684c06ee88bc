import { bottomOf, connect, nodeOf, type Point, topOf } from '../../graph';
import type { Node, Tree } from '../../wire';
import { searchAtWireEnd } from '../commands/search';
import { cardAt } from '../hit';
import type { Scene } from '../scene';
import { preview, viewport } from '../state';
import { carryOut, type Plan, previewOf, showWhile } from './plan';
import type { Drag } from './track';

/** Drags a wire from a node's lower port in search of a child, or from its upper port in search of a parent. */
export function wire(scene: Scene, tree: Tree, node: Node, port: 'in' | 'out'): Drag | undefined {
  const card = scene.cards.get(node.id);
  if (!card) return undefined;

  const planAt = (at: Point): Plan | undefined => {
    const target = cardAt(scene, at, viewport.zoom, 10);
    const other = nodeOf(tree, target?.id);
    if (!other) return undefined;
    if (other === node) return { label: '', build: () => ({ ops: [] }) };
    const [parent, child] = port === 'out' ? [node, other] : [other, node];
    return { label: 'Connect', target, build: () => connect(tree, scene.types, parent, child) };
  };

  const unplugs = port === 'in' && nodeOf(tree, node.parent) !== undefined;

  return {
    scrolls: true,
    move({ at, client }) {
      const plan = planAt(at);
      const shown = previewOf(plan, client);
      const target = plan?.target && 'x' in plan.target ? plan.target : undefined;
      const [from, to] =
        port === 'out' ? [bottomOf(card), target ? topOf(target) : at] : [target ? bottomOf(target) : at, topOf(card)];
      shown.guides.push({ shape: 'wire', from, to, refused: shown.hint?.refused ?? false });
      if (!plan)
        shown.hint = {
          text:
            port === 'out'
              ? 'Let go to add a child here'
              : `Let go to add a parent here${unplugs ? ', or to disconnect' : ''}`,
          at: client,
        };
      preview.value = {
        ...shown,
        scene: unplugs ? { ...scene, wires: scene.wires.filter(({ id }) => id !== node.id) } : scene,
      };
    },
    drop(pointer) {
      const plan = planAt(pointer.at);
      if (plan) carryOut(plan);
      else {
        const [from, to] = port === 'out' ? [bottomOf(card), pointer.at] : [pointer.at, topOf(card)];
        void showWhile({ shape: 'wire', from, to, refused: false }, searchAtWireEnd(node, port, pointer));
      }
    },
  };
}
