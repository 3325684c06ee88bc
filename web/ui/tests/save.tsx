// "Save as a test": from the recording on show to a scenario.
import { useState } from 'preact/hooks';
import { checkAssetName } from '../assets';
import { view } from '../debug';
import { Button, Checkbox, DialogActions, Field, FieldError, openDialog, toast } from '../kit';
import { project } from '../project';
import type { LabVerdict, Scenario } from '../wire';
import { freeScenarioName } from './expect';
import { runOnTestsPage, scenarioRef } from './section';
import { during } from './session';

interface SaveProps {
  draft: Scenario;
  verdicts: LabVerdict[];
  edited?: boolean;
  close: () => void;
}

function SaveDialog({ draft, verdicts, edited, close }: SaveProps) {
  const [typed, setTyped] = useState(freeScenarioName(`${draft.name}-test`));
  const [kept, setKept] = useState(new Set(verdicts.filter(({ passed }) => passed).map(({ id }) => id)));
  const name = typed.trim().normalize('NFC');
  const error = checkAssetName('scenario', name);
  const toggle = (id: string, on: boolean) =>
    setKept(new Set(on ? [...kept, id] : [...kept].filter((other) => other !== id)));
  const save = (event: Event) => {
    event.preventDefault();
    if (error) return;
    const value = { ...draft, name, expect: draft.expect?.filter(({ id }) => kept.has(id)) };
    project.edit('Save as a test', [{ op: 'create', asset: scenarioRef(name), value }]);
    toast(`Saved the test ${name}.`, { action: { label: 'Run the test', run: () => runOnTestsPage(name) } });
    close();
  };
  const inputs = draft.timeline?.length ?? 0;
  return (
    <form class="column" onSubmit={save}>
      <Field label="Name">
        <input
          class="input"
          aria-label="Name"
          value={typed}
          data-autofocus
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        {error && <FieldError>{error}</FieldError>}
      </Field>
      <p class="muted">
        It plays {draft.frames} frames with the same seed
        {inputs > 0 && ` and ${inputs} recorded ${inputs === 1 ? 'input' : 'inputs'}`}. Keep the expectations that say
        what should happen.
      </p>
      {edited && (
        <FieldError warning>
          The assets were edited during or after this run. The test plays them as they are now from its first frame, so
          it may go differently from what you saw.
        </FieldError>
      )}
      {verdicts.map(({ id, text, passed }) => (
        <div key={id} class="suggestion row">
          <Checkbox label={text} checked={kept.has(id)} onChange={(on) => toggle(id, on)} />
          {!passed && <span class="bad">fails with the project as it is now</span>}
        </div>
      ))}
      <DialogActions>
        <Button onClick={close}>Cancel</Button>
        <Button kind="primary" type="submit" disabled={error !== undefined}>
          Save
        </Button>
      </DialogActions>
    </form>
  );
}

export async function saveAsTest() {
  const cursor = view.peek()?.cursor;
  const draft = cursor && (await during('Suggesting expectations', () => project.call('tests.draft', cursor)));
  if (draft?.scenario.kind !== 'scenario') return;
  const { scenario, verdicts, edited } = draft;
  await openDialog({ title: 'Save as a test', wide: true }, (close) => (
    <SaveDialog draft={scenario} verdicts={verdicts} edited={edited} close={() => close()} />
  ));
}
