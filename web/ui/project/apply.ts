// The client's twin of internal/editor/edit. It shows an edit at once; the server has the last word.

import type { Asset, Json, Op } from '../wire';
import { equal, type Fields, isFields, itemKey, own, refKey } from './value';

export type Assets = ReadonlyMap<string, Asset>;
type Step = string | number;

export interface Applied {
  assets: Assets;
  /** Guarded ops that take the edit back. */
  inverse: Op[];
  /** The ops whose target was missing, or whose guard did not hold. */
  skipped: Op[];
}

/** Applies ops without changing any object that it was given. */
export function apply(assets: Assets, ops: readonly Op[]): Applied {
  const draft = new Draft(assets);
  const inverse: Op[] = [];
  const skipped: Op[] = [];
  for (const op of ops) {
    const back = draft.apply(op);
    if (back) inverse.push(back);
    else skipped.push(op);
  }
  return { assets: draft.finish(), inverse: inverse.reverse(), skipped };
}

function guard(value: unknown): Op['if'] {
  return value === undefined ? {} : { value: value as Json };
}

function allows(op: Op, present: unknown): boolean {
  return !op.if || equal(op.if.value, present);
}

function position(list: readonly unknown[], step: Step): number {
  if (typeof step === 'number') return step < list.length ? step : -1;
  return list.findIndex((item) => itemKey(item) === step);
}

function child(parent: unknown, step: Step): unknown {
  if (parent instanceof Map) return parent.get(step);
  if (Array.isArray(parent)) return parent[position(parent, step)];
  return isFields(parent) ? own(parent, String(step)) : undefined;
}

function read(root: unknown, path: readonly Step[]): unknown {
  return path.reduce(child, root);
}

/** Returns parent with value at path, or undefined if a list item on the way is missing. */
function write(parent: unknown, path: readonly Step[], value: unknown): unknown {
  const [step, ...rest] = path;
  if (step === undefined) return value;
  const old = child(parent, step);
  const isList = parent instanceof Map || Array.isArray(parent);
  if (isList && old === undefined) return undefined;
  const next = write(old, rest, value);
  if (next === undefined && rest.length > 0) return undefined;
  if (parent instanceof Map) {
    parent.delete(step);
    return next === undefined ? parent : parent.set(itemKey(next), next);
  }
  if (Array.isArray(parent)) {
    const list = [...parent];
    list.splice(position(parent, step), 1, ...(next === undefined ? [] : [next]));
    return list;
  }
  const fields: Fields = { ...(isFields(parent) ? parent : {}), [step]: next };
  if (next === undefined) delete fields[step];
  return fields;
}

class Draft {
  private readonly docs: Map<string, unknown>;

  constructor(assets: Assets) {
    this.docs = new Map(assets);
  }

  /** Returns the op's inverse, or undefined if it was skipped. */
  apply(op: Op): Op | undefined {
    const { asset } = op;
    const key = refKey(asset);
    if (op.op === 'create') {
      if (this.docs.has(key) || !isFields(op.value)) return undefined;
      const doc = { ...op.value, kind: asset.kind, name: asset.name };
      this.docs.set(key, doc);
      return { op: 'delete', asset, if: guard(doc) };
    }
    if (!this.docs.has(key)) return undefined;
    if (op.op === 'delete') {
      const doc = this.close(key);
      if (!allows(op, doc)) return undefined;
      this.docs.delete(key);
      return { op: 'create', asset, value: doc as Json, if: {} };
    }
    if (op.op === 'rename') {
      const to = { kind: asset.kind, name: op.to ?? '' };
      if (this.docs.has(refKey(to))) return undefined;
      this.docs.set(refKey(to), { ...this.close(key), name: to.name });
      this.docs.delete(key);
      return { op: 'rename', asset: to, to: asset.name, if: {} };
    }
    const path = op.path ?? [];
    const byId =
      path[0] === 'nodes' && (op.op === 'insert' ? typeof path[1] !== 'number' : typeof path[1] === 'string');
    const doc = byId ? this.open(key) : this.close(key);
    return op.op === 'insert' ? this.insert(op, doc, path) : this.replace(op, doc, path);
  }

