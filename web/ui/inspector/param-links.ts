// How one parameter depends on another: a value on its key's type, a test on what it tests.
import { type Graph, newId } from '../graph';
import { type EditOp, equal, project } from '../project';
import type { Key, Param, ParamType, Part, Type } from '../wire';
import { type ParamShape, paramText } from './param-field';
import { itemTypes, keysInScope } from './scope';
import type { Binding, Subject } from './subject';
import { defaultOf } from './value-field';

const equality = ['==', '!='];
const order = [...equality, '<', '<=', '>', '>='];
const containment = ['contains', 'notContains'];
const operatorsFor: Partial<Record<Type, string[]>> = {
  int: order,
  float: order,
  string: [...order, ...containment],
  entityList: containment,
  vectorList: containment,
};

const operatorNames: Record<string, string> = {
  set: 'is set',
  notSet: 'is not set',
  '==': 'is',
  '!=': 'is not',
  '<': 'is less than',
  '<=': 'is at most',
  '>': 'is more than',
  '>=': 'is at least',
  contains: 'contains',
  notContains: 'does not contain',
};

const legalTests = (key: Key) => ['set', 'notSet', ...(operatorsFor[key.type] ?? equality)];

export class ParamLinks {
  private readonly type: string | undefined;

  constructor(
    private readonly graph: Graph,
    private readonly subject: Subject<Part>,
    private readonly params: readonly ParamType[],
  ) {
    this.type = subject.field('type').value;
  }

  readonly bind = (name: string) => this.subject.at<Param>(['params', name], name);

  /** The comparisons that suit the chosen key, if this parameter is one. */
  tests(param: ParamType) {
    if (param.name !== 'op' || (this.type !== 'Blackboard' && this.type !== 'CompareKeys')) return undefined;
    const key = this.keyIn('key') ?? this.keyIn('a');
    return (param.values ?? [])
      .filter((value) => !key || value === this.test() || legalTests(key).includes(value))
      .map((value) => ({ value, label: operatorNames[value] ?? value }));
  }

  /** Whether the parameter has any effect, given the others. */
  matters({ name }: ParamType): boolean {
    if (this.bind(name).problems.length > 0) return true;
    if (this.type === 'SendEvent' && name === 'agent') return this.bind('to').value === 'agent';
    return !(this.type === 'Blackboard' && name === 'value' && /^(set|notSet)$/.test(this.test() ?? 'set'));
  }

  shape(param: ParamType): ParamShape {
    if (param.key && (this.type === 'PickBest' || this.type === 'ForEach')) {
      const item = this.itemType();
      const items: Type[] = item ? [item] : ['entity', 'vector'];
      return { ...param, keyTypes: param.name === 'list' ? ['entityList', 'vectorList'] : items };
    }
    const like = param.like && this.keyIn(param.like);
    if (!like) return param;
    const item = containment.includes(this.test() ?? '') && itemTypes[like.type];
    return { ...param, type: item || like.type, values: like.values };
  }

  /** Names that only this part's expressions know. */
  locals(): Key[] {
    const type = this.type === 'PickBest' && this.itemType();
    return type ? [{ name: 'item', type, comment: 'the one being scored' }] : [];
  }

  /** Choosing a key of another type also resets what went with the old one, in the same undo step. */
  binding(param: ParamType): Binding<Param> {
    const binding = this.bind(param.name);
    const followers = this.params.filter(({ like }) => like === param.name);
    if (followers.length === 0) return binding;
    const set = (name: Param | undefined, also?: EditOp[]) => {
      const [before, merge] = [this.keyIn(param.name), newId()];
      binding.set(name, also, { merge });
      const key = keysInScope(project.asset(this.graph).peek()).find((candidate) => candidate.name === name);
      if (!key || (key.type === before?.type && equal(key.values, before.values))) return;
      const keepsTest = legalTests(key).includes(this.test() ?? 'set');
      const usual = key.type === 'bool' || (defaultOf(key) as Param);
      const compares = keepsTest && /[=<>]/.test(this.test() ?? '');
      const resets = followers.flatMap(({ name, required }) =>
        this.bind(name).ops(required || compares ? usual : undefined),
      );
      project.edit('Change key', [...resets, ...(keepsTest ? [] : this.bind('op').ops(undefined))], { merge });
    };
    return { ...binding, set };
  }

  private test() {
    return paramText(this.bind('op').value);
  }

  private itemType() {
    return itemTypes[this.keyIn('list')?.type ?? 'any'];
  }

  private keyIn(param: string) {
    const name = paramText(this.bind(param).value);
    return keysInScope(this.graph).find((key) => key.name === name);
  }
}
