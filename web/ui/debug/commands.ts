// The debugger's keys, and its entries in Ctrl+K and in right-click menus.
import { computed } from '@preact/signals';
import { Circle, CircleHelp, Link, Save } from 'lucide-preact';
import { type MenuItem, toast } from '../kit';
import {
  type Command,
  current,
  type MenuContext,
  registerCommand,
  registerMenuItems,
  selection,
  showPanel,
} from '../shell';
import type { DebuggerStride, PartRef } from '../wire';
import { goToPresent, leaveRun, move, pause, startRun, stopRun } from './actions';
import { editBreakpoint } from './breakpoint-dialog';
import { breakpointsOn, newBreakpoint, saveBreakpoints, toggleBreakpoint, triggersOf } from './breakpoints';
import { forceItems } from './changes';
import { linkTo } from './connection';
import { showHistory } from './key-history';
import { partRef, selectedPart, showPartRef } from './places';
import { importRecording, saveRecording } from './recordings';
import { inPast, keyNames, live, moving, run, view } from './session';
import { target } from './target';
import { isOnTimeline, toggleOnTimeline } from './timeline-keys';

/** Whether there is anywhere to go from the cursor. */
export const canGoOn = computed(() => live.value || inPast.value);
const canGoBack = computed(() => view.value !== undefined && view.value.moment.step > view.value.extent.first.step);
/** What a restart would run: the run's own source, if it has one. */
const source = computed(() => (run.value?.kind === 'simulated' ? run.value.source : undefined));

const command = (id: string, title: string, rest: Omit<Command, 'id' | 'title'>) =>
  registerCommand({ id: `debug.${id}`, title, group: 'Debugging', ...rest });

function start(paused = false) {
  const asset = source.value ?? target.value;
  return asset && startRun(asset, paused);
}

function registerRunning() {
  const startable = () => (run.value ? !canGoOn.value && !!source.value : !!target.value);
  command('run', 'Run', { keys: 'F8', when: startable, run: () => start() });
  command('pause', 'Pause', { keys: 'F8', when: () => moving.value, run: pause });
  command('continue', 'Continue', { keys: 'F8', when: () => canGoOn.value, run: () => move('continue') });
  command('runPaused', 'Run, pausing at the first step', { keys: 'F11', when: startable, run: () => start(true) });
  command('restart', 'Run again from the start', {
    keys: '$mod+Shift+F8',
    when: () => !!source.value,
    run: () => start(),
  });
  command('stop', 'Stop the run', { keys: 'Shift+F8', when: () => !!source.value, run: stopRun });
  command('leave', 'Leave the run', { keys: 'Shift+F8', when: () => !!run.value, run: leaveRun });
  command('present', 'Go to the present', { keys: '$mod+End', when: () => inPast.value, run: goToPresent });
}

const strides: [DebuggerStride, string, string[], string, string[]][] = [
  ['into', 'Step', ['Period', 'F11'], 'Step back', ['Comma', '$mod+F11']],
  ['over', 'Step over', ['F10'], 'Step back over', ['$mod+F10']],
  ['out', 'Step out of the branch', ['Shift+F11'], 'Step back out of the branch', ['$mod+Shift+F11']],
  ['outOfTree', 'Step out of the subtree', ['Shift+F7'], 'Step back out of the subtree', ['$mod+Shift+F7']],
  ['frame', 'Next frame', ['Shift+Period'], 'Previous frame', ['Shift+Comma']],
];

function registerStepping() {
  const [onward, back] = [() => canGoOn.value, () => canGoBack.value];
  for (const [stride, title, keys, backTitle, backKeys] of strides) {
    command(stride, title, { keys, when: onward, run: () => move(stride) });
    command(`${stride}Back`, backTitle, { keys: backKeys, when: back, run: () => move(stride, true) });
  }
  command('continueBack', 'Back to the previous hit', {
    keys: '$mod+F8',
    when: back,
    run: () => move('continue', true),
  });
  command('part', 'Run to the selected node', {
    keys: 'F4',
    when: () => onward() && !!selectedPart(),
    run: () => move('part', false, selectedPart()),
  });
  command('partBack', 'Back to the selected node', {
    keys: 'Shift+F4',
    when: () => back() && !!selectedPart(),
    run: () => move('part', true, selectedPart()),
  });
}

