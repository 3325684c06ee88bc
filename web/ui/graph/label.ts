import type { Decorator, NodeType, ParamType, Part, Service, State, Transition } from '../wire/asset.gen';
import type { TypeTable } from './document';
import type { Row } from './outline';

/** A run of a label. A `key` is a name from the blackboard; `missing` stands for a parameter yet to be filled. */
export interface Span {
  text: string;
  tone?: 'key' | 'missing';
}

/** The two lines that say what a part does. */
export interface Description {
  title: Span[];
  detail: Span[];
}

const taglines: Record<string, string> = {
  Sequence: 'all, in order',
  Selector: 'first that works',
  SimpleParallel: 'a task, with a background',
  Parallel: 'all at once',
  RandomSequence: 'all, in random order',
  RandomSelector: 'any that works',
  UtilitySelector: 'best score first',
  ReactiveSequence: 'all, rechecked each tick',
  ReactiveSelector: 'first, rechecked each tick',
  SequenceWithMemory: 'all, resuming where it failed',
  EachFrame: 'every child, every frame',
};

const operatorWords: Record<string, string> = {
  set: 'is set',
  notSet: 'is not set',
  '==': 'is',
  '!=': 'is not',
  '<=': '≤',
  '>=': '≥',
  notContains: 'lacks',
};

const abortWords: Record<string, string> = {
  self: 'aborts self',
  lowerPriority: 'aborts lower priority',
  both: 'aborts both',
};

const plain = (text: string): Span[] => (text ? [{ text }] : []);

export function textOf(spans: readonly Span[]): string {
  return spans.map((span) => span.text).join('');
}

function joined(pieces: Span[][], separator = ' · '): Span[] {
  return pieces
    .filter((piece) => piece.length > 0)
    .flatMap((piece, i) => (i ? [{ text: separator }, ...piece] : piece));
}

/** "arena.MoveTo" and "abortSeconds" as a designer would say them: "move to", "abort seconds". */
function words(name: string): string {
  return name
    .slice(name.lastIndexOf('.') + 1)
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2')
    .replace(/(\p{Lu})(\p{Lu}\p{Ll})/gu, '$1 $2')
    .replaceAll('_', ' ')
    .replace(/\p{Lu}(?=\p{Ll})/gu, (letter) => letter.toLowerCase())
    .replace(/ A(?= \p{Ll})/gu, ' a');
}

