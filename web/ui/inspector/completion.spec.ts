import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { complete, type Vocabulary } from './completion';

const vocabulary: Vocabulary = {
  keys: [
    { name: 'mood', type: 'enum', values: ['calm', 'angry'] },
    { name: '位置', type: 'vector' },
  ],
  settings: [{ name: 'speed', type: 'float' }],
  functions: [{ name: 'distance', params: ['a', 'b'], doc: 'How far apart.' }],
};

const offered = (before: string) => complete(before, vocabulary).suggestions.map(({ insert }) => insert);

test('completion offers what can stand at the caret', () => {
  expect(offered('1 + ')).toEqual(expect.arrayContaining(['mood', '位置', 'settings.speed', 'distance(']));
  expect(offered('settings.')).toEqual(['speed']);
  expect(offered('位置.')).toEqual(['x', 'y', 'z']);
  expect(offered('mood != ')).toEqual(['"calm"', '"angry"']);
  expect(offered('"an unfinished mo')).toEqual([]);
  expect(offered('1.5')).toEqual([]);
});

test('a completion replaces only the word being typed', () => {
  const pieces = fc.constantFrom('mood', '位置', 'settings', '.', ' ', '==', '"', '(', '1', '+');
  const property = fc.property(fc.array(pieces), (typed) => {
    const before = typed.join('');
    const { from, word } = complete(before, vocabulary);
    expect(before.slice(from).replace(/^"/, '')).toBe(word);
  });
  fc.assert(property, { seed: 1 });
});
