import { AlignCenterVertical, AlignHorizontalSpaceAround, AlignStartHorizontal, WandSparkles } from 'lucide-preact';
import {
  alignCentres,
  alignTops,
  distribute,
  type Graph,
  listed,
  moveBy,
  moveToList,
  NODE_WIDTH,
  ROW_HEIGHT,
  type Row,
  refOf,
  swapWithSibling,
} from '../../graph';
import { project } from '../../project';
import type { Command } from '../../shell';
import { frameAll, reveal } from '../camera';
import { change } from '../state';
import { accept } from './building';
import { cards, graph, on, only } from './subject';

async function tidy(open: Graph, ids?: string[]) {
  accept('Tidy', await project.call('refactor.tidy', { asset: refOf(open), ids }), ids);
  if (!ids) frameAll();
}

/** Moves a node among its siblings, or anything else in its list. A state, which has neither, steps aside. */
function shift(row: Row, side: -1 | 1) {
  change('Reorder', (open) => {
    if (row.kind === 'node' && open.kind === 'tree') return swapWithSibling(open, row.part, side);
    if (row.kind === 'state') return moveBy(open, [row.id], { x: (side * NODE_WIDTH) / 2, y: 0 });
    const items = listed(open, row.list);
    const at = items.findIndex(({ id }) => id === row.id);
    return items[at + side] && moveToList(open, row, row.list, side < 0 ? at - 1 : at + 2);
  });
  reveal(row.id);
}

const ordered = () => only('node', 'decorator', 'condition', 'service', 'state', 'action');

function lift(row: Row, side: -1 | 1) {
  if (row.kind === 'node' || row.kind === 'state')
    change('Move', (open) => moveBy(open, [row.id], { x: 0, y: side * ROW_HEIGHT }));
  else shift(row, side);
}

export const arrangingCommands: Command[] = [
  { id: 'graph.tidy', title: 'Tidy the layout', icon: WandSparkles, keys: 'l', ...on(graph, (open) => tidy(open)) },
  {
    id: 'graph.tidyBranch',
    title: 'Tidy the selected branches',
    icon: WandSparkles,
    keys: 'Shift+l',
    ...on(
      () => graph()?.kind === 'tree' && cards(1),
      (ids) => tidy(graph() as Graph, ids),
    ),
  },
  {
    id: 'graph.alignTops',
    title: 'Align tops',
    icon: AlignStartHorizontal,
    keys: 'q',
    ...on(
      () => cards(2),
      (ids) => change('Align', (open) => alignTops(open, ids)),
    ),
  },
  {
    id: 'graph.alignCentres',
    title: 'Align centres',
    icon: AlignCenterVertical,
    keys: 'Shift+q',
    ...on(
      () => cards(2),
      (ids) => change('Align', (open) => alignCentres(open, ids)),
    ),
  },
  {
    id: 'graph.distribute',
    title: 'Distribute evenly',
    icon: AlignHorizontalSpaceAround,
    ...on(
      () => cards(3),
      (ids) => change('Distribute', (open) => distribute(open, ids)),
    ),
  },
  { id: 'graph.earlier', title: 'Move earlier', keys: 'Alt+ArrowLeft', ...on(ordered, (row) => shift(row, -1)) },
  { id: 'graph.later', title: 'Move later', keys: 'Alt+ArrowRight', ...on(ordered, (row) => shift(row, 1)) },
  { id: 'graph.up', title: 'Move up', keys: 'Alt+ArrowUp', ...on(ordered, (row) => lift(row, -1)) },
  { id: 'graph.down', title: 'Move down', keys: 'Alt+ArrowDown', ...on(ordered, (row) => lift(row, 1)) },
];
