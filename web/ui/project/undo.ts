import { batch, computed, signal } from '@preact/signals';
import type { Op } from '../wire';
import type { LocalEdit, Replica } from './replica';

interface Step {
  label: string;
  edits: LocalEdit[];
  merge?: string | undefined;
}

/** What an undo or a redo did. */
export interface Reverted {
  label: string;
  ops: Op[];
}

const maxSteps = 1000;

/** This page's own edits. A step is taken back by its guarded inverse, which gives way to others' later work. */
export class UndoStack {
  private readonly done = signal<readonly Step[]>([]);
  private readonly undone = signal<readonly Step[]>([]);
  readonly undoLabel = computed(() => this.done.value.at(-1)?.label);
  readonly redoLabel = computed(() => this.undone.value.at(-1)?.label);

  constructor(private readonly replica: Replica) {}

  record(edit: LocalEdit, merge?: string): void {
    const steps = this.done.peek();
    const last = steps.at(-1);
    if (merge !== undefined && last?.merge === merge && this.undone.peek().length === 0) {
      last.edits.push(edit);
      return;
    }
    this.done.value = [...steps.slice(1 - maxSteps), { label: edit.label, edits: [edit], merge }];
    this.undone.value = [];
  }

  undo(): Reverted | undefined {
    return this.revert('Undo', this.done, this.undone);
  }

  redo(): Reverted | undefined {
    return this.revert('Redo', this.undone, this.done);
  }

  private revert(verb: string, from: typeof this.done, to: typeof this.done): Reverted | undefined {
    return batch(() => {
      const steps = [...from.peek()];
      let step = steps.pop();
      // An edit that was refused, or that changed nothing, is not a step.
      while (step?.edits.every((edit) => edit.inverse.length === 0)) step = steps.pop();
      from.value = steps;
      if (!step) return undefined;
      const { label } = step;
      const edits = [...step.edits].reverse().map((edit) => this.replica.add(`${verb} ${label}`, edit.inverse, edit));
      to.value = [...to.peek(), { label, edits }];
      return { label, ops: edits.flatMap((edit) => edit.ops) };
    });
  }
}
