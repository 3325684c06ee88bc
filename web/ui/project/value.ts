import type { Ref, Scenario } from '../wire';

export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A field of an object's own, so that a key named "constructor" is like any other. */
export function own(fields: Fields, name: string): unknown {
  return Object.hasOwn(fields, name) ? fields[name] : undefined;
}

/** What a path calls a list item: its id, or else its name. */
export function itemKey(item: unknown): string | undefined {
  if (!isFields(item)) return undefined;
  const key = item.id ?? item.name;
  return typeof key === 'string' ? key : undefined;
}

export function refKey(ref: Ref): string {
  return `${ref.kind}/${ref.name}`;
}

export function sameRef(a: Ref | undefined | null, b: Ref | undefined | null): boolean {
  return a?.kind === b?.kind && a?.name === b?.name;
}

export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => equal(item, b[i]));
  if (!isFields(a) || !isFields(b)) return false;
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((name) => equal(a[name], own(b, name)));
}

/** Returns next, made of old's objects wherever they are equal, so that views redraw only what changed. */
export function share<T>(old: unknown, next: T): T {
  if (equal(old, next)) return old as T;
  if (Array.isArray(old) && Array.isArray(next)) {
    const byKey = new Map(old.map((item, i) => [itemKey(item) ?? i, item]));
    return next.map((item, i) => share(byKey.get(itemKey(item) ?? i), item)) as T;
  }
  if (!isFields(old) || !isFields(next)) return next;
  return Object.fromEntries(Object.entries(next).map(([name, value]) => [name, share(own(old, name), value)])) as T;
}

export const agentCount = ({ agents }: Scenario) => agents.reduce((sum, group) => sum + (group.count ?? 1), 0);
