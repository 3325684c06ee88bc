import { signal } from '@preact/signals';
import { promptDialog, toast } from '../kit';
import { project } from '../project';
import { openAsset } from '../shell';
import type { Revision } from '../wire';

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** Counts what this page has changed in the history without changing an asset. */
export const namings = signal(0);

export const whenOf = ({ started, ended }: Revision) => dates.formatRange(Math.min(started, ended), ended);
export const titleOf = ({ name, label, edits }: Revision) =>
  name || (edits > 1 ? `${edits} edits, ending with ${label}` : label);

export async function nameRevision({ id, name }: Revision) {
  const body = 'A named revision stays as it is: your next edit begins a new one.';
  const typed = await promptDialog({ title: 'Name this revision', label: 'Name', value: name, body, action: 'Save' });
  if (typed === undefined) return;
  await project.call('history.name', { id, name: typed });
  namings.value++;
}

/** Restoring is an edit like any other: it can be undone, and the revisions after it are kept. */
export async function restore(revision: Revision) {
  const { asset, ops } = await project.call('history.restore', { id: revision.id });
  project.edit(`Restore ${asset.name}`, ops);
  openAsset(asset);
  const renamed = asset.name === revision.asset.name ? '' : ` Its name was taken, so it is now called ${asset.name}.`;
  toast(`Restored ${revision.asset.name} as it was on ${dates.format(revision.ended)}.${renamed}`);
}
