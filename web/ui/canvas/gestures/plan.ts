import { type Change, type Point, type Rect, Refusal } from '../../graph';
import type { Guide } from '../paint/picture';
import { change, type Preview, preview } from '../state';

/** What letting go here would do. */
export interface Plan {
  /** The undo step's name. */
  label: string;
  /** Said beside the pointer. */
  hint?: string;
  /** Throws a Refusal if the edit is not allowed. */
  build(): Change;
  /** What to outline, or a line to light up. */
  target?: Rect | readonly Point[];
  guides?: Guide[];
}

export function refusalOf(plan: Pick<Plan, 'build'> | undefined): string | undefined {
  try {
    plan?.build();
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

export function refused(reason: string, target?: Plan['target']): Plan {
  const build = () => {
    throw new Refusal(reason);
  };
  return { label: '', build, target };
}

export function previewOf(plan: Plan | undefined, at: Point): Preview & { guides: Guide[] } {
  const reason = refusalOf(plan);
  const refused = reason !== undefined;
  const guides = [...(plan?.guides ?? [])];
  const target = plan?.target;
  if (target)
    guides.push(
      'x' in target ? { shape: 'target', rect: target, refused } : { shape: 'line', points: target, refused },
    );
  const text = reason ?? plan?.hint;
  return { guides, ...(text && { hint: { text, refused, at } }) };
}

/** Keeps a dropped wire on the canvas while a search asks what goes at its end. */
export async function showWhile(guide: Guide, search: Promise<void> | undefined) {
  const shown = { guides: [guide] };
  preview.value = shown;
  try {
    await search;
  } finally {
    if (preview.peek() === shown) preview.value = undefined;
  }
}

export function carryOut(plan: Plan | undefined) {
  if (plan) change(plan.label, plan.build);
}
