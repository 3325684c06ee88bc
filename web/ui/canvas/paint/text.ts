import { signal } from '@preact/signals';
import type { Span } from '../../graph';
import type { Brush, Ink } from './picture';

const family = 'Inter, system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif';

export const fonts = {
  title: `600 12.5px ${family}`,
  /** For titles and details when zoomed out. */
  large: `600 15px ${family}`,
  larger: `600 18px ${family}`,
  huge: `600 23px ${family}`,
  largeDetail: `400 13px ${family}`,
  detail: `400 11px ${family}`,
  line: `500 11.5px ${family}`,
  badge: `600 10px ${family}`,
  /** Drawn at their own size, whatever the zoom. */
  plate: `500 10.5px ${family}`,
  smallPlate: `500 9.5px ${family}`,
  plateNumber: `700 9px ${family}`,
  box: `600 14px ${family}`,
};

const MAX_REMEMBERED = 20_000;
/** No label has room for more characters than this, so no more are measured. */
const MAX_SHOWN = 200;

const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
ruler.textRendering = 'geometricPrecision';
const graphemes = new Intl.Segmenter();
const widths = new Map<string, number>();
const cuts = new Map<string, string>();

/** Changes when a font arrives, and with it every measurement. */
export const fontsLoaded = signal(0);
document.fonts.addEventListener('loadingdone', () => {
  widths.clear();
  cuts.clear();
  fontsLoaded.value++;
});

function remember<V>(known: Map<string, V>, key: string, compute: () => V): V {
  let value = known.get(key);
  if (value === undefined) {
    if (known.size > MAX_REMEMBERED) known.clear();
    value = compute();
    known.set(key, value);
  }
  return value;
}

export function widthOf(text: string, font: string): number {
  return remember(widths, `${font.slice(0, 10)}${text}`, () => {
    ruler.font = font;
    return ruler.measureText(text).width;
  });
}

/** The longest start of a text, in whole characters, that fits with `ending` after it. */
function startThatFits(text: string, font: string, room: number, ending = ''): string {
  const ends = Array.from(graphemes.segment(text.slice(0, MAX_SHOWN)), ({ index, segment }) => index + segment.length);
  let [fitting, tooMany] = [0, ends.length + 1];
  ruler.font = font;
  while (tooMany - fitting > 1) {
    const count = (fitting + tooMany) >> 1;
    if (ruler.measureText(text.slice(0, ends[count - 1]) + ending).width <= room) fitting = count;
    else tooMany = count;
  }
  return text.slice(0, ends[fitting - 1] ?? 0);
}

export function fitted(text: string, font: string, room: number): string {
  if (text.length <= MAX_SHOWN && widthOf(text, font) <= room) return text;
  const key = `${font.slice(0, 10)}${Math.round(room)} ${text.slice(0, MAX_SHOWN)}`;
  return remember(cuts, key, () => `${startThatFits(text, font, room, '…').trimEnd()}…`);
}

/** The last place up to `limit` where a line can end: a space, or else a joint in a name such as FollowPath. */
function breakAt(text: string, limit: number): number {
  const space = text.lastIndexOf(' ', limit);
  if (space > 0) return space;
  return [...text.slice(0, limit + 1).matchAll(/(?<=\p{Ll})\p{Lu}|(?<=[-_.])./gu)].at(-1)?.index ?? limit;
}

/** Breaks a text into lines, between words where it has them. */
export function wrapped(text: string, font: string, room: number, maxLines: number): string[] {
  const key = `${font.slice(0, 10)}${Math.round(room)} ${maxLines}\n${text}`;
  return remember(cuts, key, () => {
    const lines: string[] = [];
    for (let rest of text.split('\n')) {
      do {
        const fits = startThatFits(rest, font, room) || rest;
        const line = fits.length < rest.length ? rest.slice(0, breakAt(rest, fits.length)) : fits;
        lines.push(lines.length === maxLines - 1 ? fitted(rest, font, room) : line);
        rest = rest.slice(line.length).trimStart();
      } while (rest && lines.length < maxLines);
    }
    return lines.slice(0, maxLines).join('\n');
  }).split('\n');
}

/** Parts a label after so many characters, and drops the spaces there. */
export function splitSpans(spans: readonly Span[], at: number): [Span[], Span[]] {
  const [first, second]: [Span[], Span[]] = [[], []];
  let left = at;
  for (const span of spans) {
    const rest = span.text.slice(Math.max(0, left));
    const text = second.length > 0 ? rest : rest.trimStart();
    if (left > 0) first.push({ ...span, text: span.text.slice(0, left) });
    if (text) second.push({ ...span, text });
    left -= span.text.length;
  }
  return [first, second];
}

/** Writes one line, whose middle is at `y`, cut with an ellipsis where it has no more room. */
export function write(
  brush: Brush,
  spans: readonly Span[],
  x: number,
  y: number,
  room: number,
  font: string,
  base: Ink,
) {
  const { ctx, ink } = brush;
  ctx.font = font;
  let used = 0;
  // A span that more follow leaves room for their ellipsis, unless they all fit.
  const reserve =
    spans.length > 1 && spans.reduce((sum, { text }) => sum + widthOf(text.slice(0, MAX_SHOWN), font), 0) > room
      ? 8
      : 0;
  for (const [i, { text, tone }] of spans.entries()) {
    const shown = fitted(text, font, room - used - (i < spans.length - 1 ? reserve : 0));
    ctx.fillStyle = ink[tone === 'key' ? 'key' : tone === 'missing' ? 'bad' : base];
    ctx.fillText(shown, x + used, y);
    if (shown !== text) return;
    used += widthOf(text, font);
  }
}

export function writeCentred(brush: Brush, text: string, x: number, y: number, font: string, color: string) {
  brush.ctx.font = font;
  brush.ctx.fillStyle = color;
  brush.ctx.fillText(text, x - widthOf(text, font) / 2, y);
}
