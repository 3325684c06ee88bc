// JSON that keeps 64-bit whole numbers exact, by holding the large ones as bigints.

const mayHoldLargeInt = /(?:^|[:,[\s])-?\d{16,19}(?![\d.eE])/;
const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
// Random, so that no text of a user's can pass for a number.
const tag = `int-${Math.random().toString(36).slice(2)}:`;
const tagged = new RegExp(`"${tag}(-?\\d+)"`, 'g');

function isLargeInt(token: string): boolean {
  return /^-?\d{16,19}$/.test(token) && !Number.isSafeInteger(Number(token));
}

export function parseJson(text: string): unknown {
  if (!mayHoldLargeInt.test(text)) return JSON.parse(text);
  const marked = text.replace(stringOrNumber, (token) => (isLargeInt(token) ? `"${tag}${token}"` : token));
  return JSON.parse(marked, (_, value: unknown) =>
    typeof value === 'string' && value.startsWith(tag) ? BigInt(value.slice(tag.length)) : value,
  );
}

export function stringifyJson(value: unknown): string {
  const text = JSON.stringify(value, (_, item: unknown) => (typeof item === 'bigint' ? `${tag}${item}` : item));
  return text.replace(tagged, '$1');
}
