// What can be typed next in an expression.
import type { Key, RuntimeFunction } from '../wire';

export interface Suggestion {
  label: string;
  /** Replaces the text from `Completion.from` to the caret. */
  insert: string;
  detail?: string;
}

export interface Completion {
  from: number;
  /** What has been typed of the word. */
  word: string;
  suggestions: Suggestion[];
}

export interface Vocabulary {
  keys: readonly Key[];
  settings: readonly Key[];
  functions: readonly RuntimeFunction[];
}

const name = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_]*`;
const comparedEnum = new RegExp(String.raw`(settings\.)?(${name})\s*[=!]=\s*(["'][^"']*)?$`, 'u');
const lastWord = new RegExp(String.raw`(?<![\p{L}\p{N}_.])(?:(${name})\.)?(${name})?$`, 'u');
const closedStrings = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;

const ofKey = (key: Key, prefix = ''): Suggestion => ({
  label: prefix + key.name,
  insert: prefix + key.name,
  detail: key.comment ? `${key.type} · ${key.comment}` : key.type,
});
const plain = (label: string, detail?: string): Suggestion => ({ label, insert: label, detail });

/** The suggestions for the text before the caret, not yet narrowed by the word being typed. */
export function complete(before: string, { keys, settings, functions }: Vocabulary): Completion {
  const at = (word: string, suggestions: Suggestion[]) => ({ from: before.length - word.length, word, suggestions });

  const [, isSetting, compared, quoted = ''] = comparedEnum.exec(before) ?? [];
  const values = (isSetting ? settings : keys).find((key) => key.name === compared)?.values;
  if (values)
    return {
      ...at(
        quoted,
        values.map((value) => plain(JSON.stringify(value))),
      ),
      word: quoted.slice(1),
    };

  const match = lastWord.exec(before);
  if (!match || /["']/.test(before.replace(closedStrings, ''))) return at('', []);
  const [, owner, word = ''] = match;
  if (owner === 'settings')
    return at(
      word,
      settings.map((setting) => ofKey(setting)),
    );
  if (owner) {
    const isVector = keys.some((key) => key.name === owner && key.type === 'vector');
    return at(word, isVector ? ['x', 'y', 'z'].map((axis) => plain(axis)) : []);
  }
  return at(word, [
    ...keys.map((key) => ofKey(key)),
    ...settings.map((setting) => ofKey(setting, 'settings.')),
    ...functions.map((f) => ({ label: `${f.name}(${f.params.join(', ')})`, insert: `${f.name}(`, detail: f.doc })),
    plain('self', 'this agent'),
    plain('true'),
    plain('false'),
    plain('nil', 'unset'),
  ]);
}
