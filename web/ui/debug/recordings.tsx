import { Download, Pencil, Save, Trash2, Upload } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { Button, classes, confirmDialog, Empty, IconButton, promptDialog, toast, toastError } from '../kit';
import { project, urlOf } from '../project';
import { showPanel } from '../shell';
import type { RunInfo, SavedRecording } from '../wire';
import { openRun } from './actions';
import { formatBytes } from './format';
import { catalog, run, view } from './session';
import { memory } from './status';

const extension = '.esprec';

const askName = (title: string, action: string, value: string) =>
  promptDialog({ title, action, value, label: 'Name', validate: (name) => (name ? undefined : 'Enter a name.') });

export async function saveRecording({ id, name: suggested }: RunInfo) {
  const at = run.peek()?.id === id ? { agent: view.peek()?.cursor.agent, step: view.peek()?.moment.step } : {};
  const name = await askName('Save the recording', 'Save', suggested);
  if (!name) return;
  const saved = await project.call('recordings.save', { id, name });
  toast(`Saved the recording ${name}.`, { action: { label: 'Open it', run: () => openRun(saved, at) } });
}

async function rename({ id, name: old }: SavedRecording) {
  const name = await askName('Rename the recording', 'Rename', old);
  if (name) await project.call('recordings.rename', { id, name });
}

async function remove({ id, name }: SavedRecording) {
  const body = 'This cannot be undone, and links to it will stop working.';
  if (await confirmDialog({ title: `Delete the recording ${name}?`, body, action: 'Delete', danger: true })) {
    await project.call('recordings.delete', { id });
  }
}

/** Saves a recording's file in the database, and opens it. */
async function uploadRecording(file: File) {
  const name = file.name.replace(/(?<=.)\.\w+$/, '');
  const response = await fetch(urlOf(`api/recordings?name=${encodeURIComponent(name)}`), {
    method: 'POST',
    body: file,
  });
  const { id, error } = (await response.json()) as { id?: string; error?: string };
  if (!id) throw new Error(`${file.name} was not imported: ${error}`);
  await openRun(id);
  showPanel('timeline');
}

export function importRecording() {
  const input = document.createElement('input');
  input.type = 'file';
  input.onchange = () => input.files?.[0] && uploadRecording(input.files[0]).catch(toastError);
  input.click();
}

/** Takes dropped recordings before the importer of trees, which listens on the window, sees them. */
export function acceptDroppedRecordings() {
  document.addEventListener('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 || !files.every(({ name }) => name.toLowerCase().endsWith(extension))) return;
    event.preventDefault();
    for (const file of files) uploadRecording(file).catch(toastError);
  });
}

const when = (time: number) => new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function Row({ id, name, note, children }: { id: string; name: string; note: string; children: ComponentChildren }) {
  return (
    <li class={classes('recording row', run.value?.id === id && 'selected')} aria-current={run.value?.id === id}>
      <button type="button" class="link ellipsis" title="Open it" onClick={() => openRun(id)}>
        {name}
      </button>
      <span class="muted grow ellipsis">{note}</span>
      {children}
      <a
        class="button quiet small icon-only"
        href={urlOf(`api/recordings/${encodeURIComponent(id)}`)}
        download
        aria-label={`Export ${name}`}
        title="Export as a file"
      >
        <Download aria-hidden="true" />
      </a>
    </li>
  );
}

export function RecordingsPanel() {
  const { runs, saved } = catalog.value;
  return (
    <div class="recordings">
      <section aria-label="Recent runs">
        <div class="debug-tools">
          <h3>Recent runs</h3>
          <span class="muted ellipsis">{run.value ? <>This one: {memory}</> : 'Kept until the server stops'}</span>
        </div>
        {runs.length === 0 && <Empty>Every run is recorded. Save one to keep it.</Empty>}
        <ul>
          {runs.toReversed().map((one) => (
            <Row key={one.id} id={one.id} name={one.name} note={when(one.started)}>
              <IconButton
                small
                icon={Save}
                label={`Save ${one.name}`}
                onClick={() => saveRecording(one).catch(toastError)}
              />
            </Row>
          ))}
        </ul>
      </section>
      <section aria-label="Saved recordings">
        <div class="debug-tools">
          <h3 class="grow">Saved</h3>
          <Button small icon={Upload} onClick={importRecording}>
            Import…
          </Button>
        </div>
        {saved.length === 0 && <Empty>A saved recording carries its own trees, and can be sent as one file.</Empty>}
        <ul>
          {saved.map((one) => (
            <Row key={one.id} id={one.id} name={one.name} note={`${when(one.saved)} · ${formatBytes(one.bytes)}`}>
              <IconButton
                small
                icon={Pencil}
                label={`Rename ${one.name}`}
                onClick={() => rename(one).catch(toastError)}
              />
              <IconButton
                small
                icon={Trash2}
                label={`Delete ${one.name}`}
                onClick={() => remove(one).catch(toastError)}
              />
            </Row>
          ))}
        </ul>
      </section>
    </div>
  );
}
