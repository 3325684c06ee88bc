import { signal } from '@preact/signals';
import { matchKeyBindingPress, parseKeybinding } from 'tinykeys';
import { type Icon, isComposing, type MenuAction, toastError } from '../kit';

/** Something that a key, a menu and Ctrl+K can all do. */
export interface Command {
  id: string;
  title: string;
  /** The heading that `?` lists it under. */
  group?: string;
  icon?: Icon;
  /** In tinykeys' notation: `$mod+k`, `Shift+F9`. The first is the one shown. */
  keys?: string | string[];
  /** Whether it applies now. Commands may share a key; the first that applies runs. */
  when?: () => boolean;
  /** Lets its keys work while a field has the focus, as F3 to F12 always do. */
  whileTyping?: boolean;
  /** Lists its keys without binding them, for those that the browser turns into events of its own, such as paste. */
  unbound?: boolean;
  /** Keeps it out of Ctrl+K. */
  hidden?: boolean;
  run: () => unknown;
}

export const commands = signal<readonly Command[]>([]);

export function registerCommand(command: Command) {
  commands.value = [...commands.peek().filter(({ id }) => id !== command.id), command];
}

export const keysOf = (command: Command) => [command.keys ?? []].flat();
export const applies = (command: Command) => command.when?.() ?? true;

function commandById(id: string) {
  const command = commands.value.find((c) => c.id === id);
  if (!command) throw new Error(`There is no command ${id}.`);
  return command;
}

/** Runs a command if it applies, and shows why if it fails. */
export async function runCommand(id: string) {
  const command = commandById(id);
  try {
    if (applies(command)) await command.run();
  } catch (error) {
    toastError(error);
  }
}

/** A menu's entry for a command. */
export function commandItem(id: string): MenuAction {
  const command = commandById(id);
  const { title: label, icon } = command;
  return { label, icon, keys: keysOf(command)[0], disabled: !applies(command), run: () => runCommand(id) };
}

/** Whether an event comes from a control that takes text. */
export function isTyping(event: Event) {
  const { target } = event;
  return target instanceof Element && target.matches('textarea, select, input:not([type=checkbox])');
}

function belongsToControl(event: KeyboardEvent) {
  const target = event.target as HTMLElement;
  if (/^F([3-9]|1\d)$/.test(event.key)) return false;
  if (!isTyping(event)) return /^( |Enter)$/.test(event.key) && target.matches('button, a, input, summary');
  // With nothing typed to take back, undo and redo are the project's.
  const untouched = target.dataset.clean === 'true' || target.matches('select');
  return !(untouched && (event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key));
}

/** Runs the command that a key press stands for, unless something nearer to the focus has handled it. */
export function dispatchKey(event: KeyboardEvent) {
  if (event.defaultPrevented || isComposing(event) || document.querySelector('dialog[open]')) return;
  const taken = belongsToControl(event);
  const pressed = (binding: string) => parseKeybinding(binding).some((press) => matchKeyBindingPress(event, press));
  const command = commands.value.find(
    (c) => !c.unbound && (c.whileTyping || !taken) && keysOf(c).some(pressed) && applies(c),
  );
  if (!command) return;
  event.preventDefault();
  void runCommand(command.id);
}
