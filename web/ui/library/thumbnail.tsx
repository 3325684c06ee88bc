import { around, bottomOf, centreOf, type Graph, grown, type Rect, rectOf, remembered, topOf } from '../graph';
import type { Machine, Tree } from '../wire';

/** A picture as one SVG path for each colour, which stays cheap for a tree of thousands of nodes. */
interface Sketch {
  bounds: Rect;
  paths: Record<'wire' | 'composite' | 'task' | 'decorator' | 'service', string>;
}

const smallestView = { width: 1100, height: 560 };

function box({ x, y, width, height }: Rect) {
  return `M${x} ${y}h${width}v${height}h${-width}z`;
}

function sketchTree(tree: Tree, paths: Sketch['paths']) {
  const rects = new Map(tree.nodes.map((node) => [node.id, rectOf(node)]));
  const parents = new Set(tree.nodes.map((node) => node.parent));
  for (const node of tree.nodes) {
    const rect = rectOf(node);
    const [decorators, services] = [node.decorators?.length ?? 0, node.services?.length ?? 0];
    const row = rect.height / (decorators + 1 + services);
    const rows = (from: number, count: number) =>
      count ? box({ ...rect, y: rect.y + from * row, height: count * row }) : '';
    paths.decorator += rows(0, decorators);
    paths[parents.has(node.id) || !node.parent ? 'composite' : 'task'] += rows(decorators, 1);
    paths.service += rows(decorators + 1, services);
    const parent = rects.get(node.parent ?? '');
    if (!parent) continue;
    const [from, to] = [bottomOf(parent), topOf(rect)];
    paths.wire += `M${from.x} ${from.y}V${(from.y + to.y) / 2}H${to.x}V${to.y}`;
  }
  return rects;
}

function sketchMachine(machine: Machine, paths: Sketch['paths']) {
  const rects = new Map(machine.states.map((state) => [state.id, rectOf(state)]));
  for (const state of machine.states) paths[state.tree || state.machine ? 'task' : 'composite'] += box(rectOf(state));
  for (const transition of machine.transitions ?? []) {
    const ends = [rects.get(transition.from), rects.get(transition.to)].flatMap((rect) => (rect ? centreOf(rect) : []));
    paths.wire += ends.map(({ x, y }, i) => `${i ? 'L' : 'M'}${x} ${y}`).join('');
  }
  return rects;
}

const sketchOf = remembered((graph: Graph): Sketch => {
  const paths = { wire: '', composite: '', task: '', decorator: '', service: '' };
  const rects = graph.kind === 'tree' ? sketchTree(graph, paths) : sketchMachine(graph, paths);
  return { paths, bounds: grown(around(rects.values()), 40) };
});

export function Thumbnail({ graph }: { graph: Graph }) {
  const { bounds, paths } = sketchOf(graph);
  const middle = centreOf(bounds);
  const width = Math.max(bounds.width, smallestView.width);
  const height = Math.max(bounds.height, smallestView.height);
  return (
    <svg
      class="thumbnail"
      viewBox={`${middle.x - width / 2} ${middle.y - height / 2} ${width} ${height}`}
      aria-hidden="true"
    >
      {Object.entries(paths).map(([part, d]) => d && <path key={part} class={`thumbnail-${part}`} d={d} />)}
    </svg>
  );
}
