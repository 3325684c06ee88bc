// Which keys and settings a part can name, and which of them fit a type.
import type { Graph } from '../graph';
import { project } from '../project';
import type { Key, Ref, Type } from '../wire';

/** A key, with the asset and the list that declare it. */
export interface DeclaredKey extends Key {
  owner: Ref;
  list: 'keys' | 'inputs' | 'outputs' | 'settings';
}

function declared(keys: readonly Key[] | undefined, { kind, name }: Ref, list: DeclaredKey['list']): DeclaredKey[] {
  return (keys ?? []).map((key) => ({ ...key, owner: { kind, name }, list }));
}

/** A blackboard's name and those of its ancestors, nearest first. Safe on drafts whose parents form a cycle. */
export function lineage(name: string | undefined): string[] {
  const names = new Set<string>();
  for (
    let next = name;
    next && !names.has(next);
    next = project.asset({ kind: 'blackboard', name: next }).value?.parent
  ) {
    names.add(next);
  }
  return [...names];
}

/** A blackboard's keys, inherited ones first. */
export function blackboardKeys(name: string | undefined): DeclaredKey[] {
  return lineage(name)
    .reverse()
    .flatMap((name) => project.asset({ kind: 'blackboard', name }).value ?? [])
    .flatMap((board) => declared(board.keys, board, 'keys'));
}

/** Every key that the parts of a tree or a machine can name. */
export function keysInScope(graph: Graph | undefined): DeclaredKey[] {
  const own =
    graph?.kind === 'tree'
      ? [...declared(graph.inputs, graph, 'inputs'), ...declared(graph.outputs, graph, 'outputs')]
      : [];
  return [...own, ...blackboardKeys(graph?.blackboard)];
}

export function allSettings(): DeclaredKey[] {
  return project.all('settings').flatMap((asset) => declared(asset.settings, asset, 'settings'));
}

/** Whether a value of one type can stand where another is wanted. */
export function assignable(from: Type, to: Type): boolean {
  if (from === to || from === 'any' || to === 'any') return true;
  if (to === 'place') return from === 'vector' || from === 'entity';
  if (from === 'place') return to === 'vector' || to === 'entity';
  return (from === 'int' && to === 'float') || (from === 'enum' && to === 'string');
}

export const typeNames: Record<Type, string> = {
  bool: 'Yes or no',
  int: 'Whole number',
  float: 'Number',
  string: 'Text',
  enum: 'Choice',
  vector: 'Vector',
  entity: 'Entity',
  entityList: 'List of entities',
  vectorList: 'List of vectors',
  any: 'Anything',
  place: 'Place',
  tree: 'Tree',
  machine: 'State machine',
};

/** The types that a key can have. */
export const keyTypes: Type[] = [
  'bool',
  'int',
  'float',
  'string',
  'enum',
  'vector',
  'entity',
  'entityList',
  'vectorList',
];

export const typeChoices = (types: readonly Type[]) => types.map((value) => ({ value, label: typeNames[value] }));

export const itemTypes: Partial<Record<Type, Type>> = { entityList: 'entity', vectorList: 'vector' };

const reserved = new Set(['true', 'false', 'nil', 'self', 'settings', 'and', 'or', 'not', 'in', 'let', 'if', 'else']);

/** What is wrong with a new name for a key, a setting or a parameter. */
export function checkIdentifier(name: string, taken: readonly { name: string }[]): string | undefined {
  if (name === '') return 'Enter a name.';
  if (!/^[\p{L}_][\p{L}\p{M}\p{Nd}_]*$/u.test(name)) return 'Use letters, digits and _ only, and begin with a letter.';
  if (reserved.has(name)) return `“${name}” means something else in expressions. Choose another name.`;
  return taken.some((other) => other.name === name) ? `The name “${name}” is taken.` : undefined;
}
