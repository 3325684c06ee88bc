// Small trees to try gestures on, and a way to say what has become of them.
import type { Page } from '@playwright/test';
import { childrenOf } from '../../ui/graph';
import type { Machine, Node, Tree } from '../../ui/wire';
import { open } from '../harness';
import type { Server } from '../harness/server';
import { canvasOf, eventually, expectDrawn } from '.';

export const board = {
  kind: 'blackboard',
  name: 'sample',
  keys: [
    { name: 'alarm', type: 'bool' },
    { name: 'health', type: 'int' },
  ],
};

export const node = (
  id: string,
  type: string,
  parent: string | undefined,
  x: number,
  y: number,
  more?: Partial<Node>,
): Node => ({ id, type, parent, x, y, ...more });
export const log = (id: string, parent: string | undefined, x: number, y: number, more?: Partial<Node>) =>
  node(id, 'Log', parent, x, y, { params: { text: id }, ...more });
export const root = node('root', 'Root', undefined, 0, 0);
export const tree = (nodes: Node[], name = 'sample'): Tree => ({ kind: 'tree', name, blackboard: 'sample', nodes });

/** `Selector(Sequence(A B) C)`, with free room below and around it. */
export const nested = (more: Record<string, Partial<Node>> = {}, ...others: Node[]) =>
  tree([
    root,
    node('top', 'Selector', 'root', 0, 92, more.top),
    node('seq', 'Sequence', 'top', -160, 200, more.seq),
    log('A', 'seq', -270, 350, more.A),
    log('B', 'seq', -50, 350, more.B),
    log('C', 'top', 200, 200, more.C),
    ...others,
  ]);

/** Writes a tree in its order: a Log is its text, decorators come before in brackets, and services after in braces. */
export function shapeOf(saved: Tree | undefined): string {
  const say = (one: Node): string => {
    const children = childrenOf(saved as Tree, one.id)
      .map(say)
      .join(' ');
    const [above, below] = [one.decorators, one.services].map((list) => list?.map(({ type }) => type).join(' '));
    const name = one.type === 'Log' ? (one.params?.text ?? 'Log') : one.type;
    return `${above ? `[${above}]` : ''}${name}${below ? `{${below}}` : ''}${children && `(${children})`}`;
  };
  const parentless = saved ? childrenOf(saved, '') : [];
  const [main, loose] = [true, false].map((isMain) => parentless.filter(({ type }) => (type === 'Root') === isMain));
  return [...(main ?? []), ...(loose ?? [])]
    .map(say)
    .join(' + ')
    .replace(/^Root\((.*?)\)($| \+)/, '$1$2');
}

/** One graph, open in the editor and saved on the server. */
export class Bench<G extends Tree | Machine> {
  private constructor(
    private readonly page: Page,
    private readonly server: Server,
    readonly first: G,
  ) {}

  static async open<G extends Tree | Machine>(page: Page, server: Server, graph: G, ...others: (Tree | Machine)[]) {
    await server.put(board, ...[...others, graph].map((asset) => ({ ...asset })));
    await open(page, `/${graph.kind}s/${graph.name}`);
    await expectDrawn(page, (graph.kind === 'tree' ? graph.nodes : graph.states)[0]?.id ?? '');
    return new Bench(page, server, (await server.get<G>(graph.kind, graph.name)) as G);
  }

  readonly saved = async () => (await this.server.get<G>(this.first.kind, this.first.name)) as G;

  /** A node or state as it is saved, for `expect.poll`. */
  part(id: string) {
    return async () => {
      const graph: Tree | Machine = await this.saved();
      return (graph.kind === 'tree' ? graph.nodes : graph.states).find((part) => part.id === id);
    };
  }

  async expectShape(shape: string) {
    await eventually(async () => shapeOf((await this.saved()) as Tree)).toBe(shape);
  }

  /** Checks that a single undo gives back the graph as it was opened. */
  async undoOnce() {
    await canvasOf(this.page).focus();
    await this.page.keyboard.press('ControlOrMeta+z');
    await eventually(this.saved).toEqual(this.first);
  }

  /** Checks what a gesture made of the tree, and that it was one undo step. */
  async expectStep(shape: string) {
    await this.expectShape(shape);
    await this.undoOnce();
  }
}

/** Chooses from the open menu, through its submenus. */
export async function chooseFromMenu(page: Page, ...labels: string[]) {
  for (const name of labels) await page.getByRole('menuitem', { name, exact: true }).click();
}

export const refusal = (page: Page, text: string) => page.locator('.toast.error', { hasText: text });
