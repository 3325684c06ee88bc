import { isComposing } from '../kit';

/** Lets the up and down arrows move through a search box and the rows below it. */
export function stepFocus(event: KeyboardEvent) {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by || isComposing(event)) return;
  const stops = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>('input, .list-row')];
  stops[stops.indexOf(event.target as HTMLElement) + by]?.focus();
  event.preventDefault();
}
