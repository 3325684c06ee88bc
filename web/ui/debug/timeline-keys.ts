// Which keys have a lane on the timeline.
import { storedSignal } from '../kit';
import { keys, steady } from './session';

const shownAtFirst = 2;
const choices = storedSignal<Record<string, boolean>>('timeline-keys', {});

export const timelineKeys = steady(() => {
  // Measurements change on every frame, and make a poor lane until someone asks for one.
  const calm = keys.value.filter(({ type }) => ['bool', 'enum', 'entity', 'int', 'string'].includes(type));
  const usual = calm.slice(0, shownAtFirst);
  const chosen = (name: string) => (Object.hasOwn(choices.value, name) ? choices.value[name] : undefined);
  return keys.value.filter((one) => chosen(one.key) ?? usual.includes(one)).map(({ key }) => key);
});

export const isOnTimeline = (key: string) => timelineKeys.value.includes(key);

export function toggleOnTimeline(key: string) {
  choices.value = { ...choices.peek(), [key]: !isOnTimeline(key) };
}