function breakableSelection(): PartRef[] {
  const ref = current.value;
  return ref ? selection.value.map((id) => partRef(ref, id)).filter((part) => triggersOf(part).length > 0) : [];
}

function editOn(part: PartRef) {
  const [on = 'enter'] = triggersOf(part);
  return editBreakpoint(breakpointsOn(part)[0] ?? newBreakpoint({ on, part }));
}

async function copyLink() {
  const { cursor, moment } = view.value ?? {};
  await navigator.clipboard.writeText(linkTo(cursor && { ...cursor, step: moment?.step }));
  const kept =
    run.value?.kind === 'recorded' ? '' : ' It works while this run is kept; save the recording for one that lasts.';
  toast(`Copied a link to this agent and step.${kept}`);
}

function registerKeeping() {
  const some = () => breakableSelection().length > 0;
  const watching = () => !!run.value;
  command('breakpoint', 'Toggle a breakpoint', {
    keys: 'F9',
    icon: Circle,
    when: some,
    run: () => breakableSelection().map(toggleBreakpoint),
  });
  command('editBreakpoint', 'Edit the breakpoint…', {
    keys: 'Shift+F9',
    when: some,
    run: () => breakableSelection().slice(0, 1).map(editOn),
  });
  command('link', 'Copy a link to this step', { icon: Link, when: watching, run: copyLink });
  command('save', 'Save the recording…', {
    icon: Save,
    when: watching,
    run: () => run.value && saveRecording(run.value),
  });
  command('import', 'Import a recording…', { run: importRecording });
}

function partItems(part: PartRef): MenuItem[] {
  const [on] = triggersOf(part);
  if (!on) return [];
  const present = breakpointsOn(part).length > 0;
  const ask = () => {
    showPartRef(part);
    showPanel('why');
  };
  return [
    {
      label: present ? 'Remove breakpoint' : 'Add breakpoint',
      icon: Circle,
      keys: 'F9',
      run: () => toggleBreakpoint(part),
    },
    { label: present ? 'Edit breakpoint…' : 'Add breakpoint with options…', keys: 'Shift+F9', run: () => editOn(part) },
    present && { label: 'Add another breakpoint…', run: () => editBreakpoint(newBreakpoint({ on, part })) },
    run.value && { label: 'Why?', icon: CircleHelp, run: ask },
    canGoOn.value && { label: 'Run to here', keys: 'F4', run: () => move('part', false, part) },
    canGoBack.value && { label: 'Back to here', keys: 'Shift+F4', run: () => move('part', true, part) },
    ...forceItems(part),
  ];
}

function keyItems(key: string): MenuItem[] {
  const held = keyNames.value.includes(key);
  return [
    { label: 'Stop when it changes', icon: Circle, run: () => saveBreakpoints(newBreakpoint({ on: 'change', key })) },
    held && { label: 'Show its history', run: () => showHistory(key) },
    held && { label: 'Show on the timeline', checked: isOnTimeline(key), run: () => toggleOnTimeline(key) },
  ];
}

function menuItems({ target: what, ref, id }: MenuContext): MenuItem[] {
  if (what === 'part' && id) return partItems(partRef(ref, id));
  if (what === 'key' && id) return keyItems(id);
  const runnable = what === 'asset' && ['scenario', 'tree', 'machine'].includes(ref.kind);
  return [runnable && { label: `Run this ${ref.kind}`, run: () => startRun(ref) }];
}

export function registerCommands() {
  registerRunning();
  registerStepping();
  registerKeeping();
  registerMenuItems(menuItems, 20);
}
