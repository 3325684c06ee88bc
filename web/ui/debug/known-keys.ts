import { computed } from '@preact/signals';
import { project } from '../project';
import type { Key } from '../wire';
import { keys, steady } from './session';

/** The keys of every blackboard, once for each name. */
export const projectKeys = computed(() => {
  const all = project.all('blackboard').flatMap((blackboard) => blackboard.keys);
  return [...new Map(all.map((key) => [key.name, key])).values()];
});

/** The chosen agent's keys, with what the project knows of them, such as an enum's values. */
export const agentKeys = steady(() =>
  keys.value.map(({ key: name, type, value }): Key => {
    const declared = project.all('blackboard').flatMap((blackboard) => blackboard.keys);
    const fits = (key: Key) =>
      key.name === name && key.type === type && (type !== 'enum' || key.values?.includes(`${value}`));
    return declared.find(fits) ?? { name, type };
  }),
);
