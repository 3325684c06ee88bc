// Small pieces of wording that every area needs.

/** A number with its noun: "1 error", "1,200 errors". */
export const counted = (count: number, noun: string, plural = `${noun}s`) =>
  `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;

type Named = string | { name?: string };

/** The first of `nth(1)`, `nth(2)`… that is not taken, in any case of letters. */
export function firstFree(nth: (n: number) => string, taken: readonly Named[]): string {
  const names = new Set(taken.map((one) => (typeof one === 'string' ? one : one.name)?.toLowerCase()));
  let n = 1;
  while (names.has(nth(n).toLowerCase())) n++;
  return nth(n);
}

/** The first of `base`, `base-2`, `base-3`… that is not taken. */
export const freeName = (base: string, taken: readonly Named[]) =>
  firstFree((n) => (n === 1 ? base : `${base}-${n}`), taken);
