// Ties a form's controls to fields of an asset.
import { typeTitle } from '../graph';
import { type EditOp, type EditOptions, equal, project, sameRef } from '../project';
import type { Op, Problem, Ref } from '../wire';

type Path = readonly (string | number)[];

/** One field, of one thing or of several that are edited together. */
export interface Binding<V> {
  /** Undefined when the field is absent, or mixed. */
  value: V | undefined;
  /** The things differ in this field. */
  mixed: boolean;
  problems: readonly Problem[];
  /** Sets the field, or with undefined removes it. Any further ops join the same undo step. */
  set(value: V | undefined, also?: EditOp[], options?: EditOptions): void;
  ops(value: V | undefined): EditOp[];
  /** The problems that the field would have with this value. */
  preview(value: V | undefined): Promise<Problem[]>;
}

export interface Item<T> {
  path: Path;
  value: T;
  /** What problems call it. */
  part?: string;
}

function read(value: unknown, path: Path): unknown {
  const step = (from: unknown, name: string | number) =>
    typeof from === 'object' && from !== null && Object.hasOwn(from, name) ? Reflect.get(from, name) : undefined;
  return path.reduce(step, value);
}

/** What a form edits: an asset, or some of its parts. */
export class Subject<T> {
  readonly ref: Ref;
  private readonly parts: ReadonlySet<string>;

  constructor(
    { kind, name }: Ref,
    readonly items: readonly Item<T>[],
  ) {
    this.ref = { kind, name };
    this.parts = new Set(items.map(({ part }) => part ?? ''));
  }

  static of<A extends Ref>(asset: A): Subject<A> {
    return new Subject(asset, [{ path: [], value: asset }]);
  }

  field<K extends keyof T & string>(name: K): Binding<NonNullable<T[K]>> {
    return this.at([name], name);
  }

  /** A field at any depth. Its problems are those that name `field`. */
  at<V>(path: Path, field = path.join('.')): Binding<V> {
    const [first, ...others] = this.items.map((item) => read(item.value, path));
    const mixed = others.some((other) => !equal(other, first));
    const ops = (value: V | undefined) =>
      this.items.map((item): EditOp => ({ op: 'set', asset: this.ref, path: [...item.path, ...path], value }));
    const here = (problem: Problem) => this.owns(problem) && problem.field === field;
    return {
      value: mixed ? undefined : (first as V),
      mixed,
      problems: project.problems.value.filter(here),
      ops,
      set: (value, also = [], options) =>
        project.edit(`Change ${typeTitle(String(path.at(-1))).toLowerCase()}`, [...also, ...ops(value)], options),
      preview: async (value) =>
        (await project.call('check.try', { asset: this.ref, ops: ops(value) as Op[] })).filter(here),
    };
  }

  /** The items of a list in the first thing, each as a subject of its own. */
  list<V>(name: keyof T & string): ListBinding<V> {
    const [item] = this.items;
    return new ListBinding(
      this.ref,
      [...(item?.path ?? []), name],
      (read(item?.value, [name]) ?? []) as V[],
      item?.part,
    );
  }

  owns(problem: Problem): boolean {
    return sameRef(problem.asset, this.ref) && this.parts.has(problem.part ?? '');
  }
}

/** A list in an asset: keys, node types, groups of agents. */
export class ListBinding<V> {
  constructor(
    readonly ref: Ref,
    readonly path: Path,
    readonly values: readonly V[],
    private readonly part?: string,
  ) {}

  /** Addresses an item by its id or name where it can, so that others' edits to the list do not misplace ours. */
  item(index: number): Subject<V> {
    const nameOf = (value: unknown) => (read(value, ['id']) ?? read(value, ['name'])) as string | undefined;
    const value = this.values[index] as V;
    const name = nameOf(value);
    const unique = name && this.values.findIndex((other) => nameOf(other) === name) === index;
    const part = this.part ?? name ?? `${this.path.join('.')}.${index}`;
    return new Subject(this.ref, [{ path: [...this.path, unique ? name : index], value, part }]);
  }

  insertOp(value: V, index?: number): EditOp {
    return { op: 'insert', asset: this.ref, path: this.path, value, index };
  }

  removeOp(index: number): EditOp {
    return { op: 'remove', asset: this.ref, path: this.item(index).items[0]?.path };
  }

  add(label: string, value: V) {
    project.edit(label, [this.insertOp(value)]);
  }

  remove(label: string, index: number) {
    project.edit(label, [this.removeOp(index)]);
  }

  move(index: number, by: number) {
    project.edit('Reorder', [this.removeOp(index), this.insertOp(this.values[index] as V, index + by)]);
  }
}
