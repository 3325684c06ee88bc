// Renaming and deleting anything that others refer to by name.
import { batch } from '@preact/signals';
import { Button, DialogActions, openDialog, toast, toastError } from '../kit';
import { type EditOp, project } from '../project';
import type { NamesTarget, NamesUse } from '../wire';
import { UseList, usesOf } from './uses';

/** Renames a declaration and every use of it, as one undo step. `then` runs before anything is redrawn. */
export async function renameEverywhere(target: NamesTarget, to: string, then?: () => unknown) {
  const proposal = await project.call('refactor.rename', { target, to }).catch(toastError);
  if (!proposal) return;
  batch(() => {
    project.edit(`Rename ${target.name} to ${to}`, proposal.ops);
    then?.();
  });
  if (proposal.note) toast(proposal.note);
}

/** Asks whether to go on, if there are uses to show. */
export async function confirmDeletion(noun: string, name: string, uses: readonly NamesUse[]): Promise<boolean> {
  if (uses.length === 0) return true;
  const confirmed = await openDialog<boolean>({ title: `Delete the ${noun} ${name}?` }, (close) => (
    <>
      <p>These use it, and will have problems until you change them:</p>
      <UseList uses={uses} onOpen={close} />
      <DialogActions>
        <Button data-autofocus onClick={() => close()}>
          Cancel
        </Button>
        <Button kind="danger" onClick={() => close(true)}>
          Delete anyway
        </Button>
      </DialogActions>
    </>
  ));
  return confirmed ?? false;
}

/** Applies the ops that delete something, after listing its uses if it has any. */
export async function deleteNamed(target: NamesTarget, noun: string, ops: EditOp[]) {
  const uses = await usesOf(target).catch(toastError);
  if (uses && (await confirmDeletion(noun, target.name, uses))) project.edit(`Delete ${target.name}`, ops);
}
