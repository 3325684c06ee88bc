// What the areas of the client add to the workbench, each from its own register file.
import { type Signal, signal } from '@preact/signals';
import type { ComponentType } from 'preact';
import { type MenuItem, storedSignal } from '../kit';
import type { DebuggerEntry, Kind, Ref } from '../wire';

/** `left` and `right` are the upper halves of the side columns. */
export type Dock = 'left' | 'leftLower' | 'right' | 'rightLower' | 'bottom';

export interface Panel {
  id: string;
  title: string;
  dock: Dock;
  /** It fills a flex column that scrolls, and is mounted only while its tab is chosen. */
  component: ComponentType;
  /** Small buttons at the end of the tab strip, while it is chosen. */
  actions?: ComponentType;
  /** A count shown after the title. */
  badge?: () => number | string | undefined;
  /** Whether that count calls for attention. */
  urgent?: () => boolean;
  /** Whether it gives up the front of the bottom dock when a run brings panels there. */
  yields?: boolean;
  /** Whether the panel is offered now. A dock with no panels takes no room. */
  when?: () => boolean;
  /** Lower comes first; 50 by default. */
  order?: number;
}

/** A place outside the docks where an area can add a component. */
export type Slot = 'toolbar' | 'status' | 'statusEnd' | 'banner' | 'overlay';

interface SlotItem {
  id: string;
  slot: Slot;
  component: ComponentType;
  order?: number;
}

export const panels = signal<readonly Panel[]>([]);
export const slotItems = signal<readonly SlotItem[]>([]);
export const editors = signal<Partial<Record<Kind, ComponentType>>>({});

/** Each dock's chosen panel. */
export const chosenPanels = storedSignal<Partial<Record<Dock, string>>>('panels', {});
export const foldedDocks = storedSignal<readonly Dock[]>('folded', []);
/** Gives the editor the whole window, until a panel is asked for. */
export const panelsHidden = signal(false);

function add<T extends { id: string; order?: number }>(list: Signal<readonly T[]>, item: T) {
  list.value = [...list.peek().filter(({ id }) => id !== item.id), item].sort(
    (a, b) => (a.order ?? 50) - (b.order ?? 50),
  );
}

export const registerPanel = (panel: Panel) => add(panels, panel);

/** Adds to the middle of the top bar, either end of the status bar, above the editor, or over the whole page. */
export const registerSlotItem = (item: SlotItem) => add(slotItems, item);

/** Says what fills the middle of the workbench while `current` is of this kind. */
export function registerEditor(kind: Kind, component: ComponentType) {
  editors.value = { ...editors.peek(), [kind]: component };
}

interface Page {
  /** The first step of its path; empty for the library. */
  id: string;
  title: string;
  component: ComponentType;
  order?: number;
}

export const pages = signal<readonly Page[]>([]);

/** Adds a page that takes the place of the editor and its docks. */
export const registerPage = (page: Page) => add(pages, page);

/** Brings a panel to the front of its dock. */
export function showPanel(id: string) {
  const dock = panels.peek().find((panel) => panel.id === id)?.dock;
  if (!dock) return;
  panelsHidden.value = false;
  chosenPanels.value = { ...chosenPanels.peek(), [dock]: id };
  foldedDocks.value = foldedDocks.peek().filter((folded) => folded !== dock);
}

/** What a right-click was on: a part of a tree or a machine, a blackboard key, or an asset as a whole. */
export interface MenuContext {
  target: 'part' | 'key' | 'asset' | 'step';
  ref: Ref;
  /** The part's id, or the key's name. */
  id?: string;
  /** Set for a line of the debugger's steps. */
  step?: DebuggerEntry;
}

type MenuSource = (context: MenuContext) => MenuItem[];
const menuSources: { items: MenuSource; order: number }[] = [];

/** Adds a group to right-click menus. Lower orders come first. */
export function registerMenuItems(items: MenuSource, order = 50) {
  menuSources.push({ items, order });
  menuSources.sort((a, b) => a.order - b.order);
}

/** Everything that the areas offer for a right-click, for `openMenu`. */
export function menuItemsFor(context: MenuContext): MenuItem[] {
  return menuSources.flatMap(({ items }): MenuItem[] => [...items(context), 'separator']);
}

interface AssetSection {
  id: string;
  kind: Kind;
  component: ComponentType;
  order?: number;
}

export const assetSections = signal<readonly AssetSection[]>([]);

/** Adds a section at the foot of the editor of a scenario, a blackboard, node types or settings. */
export const registerAssetSection = (section: AssetSection) => add(assetSections, section);

/** What a run shows in the Blackboard panel. */
export interface LiveKeys {
  /** Shown after the panel's title: "at this step". */
  note: string;
  /** Replaces the list of keys while the designer is looking at values. */
  component: ComponentType;
}

/** Set while a run has values to show. */
export const liveKeys = signal<LiveKeys | undefined>(undefined);