  finish(): Assets {
    for (const key of this.docs.keys()) this.close(key);
    return this.docs as Assets;
  }

  private replace(op: Op, doc: Fields, path: readonly Step[]): Op | undefined {
    const { asset } = op;
    const step = path.at(-1);
    const above = path.slice(0, -1);
    const parent = read(doc, above);
    const old = read(doc, path);
    const value = op.op === 'remove' ? undefined : op.value;
    if (step === undefined || !allows(op, old) || (op.op === 'remove' && old === undefined)) return undefined;
    // Taking back a write that made objects on its way removes those objects.
    const missing = above.findIndex((_, i) => read(doc, path.slice(0, i + 1)) === undefined);
    if (!this.store(op, write(doc, path, value))) return undefined;
    if (value === undefined && (parent instanceof Map || Array.isArray(parent))) {
      const index = Array.isArray(parent) ? { index: position(parent, step) } : {};
      return { op: 'insert', asset, path: above, ...index, value: old as Json, if: {} };
    }
    const back = this.pathAfter(doc, missing >= 0 ? path.slice(0, missing + 1) : path, path, value);
    const now = read(this.docs.get(refKey(asset)), back);
    return { op: 'set', asset, path: back, ...(old === undefined ? {} : { value: old as Json }), if: guard(now) };
  }

  /** Follows a list item that the write gave another id or name. */
  private pathAfter(doc: Fields, back: readonly Step[], path: readonly Step[], value: unknown): readonly Step[] {
    const last = path.length - 1;
    const inList = (at: number) => typeof path[at] === 'string' && Array.isArray(read(doc, path.slice(0, at)));
    if (inList(last)) return [...path.slice(0, last), itemKey(value) ?? path[last] ?? ''];
    if (last < 1 || !inList(last - 1)) return back;
    const key = itemKey(write(read(doc, path.slice(0, last)), path.slice(last), value));
    return key === undefined ? back : [...path.slice(0, last - 1), key, ...path.slice(last)];
  }

  private insert(op: Op, doc: Fields, path: readonly Step[]): Op | undefined {
    const list = read(doc, path) ?? [];
    const key = itemKey(op.value);
    const isTaken = key !== undefined && child(list, key) !== undefined;
    // Two groups of agents may share a name, but two parts never share an id.
    if (isTaken && (op.if || (isFields(op.value) && 'id' in op.value))) return undefined;
    let step: Step;
    if (list instanceof Map && key !== undefined) {
      list.set(key, op.value);
      step = key;
    } else if (Array.isArray(list)) {
      const index = Math.max(0, Math.min(op.index ?? list.length, list.length));
      if (!this.store(op, write(doc, path, [...list.slice(0, index), op.value, ...list.slice(index)])))
        return undefined;
      step = key === undefined || isTaken ? index : key;
    } else {
      return undefined;
    }
    return { op: 'remove', asset: op.asset, path: [...path, step], if: guard(op.value) };
  }

  private store(op: Op, doc: unknown): boolean {
    if (doc !== undefined) this.docs.set(refKey(op.asset), doc);
    return doc !== undefined;
  }

  /** Holds a tree's nodes in a Map for the length of the edit, so that many ops on a large tree take linear time. */
  private open(key: string): Fields {
    const doc = this.docs.get(key) as Fields;
    if (!Array.isArray(doc.nodes)) return doc;
    const nodes = new Map(doc.nodes.map((node) => [itemKey(node), node]));
    if (nodes.size < doc.nodes.length) return doc;
    const opened = { ...doc, nodes };
    this.docs.set(key, opened);
    return opened;
  }

  private close(key: string): Fields {
    const doc = this.docs.get(key) as Fields;
    if (!(doc.nodes instanceof Map)) return doc;
    const nodes = [...(doc.nodes as Map<string, { id: string }>).values()].sort((a, b) => (a.id < b.id ? -1 : 1));
    const closed = { ...doc, nodes };
    this.docs.set(key, closed);
    return closed;
  }
}
