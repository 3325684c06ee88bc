import { House, Keyboard, Link, Monitor, Moon, PanelsTopLeft, Redo2, Sun, Undo2 } from 'lucide-preact';
import { themeChoice, toast } from '../kit';
import { project, sameRef } from '../project';
import type { Op } from '../wire';
import { assetUrl } from './address';
import { type Command, registerCommand } from './commands';
import { toggleDock } from './dock';
import { current, openAsset, openPage } from './navigation';
import { panelsHidden, registerMenuItems } from './registry';
import { search } from './search';
import { showShortcuts } from './shortcuts';
import { closeTab, moveTab, stepTab } from './tabs';

/** Says so when an undo or a redo happened out of sight. */
function announce(verb: string, step: { label: string; ops: Op[] } | undefined) {
  const touched = step?.ops.map(({ asset, to }) => (to ? { ...asset, name: to } : asset)) ?? [];
  if (!step || touched.some((ref) => sameRef(ref, current.peek()))) return;
  const ref = touched.find((candidate) => project.asset(candidate).peek());
  toast(`${verb} “${step.label}”.`, { action: ref && { label: `Open ${ref.name}`, run: () => openAsset(ref) } });
}

/** Moves the focus to the next or the previous dock, or the editor. */
function stepFocus(by: number) {
  const regions = [...document.querySelectorAll<HTMLElement>('.dock-body, .editor')];
  const at = regions.findIndex((region) => region.contains(document.activeElement));
  const next = regions.at((Math.max(at, by > 0 ? -1 : 0) + by) % regions.length);
  (next?.querySelector<HTMLElement>('[tabindex="0"], input, select, textarea, button:enabled') ?? next)?.focus();
}

const chooseTheme = (choice: typeof themeChoice.value) => () => {
  themeChoice.value = choice;
};

const hasAsset = () => current.value !== undefined;

const tabMoves = (['Left', 'Right'] as const).map(
  (side): Command => ({
    id: `tab.move${side}`,
    title: `Move the tab ${side.toLowerCase()}`,
    keys: `Alt+Shift+Bracket${side}`,
    when: hasAsset,
    run: () => current.value && moveTab(current.value, side === 'Left' ? -1 : 1),
  }),
);

const general: Command[] = [
  {
    id: 'search',
    title: 'Search nodes, keys, assets and commands',
    keys: '$mod+k',
    whileTyping: true,
    hidden: true,
    run: search,
  },
  {
    id: 'shortcuts',
    title: 'Keyboard shortcuts',
    icon: Keyboard,
    keys: ['?', 'Shift+?', 'Shift+？'],
    run: showShortcuts,
  },
  { id: 'undo', title: 'Undo', icon: Undo2, keys: '$mod+z', run: () => announce('Undid', project.undo()) },
  {
    id: 'redo',
    title: 'Redo',
    icon: Redo2,
    keys: ['$mod+Shift+z', '$mod+y'],
    run: () => announce('Redid', project.redo()),
  },
  { id: 'library', title: 'Go to the library', icon: House, when: hasAsset, run: openPage },
  { id: 'tab.next', title: 'Next tab', keys: 'Alt+BracketRight', run: () => stepTab(1) },
  { id: 'tab.previous', title: 'Previous tab', keys: 'Alt+BracketLeft', run: () => stepTab(-1) },
  ...tabMoves,
  {
    id: 'tab.close',
    title: 'Close tab',
    keys: 'Alt+KeyX',
    when: hasAsset,
    run: () => current.value && closeTab(current.value),
  },
  { id: 'focus.next', title: 'Go to the next panel', keys: 'F6', hidden: true, run: () => stepFocus(1) },
  { id: 'focus.previous', title: 'Go to the previous panel', keys: 'Shift+F6', hidden: true, run: () => stepFocus(-1) },
  {
    id: 'dock.bottom',
    title: 'Fold or unfold the bottom panels',
    keys: '$mod+j',
    whileTyping: true,
    when: hasAsset,
    run: () => toggleDock('bottom'),
  },
  {
    id: 'dock.all',
    title: 'Hide or show all panels',
    icon: PanelsTopLeft,
    keys: '$mod+Backslash',
    whileTyping: true,
    when: hasAsset,
    run: () => {
      panelsHidden.value = !panelsHidden.value;
    },
  },
  { id: 'theme.dark', title: 'Dark theme', icon: Moon, run: chooseTheme('dark') },
  { id: 'theme.light', title: 'Light theme', icon: Sun, run: chooseTheme('light') },
  { id: 'theme.system', title: 'Follow the system’s theme', icon: Monitor, run: chooseTheme('system') },
  {
    id: 'save',
    title: 'Save (edits save themselves)',
    keys: '$mod+s',
    whileTyping: true,
    hidden: true,
    run: () => toast('Every edit is saved as you make it.'),
  },
];

async function copyLink(url: URL) {
  try {
    await navigator.clipboard.writeText(url.href);
    toast('The link is copied.');
  } catch {
    toast(`The browser would not copy the link. It is ${url.href}`);
  }
}

export function registerGeneralCommands() {
  general.forEach(registerCommand);
  registerMenuItems(
    ({ target, ref, id }) => [
      target !== 'key' && { label: 'Copy link', icon: Link, run: () => copyLink(assetUrl(ref, id)) },
    ],
    80,
  );
}
