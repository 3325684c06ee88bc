import {
  CornerLeftUp,
  Focus,
  FoldVertical,
  ImageDown,
  Maximize,
  SquareArrowOutUpRight,
  UnfoldVertical,
  ZoomIn,
  ZoomOut,
} from 'lucide-preact';
import { childrenOf } from '../../graph';
import { type Command, selection } from '../../shell';
import { frameAll, frameSelection, selectInPlace, zoomTo } from '../camera';
import { exportPng } from '../png';
import { folded, restingPicture, scene, selectedRows, setFolded, shownGraph, viewport } from '../state';
import { climbTo, descendInto, nestedIn, trail } from '../trail';
import { on } from './subject';

const ZOOM_STEP = Math.SQRT2;

const shown = () => scene.value;

function foldable() {
  const graph = shownGraph.value;
  const ids = selectedRows.value
    .map(({ id }) => id)
    .filter((id) => graph?.kind === 'tree' && childrenOf(graph, id).length > 0);
  return ids.length > 0 && ids;
}

function toggleFold(ids: string[]) {
  const others = folded.value.filter((id) => !ids.includes(id));
  setFolded(ids.every((id) => folded.value.includes(id)) ? others : [...others, ...ids]);
}

function opener() {
  const [row, another] = selectedRows.value;
  return !another && nestedIn(row) && row;
}

export const lookingCommands: Command[] = [
  { id: 'graph.frameAll', title: 'Frame everything', icon: Maximize, keys: 'Home', ...on(shown, frameAll) },
  { id: 'graph.frameSelection', title: 'Frame the selection', icon: Focus, keys: 'f', ...on(shown, frameSelection) },
  {
    id: 'graph.zoomIn',
    title: 'Zoom in',
    icon: ZoomIn,
    keys: ['Equal', 'Shift+Equal', 'NumpadAdd'],
    ...on(shown, () => zoomTo(viewport.zoom * ZOOM_STEP)),
  },
  {
    id: 'graph.zoomOut',
    title: 'Zoom out',
    icon: ZoomOut,
    keys: ['Minus', 'NumpadSubtract'],
    ...on(shown, () => zoomTo(viewport.zoom / ZOOM_STEP)),
  },
  { id: 'graph.zoomReset', title: 'Zoom to 100%', keys: 'Digit0', ...on(shown, () => zoomTo(1)) },
  {
    id: 'graph.open',
    title: 'Open what it runs',
    icon: SquareArrowOutUpRight,
    keys: 'Enter',
    ...on(opener, descendInto),
  },
  {
    id: 'graph.back',
    title: 'Go back to the caller',
    icon: CornerLeftUp,
    keys: 'Shift+Enter',
    ...on(
      () => trail.value.length,
      (depth) => climbTo(depth - 1),
    ),
  },
  { id: 'graph.fold', title: 'Fold or unfold', icon: FoldVertical, keys: 'h', ...on(foldable, toggleFold) },
  {
    id: 'graph.unfoldAll',
    title: 'Unfold everything',
    icon: UnfoldVertical,
    keys: 'Shift+h',
    ...on(
      () => scene.value?.folds.size,
      () => setFolded([]),
    ),
  },
  {
    id: 'graph.selectAll',
    title: 'Select all',
    keys: '$mod+a',
    ...on(shown, ({ cards, boxes }) => selectInPlace([...cards.keys(), ...boxes.map(({ id }) => id)])),
  },
  {
    id: 'graph.selectNone',
    title: 'Select nothing',
    keys: 'Escape',
    hidden: true,
    ...on(
      () => shown() && selection.value.length,
      () => selectInPlace([]),
    ),
  },
  { id: 'graph.exportPng', title: 'Export as PNG', icon: ImageDown, ...on(() => restingPicture.value, exportPng) },
];
