import { Ban, FoldVertical, LayoutGrid, Plus, UnfoldVertical, Wrench } from 'lucide-preact';
import type { MenuAction, MenuItem } from '../../kit';
import { sameRef } from '../../project';
import { commandItem, current, type MenuContext } from '../../shell';
import { folded, selectedRows, shownGraph } from '../state';

/** The commands that apply. A menu is short for leaving the rest out. */
function items(...ids: string[]): MenuAction[] {
  return ids.map((id) => commandItem(`graph.${id}`)).filter(({ disabled }) => !disabled);
}

function submenu(label: string, icon: MenuAction['icon'], inner: MenuAction[]): MenuItem {
  return inner.length > 0 && { label, icon, items: inner };
}

export function partMenu({ target, ref }: MenuContext): MenuItem[] {
  if (target !== 'part' || !shownGraph.value || !sameRef(ref, current.value)) return [];
  const rows = selectedRows.value;
  const isFolded = rows.every(({ id }) => folded.value.includes(id));
  const isDisabled = rows.every(({ inert }) => inert === 'disabled');
  const canDisable = rows.some((row) => row.kind !== 'box' && !(row.kind === 'node' && row.part.type === 'Root'));
  const canAdd = rows.length === 1 && rows[0]?.kind !== 'box' && rows[0]?.kind !== 'transition';
  return [
    ...items('open'),
    ...(canAdd ? items('add') : []),
    ...items('addDecorator', 'addService', 'addCondition', 'addTransition'),
    submenu('Add an action', Plus, items('add.onEnter', 'add.onUpdate', 'add.onExit')),
    'separator',
    ...items('rename', 'changeType', 'makeInitial'),
    ...(canDisable ? items('disable') : []).map((item) => ({
      ...item,
      label: isDisabled ? 'Enable' : 'Disable',
      icon: Ban,
    })),
    ...items('fold').map((item) => ({
      ...item,
      label: isFolded ? 'Unfold' : 'Fold',
      icon: isFolded ? UnfoldVertical : FoldVertical,
    })),
    submenu('Restructure', Wrench, items('wrap', 'extract', 'inline', 'connect', 'disconnect')),
    submenu(
      'Arrange',
      LayoutGrid,
      items('tidyBranch', 'alignTops', 'alignCentres', 'distribute', 'earlier', 'later', 'comment'),
    ),
    'separator',
    ...items('cut', 'copy', 'paste', 'duplicate'),
    ...items('delete').map((item) => ({ ...item, danger: true })),
  ];
}
