import type { Row, TypeTable } from '../../graph';
import type { Band, Card } from '../cards';
import type { PartOverlay } from '../overlay';
import type { Ink, Picture } from './picture';
import type { Glyph } from './shapes';

// A part's kind is its fill. What is said of it is an outline and a glyph, never a colour alone.

export function fillOf(card: Card, band: Band, types: TypeTable): Ink {
  if (card.pill) return 'raised';
  switch (band.kind) {
    case 'decorator':
    case 'condition':
      return 'decorator';
    case 'service':
      return 'service';
    case 'action':
    case 'heading':
      return 'task';
    default: {
      const role = 'type' in card.part ? types.get(card.part.type)?.role : undefined;
      return role === 'task' ? 'task' : role === 'condition' ? 'decorator' : 'composite';
    }
  }
}

export function glyphOf(row: Row, types: TypeTable): Glyph {
  if (row.kind === 'state') {
    const { any, final, tree, machine } = row.part;
    return any ? 'any' : final ? 'final' : tree || machine ? 'nested' : 'state';
  }
  if (row.kind === 'service') return 'service';
  if (!('type' in row.part)) return 'comment';
  const type = types.get(row.part.type);
  if (!type) return 'alert';
  if (type.role === 'root') return 'event';
  if (type.role === 'condition' || type.role === 'decorator') return type.role;
  if (/^Run(Behavior|Machine)/.test(type.name)) return 'nested';
  if (type.role !== 'composite') return 'task';
  const like = type.standIn?.like ?? type.name;
  return /Selector/.test(like) ? 'selector' : /Parallel|EachFrame/.test(like) ? 'parallel' : 'sequence';
}

export interface Look {
  glyph: Glyph;
  ink: Ink;
  /** The caption when none is given. */
  words?: string;
  /** How the part is outlined, if it is: solid for an empty list, else in these dashes. */
  dash?: number[];
}

const stateLooks: Record<NonNullable<PartOverlay['state']>, Look | undefined> = {
  running: { glyph: 'play', ink: 'accent-text' },
  paused: { glyph: 'pause', ink: 'accent-text', words: 'paused' },
  aborting: { glyph: 'stop', ink: 'bad', words: 'aborting', dash: [5, 4] },
  succeeded: { glyph: 'check', ink: 'good', words: 'succeeded' },
  failed: { glyph: 'cross', ink: 'muted', words: 'failed' },
  aborted: { glyph: 'stop', ink: 'bad', words: 'aborted' },
  blocked: { glyph: 'barred', ink: 'muted', words: 'blocked' },
  unreached: undefined,
};

const changeLooks: Record<NonNullable<PartOverlay['change']>, Look> = {
  added: { glyph: 'plus', ink: 'good', words: 'added', dash: [] },
  removed: { glyph: 'minus', ink: 'bad', words: 'removed', dash: [5, 4] },
  changed: { glyph: 'pencil', ink: 'warning', words: 'changed', dash: [] },
  reparented: { glyph: 'turn', ink: 'service-text', words: 'moved to another parent', dash: [] },
  reordered: { glyph: 'swap', ink: 'task-text', words: 'reordered', dash: [] },
  conflict: { glyph: 'alert', ink: 'bad', words: 'in conflict', dash: [] },
};

const coverageLooks: Record<NonNullable<PartOverlay['coverage']>, Look> = {
  full: { glyph: 'check', ink: 'good' },
  partial: { glyph: 'half', ink: 'warning', words: 'partly covered', dash: [] },
  none: { glyph: 'barred', ink: 'bad', words: 'never ran', dash: [5, 4] },
};

export function lookOf(mark: PartOverlay | undefined): Look | undefined {
  if (mark?.change) return changeLooks[mark.change];
  return (mark?.state && stateLooks[mark.state]) ?? (mark?.coverage && coverageLooks[mark.coverage]);
}

export function isActive({ marks }: Pick<Picture, 'marks'>, id: string): boolean {
  const state = marks?.get(id)?.state;
  return state === 'running' || state === 'paused' || state === 'aborting';
}

/** Whether a card is on the running path. */
export function isLit(picture: Picture, card: Card): boolean {
  return card.bands.some((band) => isActive(picture, band.id));
}

/** Whether a part recedes: it never runs, or the run has not reached it. */
export function isDim(picture: Picture, id: string): boolean {
  const state = picture.marks?.get(id)?.state;
  return state ? state === 'unreached' : picture.scene.parts.get(id)?.inert !== undefined;
}

export const DIM_ALPHA = 0.5;
