import { signal } from '@preact/signals';
import { Button, DialogActions, openDialog } from '../kit';
import { project, refKey } from '../project';
import { openAsset } from '../shell';
import type { ImportPlan, ImportRequest, Ref } from '../wire';
import { encode, type Offered } from './files';
import { showReport } from './report';

/** Set while the server reads files. */
export const reading = signal(false);

let last: Promise<unknown> = Promise.resolve();

/** Imports files after those offered before, so that only one import asks a question at a time. */
export function importFiles(offer: Promise<Offered>): Promise<unknown> {
  last = last.then(() => run(offer));
  return last;
}

async function run(offer: Promise<Offered>) {
  try {
    const offered = await offer;
    const [first, ...others] = offered.files;
    if (!first && !offered.folder) return;
    const plan = await agree({ files: await encode(offered), folder: offered.folder });
    if (!plan) return;
    const what = first && others.length === 0 ? first.file.name : `${offered.files.length} files`;
    // The edit shows at once in this page, so the tree is there to open whenever the server's word arrives.
    project.edit(`Import ${what}`, plan.ops);
    const opened = plan.main ? ({ kind: 'tree', name: plan.main } as const) : plan.assets[0];
    if (opened) openAsset(opened);
    void showReport(`Imported ${what}`, summary(plan), plan.notes);
  } catch (error) {
    void showReport('Nothing was imported', error instanceof Error ? error.message : String(error), []);
  }
}

/** Asks the server for the edit, and the designer about each name that it would overwrite. */
async function agree(request: ImportRequest): Promise<ImportPlan | undefined> {
  reading.value = true;
  const plan = await project.call('convert.import', request).finally(() => {
    reading.value = false;
  });
  if (plan.clashes.length === 0) return plan;
  const answer = await ask(plan.clashes);
  return answer && agree(answer === 'keep' ? { ...request, keepBoth: true } : { ...request, replace: plan.clashes });
}

function ask(clashes: readonly Ref[]) {
  const title = clashes.length === 1 ? 'This name is taken' : 'These names are taken';
  return openDialog<'keep' | 'replace'>({ title }, (close) => (
    <>
      <ul class="convert-clashes">
        {clashes.map((ref) => (
          <li key={refKey(ref)}>
            <span class="muted">{ref.kind}</span> {ref.name}
          </li>
        ))}
      </ul>
      <p>Keep both gives new names to what you import. Replace overwrites what is here; its history is kept.</p>
      <DialogActions>
        <Button onClick={() => close()}>Cancel</Button>
        <Button kind="danger" onClick={() => close('replace')}>
          Replace
        </Button>
        <Button kind="primary" data-autofocus onClick={() => close('keep')}>
          Keep both
        </Button>
      </DialogActions>
    </>
  ));
}

function summary({ assets, ops, notes }: ImportPlan) {
  if (assets.length === 0) return 'The files hold nothing to import.';
  if (ops.length === 0) return 'The project already holds all of this, so nothing changed.';
  const counts = [...new Set(assets.map(({ kind }) => kind))].map((kind) => {
    const count = assets.filter((ref) => ref.kind === kind).length;
    const noun = { types: 'set of node types', settings: 'set of settings' }[kind as string] ?? kind;
    return count === 1 ? `1 ${noun}` : `${count} ${noun.replace(/^\w+/, '$&s')}`;
  });
  const exact = notes.length === 0 ? ' Nothing was approximated or left out.' : '';
  return `Brought in ${new Intl.ListFormat('en-GB').format(counts)}.${exact}`;
}
