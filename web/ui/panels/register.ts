import { shownGraph } from '../canvas';
import './panels.css';
import { Pencil, Search, Trash2 } from 'lucide-preact';
import { Inspector } from '../inspector/inspector';
import { addKey, askToRenameKey, deleteKey, keysOf, selectedKey, selectKey } from '../inspector/keys';
import { project } from '../project';
import {
  current,
  currentAsset,
  currentGraph,
  liveKeys,
  registerCommand,
  registerMenuItems,
  registerPanel,
  registerSlotItem,
  showPanel,
} from '../shell';
import { Assets } from './assets';
import { Blackboard, BlackboardActions } from './blackboard';
import { Outline } from './outline';
import { Palette } from './palette';
import { ErrorCount, ProblemsPanel } from './problems';

const showsGraph = () => currentGraph.value !== undefined;

registerPanel({
  id: 'outline',
  title: 'Outline',
  dock: 'left',
  order: 10,
  component: Outline,
  when: () => shownGraph.value !== undefined,
});
registerPanel({ id: 'palette', title: 'Nodes', dock: 'left', order: 20, component: Palette, when: showsGraph });
registerPanel({ id: 'assets', title: 'Assets', dock: 'left', order: 30, component: Assets });
registerPanel({
  id: 'blackboard',
  title: 'Blackboard',
  dock: 'leftLower',
  order: 10,
  component: Blackboard,
  actions: BlackboardActions,
  when: () => showsGraph() || liveKeys.value !== undefined,
});
registerPanel({
  id: 'inspector',
  title: 'Inspector',
  dock: 'rightLower',
  order: 10,
  component: Inspector,
  when: () => current.value?.kind !== 'types' && current.value?.kind !== 'scenario',
});
registerPanel({
  id: 'problems',
  title: 'Problems',
  dock: 'bottom',
  order: 5,
  component: ProblemsPanel,
  yields: true,
  badge: () => project.problems.value.length,
  urgent: () => project.problems.value.some(({ severity }) => severity === 'error'),
});
registerSlotItem({ id: 'errors', slot: 'statusEnd', order: 10, component: ErrorCount });

/** Focuses a panel's first control; in the inspector, that of its first parameter. */
function focusPanel(id: string) {
  const focus = () => {
    const panel = document.querySelector(`[data-panel=${id}]`);
    const within = panel?.querySelector('[aria-label=Parameters]') ?? panel;
    within?.querySelector<HTMLElement>('input, select, textarea, [role=tree]')?.focus();
    return panel;
  };
  showPanel(id);
  if (!focus()) requestAnimationFrame(focus);
}

const group = 'Panels';
const focusCommands = [
  { id: 'outline', title: 'Go to the outline', keys: 'Alt+KeyO' },
  { id: 'palette', title: 'Go to the node types', keys: 'Alt+KeyN' },
  { id: 'inspector', title: 'Go to the inspector', keys: 'Alt+KeyI' },
];
for (const { id, title, keys } of focusCommands) {
  registerCommand({
    id: `focus.${id}`,
    title,
    keys,
    group,
    whileTyping: true,
    when: showsGraph,
    run: () => focusPanel(id),
  });
}

registerCommand({
  id: 'key.add',
  title: 'Add a key',
  when: showsGraph,
  run: () => currentGraph.value && addKey(currentGraph.value, 'keys'),
});
registerCommand({
  id: 'focus.editor',
  title: 'Leave the inspector',
  keys: 'Escape',
  group,
  hidden: true,
  whileTyping: true,
  when: () => showsGraph() && !!document.activeElement?.closest('[data-panel=inspector]'),
  run: () => document.querySelector<HTMLElement>('.editor [tabindex="0"]')?.focus(),
});
const hasKey = () => selectedKey.value !== undefined;
registerCommand({
  id: 'key.rename',
  title: 'Rename the key',
  group,
  keys: 'F2',
  when: hasKey,
  run: () => selectedKey.value && askToRenameKey(selectedKey.value),
});
registerCommand({
  id: 'key.delete',
  title: 'Delete the key',
  group,
  keys: 'Delete',
  when: hasKey,
  run: () => selectedKey.value && deleteKey(selectedKey.value),
});

registerMenuItems(({ target, id }) => {
  const key = target === 'key' ? keysOf(currentAsset.peek()).find(({ name }) => name === id) : undefined;
  if (!key) return [];
  return [
    { label: 'Show who uses it', icon: Search, run: () => selectKey(key.name) },
    { label: 'Rename', icon: Pencil, run: () => askToRenameKey(key) },
    { label: 'Delete', icon: Trash2, danger: true, run: () => deleteKey(key) },
  ];
}, 60);
