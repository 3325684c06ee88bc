import { computed } from '@preact/signals';
import type { Point, Rect } from '../../graph';
import { themeColor } from '../../kit';
import type { Hit } from '../hit';
import type { PartOverlay } from '../overlay';
import type { Scene } from '../scene';

/** What a gesture shows while it lasts. */
export type Guide =
  | { shape: 'marquee'; rect: Rect }
  | { shape: 'wire'; from: Point; to: Point; refused: boolean }
  | { shape: 'line'; points: readonly Point[]; refused?: boolean }
  | { shape: 'target'; rect: Rect; refused: boolean }
  | { shape: 'zone'; rect: Rect; text: string; active: boolean };

export interface PeerSelection {
  name: string;
  color: string;
  ids: readonly string[];
}

/** Everything that one frame shows. */
export interface Picture {
  scene: Scene;
  marks?: ReadonlyMap<string, PartOverlay>;
  selected?: ReadonlySet<string>;
  hover?: Hit;
  /** Whether ports are offered. */
  editable?: boolean;
  problems?: ReadonlyMap<string, { severity: string }[]>;
  /** What the selected observer can abort. */
  tints?: { self: ReadonlySet<string>; lowerPriority: ReadonlySet<string> };
  /** The siblings whose order the present drag changes. */
  swapped?: ReadonlySet<string>;
  peers?: readonly PeerSelection[];
  guides?: readonly Guide[];
}

const inkNames = [
  'bg',
  'panel',
  'raised',
  'border-strong',
  'text',
  'text-soft',
  'muted',
  'accent',
  'accent-text',
  'on-accent',
  'focus',
  'key',
  'good',
  'warning',
  'bad',
  'breakpoint',
  'grid',
  'wire',
  'composite',
  'task',
  'decorator',
  'service',
  'task-text',
  'service-text',
] as const;

export type Ink = (typeof inkNames)[number];

export const inks = computed(
  () => Object.fromEntries(inkNames.map((name) => [name, themeColor(name)])) as Record<Ink, string>,
);

/** What painting functions share. The context is in the graph's coordinates. */
export interface Brush extends Picture {
  ctx: CanvasRenderingContext2D;
  ink: Record<Ink, string>;
  zoom: number;
  visible: Rect;
}