/** A type's name for menus and the palette: "Move to". */
export function typeTitle(name: string): string {
  const text = words(name);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function expressionSpans(source: string): Span[] {
  const pieces = source.split(/("(?:[^"\\]|\\.)*"|'[^']*'|(?<![.\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]*\(?)/u);
  const isName = (text: string, i: number) => i % 2 === 1 && !/^(["']|(true|false|nil|and|or|not|in)$)|\($/.test(text);
  return pieces.flatMap((text, i) => (isName(text, i) ? [{ text, tone: 'key' as const }] : plain(text)));
}

function constantText(value: unknown): string {
  if (value === null) return 'nothing';
  if (Array.isArray(value)) return `(${value.map(constantText).join(', ')})`;
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

function paramSpans(value: unknown, declared?: Partial<ParamType>): Span[] {
  if (value === undefined) return [];
  if (typeof value === 'object' && value !== null) {
    if ('key' in value) return [{ text: String(value.key), tone: 'key' }];
    if ('setting' in value) return [{ text: `settings.${value.setting}`, tone: 'key' }];
    if ('expr' in value) return expressionSpans(String(value.expr));
    if ('value' in value) return plain(constantText(value.value));
  }
  if (typeof value === 'string') {
    if (declared?.key) return value ? [{ text: value, tone: 'key' }] : [];
    if (declared?.expr) return expressionSpans(value);
    if (declared?.name === 'op') return plain(operatorWords[value] ?? value);
  }
  return plain(declared?.unit && typeof value === 'number' ? `${value} ${declared.unit}` : constantText(value));
}

/** Fills a type's label with the part's parameters, and lists those that the label does not show. */
function sentence(part: Part, type: NodeType | undefined): Description {
  const declared = (name: string) => type?.params?.find((param) => param.name === name);
  const shown = new Set<string>();
  const pieces = (type?.label || typeTitle(part.type)).split(/\{(\w+)\}/);
  const title = pieces.flatMap((piece, i): Span[] => {
    if (i % 2 === 0) return plain(piece);
    shown.add(piece);
    const param = declared(piece);
    const unitFollows =
      param?.unit !== undefined && new RegExp(`^\\s?${escaped(param.unit)}(\\s|$)`).test(pieces[i + 1] ?? '');
    const spans = paramSpans(part.params?.[piece] ?? param?.default, unitFollows ? { ...param, unit: '' } : param);
    if (spans.length > 0) return spans;
    const optional = !param?.required && i > 1 && i === pieces.length - 2;
    return optional ? [] : [{ text: `‹${words(piece)}›`, ...(param?.required && { tone: 'missing' as const }) }];
  });
  const last = title.at(-1);
  if (last) title[title.length - 1] = { ...last, text: last.text.trimEnd() };
  const rest = Object.entries(part.params ?? {})
    .filter(([name]) => !shown.has(name))
    .map(([name, value]): Span[] => {
      if (value === true && declared(name)?.type === 'bool') return plain(words(name));
      if (name === 'deviation') return [{ text: '± ' }, ...paramSpans(value, declared(name))];
      if (name === 'seconds') return paramSpans(value, { unit: 's' });
      return [{ text: `${words(name)} ` }, ...paramSpans(value, declared(name))];
    });
  return { title, detail: joined(rest) };
}

function escaped(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

/** Describes anything that has a type. A name of its own takes the title, and the sentence moves below it. */
function describePart(part: Part, types: TypeTable, before: Span[] = [], inverted = false): Description {
  const type = types.get(part.type);
  const { title, detail } = sentence(part, type);
  const said = inverted ? [{ text: 'not ' }, ...title] : title;
  const unknown = type || types.size === 0 ? [] : plain('unknown type');
  if (part.name) return { title: plain(part.name), detail: joined([unknown, before, said, detail]) };
  return { title: said, detail: joined([unknown, before, detail.length ? detail : plain(taglines[part.type] ?? '')]) };
}

function describeDecorator(part: Decorator, types: TypeTable): Description {
  return describePart(part, types, plain(abortWords[part.aborts ?? ''] ?? ''), part.invert);
}

function describeService(part: Service, types: TypeTable): Description {
  return describePart(part, types, [{ text: 'every ' }, ...paramSpans(part.interval ?? 0.5, { unit: 's' })]);
}

function describeState(state: State): Description {
  if (state.any) return { title: plain(state.name || 'Any state'), detail: plain('applies in every state') };
  const holds = state.tree ? `tree ${state.tree}` : state.machine ? `machine ${state.machine}` : '';
  const ends = state.final ? `ends: ${state.final}` : '';
  return {
    title: plain(state.name || state.tree || state.machine || 'State'),
    detail: joined([plain(ends), plain(holds)]),
  };
}

function describeTransition(transition: Transition): Description {
  const { event, result, after, expr, name } = transition;
  const triggers = joined(
    [
      plain(event ? `on ${event}` : ''),
      plain(result ? `when ${result}` : ''),
      after === undefined ? [] : [{ text: 'after ' }, ...paramSpans(after, { unit: 's' })],
      expressionSpans(expr ?? ''),
    ],
    ', ',
  );
  const said = triggers.length > 0 ? triggers : plain('at once');
  return name ? { title: plain(name), detail: said } : { title: said, detail: [] };
}

function compose(row: Row, types: TypeTable): Description {
  switch (row.kind) {
    case 'decorator':
    case 'condition':
      return describeDecorator(row.part, types);
    case 'service':
      return describeService(row.part, types);
    case 'state':
      return describeState(row.part);
    case 'transition':
      return describeTransition(row.part);
    case 'box':
      return { title: plain(row.part.text || 'Comment'), detail: [] };
    case 'action':
      return describePart(row.part, types);
    case 'node': {
      const { score, weight } = row.part;
      const [word, rank] = score === undefined ? ['weight ', weight] : ['score ', score];
      return describePart(row.part, types, rank === undefined ? [] : [{ text: word }, ...paramSpans(rank)]);
    }
  }
}

const descriptions = new WeakMap<object, { types: TypeTable; description: Description }>();

/** What a part does, as the canvas says it. The result keeps its identity while the part does. */
export function descriptionOf(row: Row, types: TypeTable): Description {
  let known = descriptions.get(row.part);
  if (known?.types !== types) {
    known = { types, description: compose(row, types) };
    descriptions.set(row.part, known);
  }
  return known.description;
}

/** A part's title as plain text. */
export function labelOf(row: Row, types: TypeTable): string {
  return textOf(descriptionOf(row, types).title);
}

/** The `game` of `game.Attack`; a built-in type has none. */
export const namespaceOf = ({ name }: NodeType) => name.slice(0, Math.max(0, name.lastIndexOf('.')));
