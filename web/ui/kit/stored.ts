import { type Signal, signal } from '@preact/signals';

/** A signal that this browser remembers. Where storage is refused or damaged, it lasts only as long as the page. */
export function storedSignal<T>(name: string, initial: T): Signal<T> {
  const key = `espalier:${name}`;
  const value = signal(initial);
  try {
    const saved = JSON.parse(localStorage.getItem(key) ?? 'null');
    if (saved !== null && typeof saved === typeof initial && Array.isArray(saved) === Array.isArray(initial)) {
      value.value = saved;
    }
  } catch {
    // The initial value stands.
  }
  value.subscribe((next) => {
    try {
      if (next !== initial || localStorage.getItem(key) !== null) localStorage.setItem(key, JSON.stringify(next));
    } catch {
      // The value still holds for this page.
    }
  });
  return value;
}
