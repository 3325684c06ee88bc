import type { Rect } from '../../graph';
import type { Brush } from './picture';
import { fonts, widthOf, writeCentred } from './text';

const ring = (r: number) => `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

// Strokes around the origin, about 11 across. They are paths because fonts differ in which symbols they have.
const outlines = {
  sequence: 'M-5 0H5M1.5-3.5 5 0 1.5 3.5',
  selector: 'M-3-2.5a3 3 0 1 1 4.2 2.7C.3.7 0 1.2 0 2M0 4.8v.2',
  parallel: 'M-2.5-5V5M2.5-5V5',
  task: 'M-2.5-2.5h5v5h-5z',
  nested: 'M-5-2h7v7h-7zM-2-2v-3h7v7H2',
  condition: 'M0-5 5 0 0 5-5 0z',
  decorator: 'M-2-5h-3V5h3M2-5h3V5H2',
  service: 'M4.5 1A4.5 4.5 0 1 1 3-3.4L4.5-2M4.5-5v3h-3',
  event: 'M1-5.5-4 1h3.5L-1 5.5 4-1H.5z',
  state: ring(4.5),
  final: `${ring(5.5)}${ring(2.2)}`,
  any: 'M0-5V5M-4.3-2.5l8.6 5M-4.3 2.5l8.6-5',
  play: 'M-2.5-4 4 0-2.5 4z',
  pause: 'M-2-4V4M2-4V4',
  check: 'M-4 .5-1.5 3 4-3',
  cross: 'M-3.2-3.2l6.4 6.4M3.2-3.2l-6.4 6.4',
  stop: 'M-4.5 0H2M-.5-3 2 0-.5 3M4.5-4V4',
  barred: `${ring(4.3)}M-3 3 3-3`,
  eye: `M-5.5 0Q0-7 5.5 0 0 7-5.5 0${ring(1)}`,
  lock: 'M-3.5-.5h7v5h-7zM-2-.5v-2a2 2 0 0 1 4 0v2',
  alert: 'M0-3.5V.5M0 3.2v.2',
  swap: 'M-4.5-2H4L2-4M4.5 2H-4l2 2',
  plus: 'M-4 0H4M0-4V4',
  minus: 'M-4 0H4',
  pencil: 'M-4 4l.5-2.8 5.5-5.5 2.3 2.3-5.5 5.5z',
  turn: 'M-4-4V2H4M1.5-.5 4 2 1.5 4.5',
  comment: 'M-4.5-4h9v6H-1l-3.5 2.8z',
  half: `${ring(4.3)}M0-4.3V4.3M2-3.5v7`,
};

export type Glyph = keyof typeof outlines;

const paths = new Map(Object.entries(outlines).map(([name, outline]) => [name, new Path2D(outline)]));

export function paintGlyph({ ctx }: Brush, glyph: Glyph, x: number, y: number, color: string, weight = 1.3) {
  ctx.translate(x, y);
  ctx.strokeStyle = color;
  ctx.lineWidth = weight;
  ctx.stroke(paths.get(glyph) as Path2D);
  ctx.translate(-x, -y);
}

export function fillRound({ ctx }: Brush, rect: Rect, radius: number | number[], color: string, alpha = 1) {
  const before = ctx.globalAlpha;
  ctx.globalAlpha = before * alpha;
  ctx.fillStyle = color;
  ctx.beginPath();
  ctx.roundRect(rect.x, rect.y, rect.width, rect.height, radius);
  ctx.fill();
  ctx.globalAlpha = before;
}

/** Outlines a rectangle. The line never gets thinner than it would be at two thirds of life size. */
export function strokeRound(brush: Brush, rect: Rect, radius: number, color: string, width: number, dash?: number[]) {
  const { ctx, zoom } = brush;
  ctx.strokeStyle = color;
  ctx.lineWidth = width * Math.max(1, 0.66 / zoom);
  if (dash) ctx.setLineDash(dash);
  ctx.beginPath();
  ctx.roundRect(rect.x, rect.y, rect.width, rect.height, radius);
  ctx.stroke();
  if (dash) ctx.setLineDash([]);
}

export function paintDot(brush: Brush, x: number, y: number, radius: number, fill: string, edge?: string) {
  const { ctx } = brush;
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  ctx.fillStyle = fill;
  ctx.fill();
  if (!edge) return;
  ctx.strokeStyle = edge;
  ctx.lineWidth = 1.5;
  ctx.stroke();
}

interface ChipStyle {
  fill: string;
  text: string;
  alpha?: number;
  large?: boolean;
  /** Which point of the chip is at `x`: 0 its left end, 1 its right. */
  anchor?: number;
}

/** A few characters on a round-ended plate whose middle is at `y`. */
export function paintChip(brush: Brush, text: string, x: number, y: number, style: ChipStyle) {
  const [font, height] = style.large ? [fonts.title, 18] : [fonts.badge, 15];
  const width = Math.max(height + 1, Math.ceil(widthOf(text, font)) + 9);
  const left = x - width * (style.anchor ?? 0.5);
  fillRound(brush, { x: left, y: y - height / 2, width, height }, height / 2, style.fill, style.alpha);
  writeCentred(brush, text, left + width / 2, y + 0.5, font, style.text);
}
