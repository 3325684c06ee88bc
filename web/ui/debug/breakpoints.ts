// The project's breakpoints: changing them, describing them, and their marks on the canvas.
import { computed } from '@preact/signals';
import { type Overlay, type PartOverlay, pastVersion } from '../canvas/overlay';
import { isGraph, labelOf, newId, partsOf, type Row, typeTable } from '../graph';
import { toastError } from '../kit';
import { project } from '../project';
import { sameRef } from '../shell';
import type { DebuggerBreakpoint, DebuggerTrigger, PartRef, Ref } from '../wire';
import { samePart } from './places';
import { catalog } from './session';

export type Breakpoint = DebuggerBreakpoint;

export const breakpoints = computed(() => catalog.value.breakpoints);

/** Shows a change at once, and takes it back if the server refuses it. */
async function change(next: Breakpoint[], saving: Promise<unknown>) {
  const before = breakpoints.peek();
  catalog.value = { ...catalog.peek(), breakpoints: next };
  try {
    await saving;
  } catch (error) {
    if (breakpoints.peek() === next) catalog.value = { ...catalog.peek(), breakpoints: before };
    toastError(error);
  }
}

export function saveBreakpoints(...changed: Breakpoint[]) {
  const all = new Map([...breakpoints.peek(), ...changed].map((one) => [one.id, one]));
  return change([...all.values()], project.call('breakpoints.set', changed));
}

export function removeBreakpoints(...gone: Breakpoint[]) {
  const ids = gone.map(({ id }) => id);
  const kept = breakpoints.peek().filter(({ id }) => !ids.includes(id));
  return change(kept, project.call('breakpoints.remove', ids));
}

export const newBreakpoint = (fields: Omit<Breakpoint, 'id'>): Breakpoint => ({ id: newId(), ...fields });

export const breakpointsOn = (part: PartRef) => breakpoints.value.filter((one) => samePart(one.part, part));

export function rowOf(part: PartRef): Row | undefined {
  // A recording may have trees that the project lacks.
  const recorded = pastVersion.value?.graph;
  const graph = project.asset(part).value ?? (sameRef(recorded, part) ? recorded : undefined);
  return isGraph(graph) ? partsOf(graph).get(part.id) : undefined;
}

const triggers: Record<Row['kind'], DebuggerTrigger[]> = {
  node: ['enter', 'exit', 'abort', 'blocked'],
  decorator: ['enter', 'exit', 'abort', 'blocked'],
  service: ['service'],
  state: ['enter', 'exit', 'abort'],
  action: ['enter', 'exit'],
  transition: ['enter'],
  condition: [],
  box: [],
};

/** What a breakpoint on a part can wait for, the usual one first. */
export function triggersOf(part: PartRef): DebuggerTrigger[] {
  const row = rowOf(part);
  const neverEntered = (row?.kind === 'node' && row.part.type === 'Root') || (row?.kind === 'state' && row.part.any);
  return row && !neverEntered ? triggers[row.kind] : [];
}

export function toggleBreakpoint(part: PartRef) {
  const [present, [on]] = [breakpointsOn(part), triggersOf(part)];
  if (present.length > 0) return removeBreakpoints(...present);
  return on && saveBreakpoints(newBreakpoint({ on, part }));
}

export function triggerTitle(on: DebuggerTrigger, part?: PartRef): string {
  if (on === 'enter' && part && rowOf(part)?.kind === 'transition') return 'when it fires';
  const titles: Record<DebuggerTrigger, string> = {
    enter: 'when it is entered',
    exit: 'when it ends',
    abort: 'on an abort',
    blocked: 'when it is blocked',
    service: 'when it runs',
    change: 'when the key changes',
    true: 'when it turns true',
    error: 'when a node reports one',
    budget: 'when a tick runs out of it',
  };
  return titles[on];
}

/** What a breakpoint is on. */
export function subjectOf({ on, part, key, expr }: Breakpoint): string {
  if (!part) return { change: key, true: expr, error: 'Errors', budget: 'Budget' }[on as string] ?? on;
  const row = rowOf(part);
  return row ? labelOf(row, typeTable(project.nodeTypes.value)) : 'A deleted node';
}

/** When it hits, and what it does then. */
export function termsOf(one: Breakpoint): string {
  const terms = [
    one.on === 'exit' && one.result ? `when it ends as ${one.result}` : triggerTitle(one.on, one.part),
    one.on !== 'true' && one.expr && `if ${one.expr}`,
    (one.hitCount ?? 0) > 1 && `from hit ${one.hitCount}`,
    one.agents?.length && `for agent${one.agents.length > 1 ? 's' : ''} ${one.agents.join(', ')}`,
    one.logOnly && 'only logs',
  ];
  return terms.filter(Boolean).join(', ');
}

const marks = ['off', 'log', 'conditional', 'on'] as const;

function markOf(one: Breakpoint): (typeof marks)[number] {
  if (one.disabled) return 'off';
  if (one.logOnly) return 'log';
  return one.expr || one.result || one.agents?.length || (one.hitCount ?? 0) > 1 ? 'conditional' : 'on';
}

export function breakpointOverlay(ref: Ref): Overlay {
  const own = breakpoints.value.filter(({ part }) => sameRef(part, ref));
  own.sort((a, b) => marks.indexOf(markOf(a)) - marks.indexOf(markOf(b)));
  return { parts: new Map<string, PartOverlay>(own.map((one) => [one.part?.id ?? '', { breakpoint: markOf(one) }])) };
}
