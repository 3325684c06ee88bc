import { signal } from '@preact/signals';
import type { Graph } from '../graph';
import type { Ref } from '../wire/asset.gen';

/** What a run says of a part. Each has its own outline and glyph. */
export type PartState =
  'running' | 'paused' | 'aborting' | 'succeeded' | 'failed' | 'aborted' | 'blocked' | 'unreached';

/** What to draw on one node, decorator, service, state, action or transition. */
export interface PartOverlay {
  state?: PartState;
  /** A line under the node. The canvas puts the state's glyph before it. */
  caption?: string;
  /** Replaces the part's second line, as a timer or a score does. */
  detail?: string;
  /** From 0 to 1: a bar along the part's lower edge. */
  progress?: number;
  /** An observer that is watching. */
  armed?: boolean;
  /** Its result is being forced from the debugger. */
  forced?: boolean;
  breakpoint?: 'on' | 'off' | 'conditional' | 'log';
  /** How many agents are here. */
  count?: number;
  /** From 0 to 1. */
  heat?: number;
  coverage?: 'full' | 'partial' | 'none';
  change?: 'added' | 'removed' | 'changed' | 'reparented' | 'reordered' | 'conflict';
}

export interface Overlay {
  /** By the part's id in its own asset. */
  parts: ReadonlyMap<string, PartOverlay>;
  /** Shown after the breadcrumbs, such as the agent's name. */
  subject?: string;
  onCountClick?: (partId: string) => void;
}

/** Says what to draw on an asset. It is asked again whenever a signal that it read changes. */
export type OverlaySource = (asset: Ref) => Overlay | undefined;

const sources = signal<readonly OverlaySource[]>([]);

/** Adds a layer. Where two say the same thing of a part, the later wins. */
export function registerOverlay(source: OverlaySource): void {
  sources.value = [...sources.value, source];
}

export function overlaysOf(asset: Ref): Overlay[] {
  return sources.value.flatMap((source) => source(asset) ?? []);
}

/** An earlier version, which the canvas shows read-only in place of the open asset of the same name. */
export interface PastVersion {
  graph: Graph;
  /** Says what is shown, such as "The tree as it was on frame 742". */
  note: string;
  /** Offered as a button that returns to the present. */
  leave?: () => void;
}

export const pastVersion = signal<PastVersion | undefined>(undefined);
