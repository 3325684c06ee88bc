import { useSignal } from '@preact/signals';
import { ExpressionField } from '../inspector';
import { Button, Checkbox, DialogActions, Field, FieldError, NumberField, openDialog, Select, TextField } from '../kit';
import { project } from '../project';
import { type Breakpoint, saveBreakpoints, subjectOf, triggersOf, triggerTitle } from './breakpoints';
import { projectKeys } from './known-keys';
import { agent, run } from './session';

const results = [{ value: '', label: 'any result' }, 'succeeded', 'failed', 'aborted'];

const agentsIn = (text: string) =>
  text
    .normalize('NFKC')
    .split(/[\s,、]+/)
    .filter(Boolean);
const checkAgents = (text: string) =>
  agentsIn(text).every((word) => /^\d{1,9}$/.test(word)) ? undefined : 'Enter agent numbers, such as 0, 3.';

const titles: Partial<Record<Breakpoint['on'], string>> = {
  change: 'Stop when a key changes',
  true: 'Stop when an expression turns true',
};

/** Edits every option of a breakpoint, new or old. */
export async function editBreakpoint(breakpoint: Breakpoint) {
  const title = titles[breakpoint.on] ?? `Breakpoint on ${subjectOf(breakpoint)}`;
  const edited = await openDialog<Breakpoint>({ title }, (close) => <Options initial={breakpoint} close={close} />);
  if (edited) await saveBreakpoints(edited);
}

function Options({ initial, close }: { initial: Breakpoint; close: (edited?: Breakpoint) => void }) {
  const draft = useSignal(initial);
  const set = (fields: Partial<Breakpoint>) => {
    draft.value = { ...draft.value, ...fields };
  };
  const { on, part, key, expr, result, hitCount, agents, logOnly, message } = draft.value;
  const triggers = part ? triggersOf(part).map((value) => ({ value, label: triggerTitle(value, part) })) : [];
  const expression = on === 'true' ? 'Expression' : 'Only if';
  const missing = useSignal(false);
  const fault = useSignal<string | undefined>(undefined);
  const check = async (text: string) =>
    (await project.call('breakpoints.check', { ...draft.value, expr: text })) || undefined;
  const save = async () => {
    const edited = draft.value;
    missing.value = (on === 'change' && !edited.key) || (on === 'true' && !edited.expr);
    // A recording may have keys that the project lacks.
    const checked = run.value?.kind === 'recorded' ? undefined : edited.expr;
    fault.value = checked && (await check(checked).catch(() => undefined));
    if (!missing.value && !fault.value) close(edited);
  };

  return (
    <>
      {triggers.length > 0 && (
        <Field label="Stop">
          <Select label="Stop" value={on} options={triggers} onChange={(on) => set({ on, result: undefined })} />
        </Field>
      )}
      {on === 'exit' && (
        <Field label="With">
          <Select
            label="With"
            value={result ?? ''}
            options={results}
            onChange={(to) => set({ result: to || undefined })}
          />
        </Field>
      )}
      {on === 'change' && (
        <Field label="Key">
          <Select
            label="Key"
            value={key}
            options={projectKeys.value.map(({ name }) => name)}
            onChange={(key) => set({ key })}
          />
        </Field>
      )}
      <Field label={expression}>
        <ExpressionField
          label={expression}
          value={expr ?? ''}
          keys={projectKeys.value}
          placeholder={on === 'true' ? 'health < 25' : 'always'}
          check={check}
          error={fault.value}
          onCommit={(text) => {
            fault.value = undefined;
            set({ expr: text.trim() || undefined });
          }}
        />
      </Field>
      <Field label="From hit" help="Earlier hits are only counted.">
        <NumberField
          label="From hit"
          value={hitCount}
          placeholder="1"
          integer
          min={1}
          onCommit={(hitCount) => set({ hitCount })}
        />
      </Field>
      <Field label="Agents">
        <div class="row">
          <TextField
            label="Agents"
            value={agents?.join(', ') ?? ''}
            placeholder="all"
            validate={checkAgents}
            onCommit={(text) => set({ agents: agentsIn(text).map(Number) })}
          />
          {run.value && (
            <Button small onClick={() => set({ agents: [agent.value] })}>
              This agent
            </Button>
          )}
        </div>
      </Field>
      <Checkbox
        label="Only log, and keep running"
        checked={logOnly ?? false}
        onChange={(logOnly) => set({ logOnly })}
      />
      {logOnly && (
        <Field label="Message" help="A key's name in braces, such as {health}, stands for its value.">
          <TextField label="Message" value={message ?? ''} onCommit={(text) => set({ message: text || undefined })} />
        </Field>
      )}
      {missing.value && (
        <FieldError>{on === 'change' ? 'Choose a key to watch.' : 'Enter an expression to watch.'}</FieldError>
      )}
      <DialogActions>
        <Button onClick={() => close()}>Cancel</Button>
        <Button kind="primary" data-autofocus onClick={save}>
          Save
        </Button>
      </DialogActions>
    </>
  );
}
