// Changes to a live run. Each is sent as a cue, so it is recorded.
import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { typeTable } from '../graph';
import { allSettings, defaultOf, ValueField } from '../inspector';
import { Button, Checkbox, DialogActions, Field, type MenuItem, openDialog, Select, TextField, toast } from '../kit';
import { project } from '../project';
import type { Cue, Json, PartRef } from '../wire';
import { sendCue } from './actions';
import { rowOf } from './breakpoints';
import { partStates, pathIn } from './places';
import { agent, live, moving, state } from './session';

type Change = Omit<Cue, 'frame'>;

const toAgent = (change: Change) => sendCue({ ...change, agent: agent.peek() });

function requests(to: (change: Change) => Promise<unknown>): MenuItem[] {
  const send = async (change: Change) => {
    // Nothing on the page changes until then.
    if ((await to(change)) && !moving.peek()) toast('It takes effect when the run goes on.');
  };
  const graphs = project.refs.value.filter(({ kind }) => kind === 'tree' || kind === 'machine');
  return [
    { label: 'Restart its tree', run: () => send({ restart: true }) },
    { label: 'Stop its tree', run: () => send({ stop: 'safe' }) },
    { label: 'Stop at once, telling no node', run: () => send({ stop: 'forced' }) },
    { label: 'Start', items: graphs.map(({ name }) => ({ label: name, run: () => send({ start: name }) })) },
  ];
}

export function changeItems(): MenuItem[] {
  const forced = (state.value?.parts ?? []).filter((part) => part.forced);
  const lifted = Object.fromEntries(forced.map(({ path }) => [path, '']));
  return [
    ...requests(toAgent),
    { label: 'For every agent', items: requests(sendCue) },
    'separator',
    { label: 'Send an event…', run: () => ask('Send an event', EventForm) },
    { label: 'Tune a setting…', disabled: allSettings().length === 0, run: () => ask('Tune a setting', SettingForm) },
    { label: 'Set a subtree…', disabled: tags().length === 0, run: () => ask('Set a subtree', SubtreeForm) },
    forced.length > 0 && { label: 'Stop forcing results', run: () => toAgent({ force: lifted }) },
  ];
}

/** The right-click entry that forces a task's or a condition's result. */
export function forceItems(part: PartRef): MenuItem[] {
  const row = rowOf(part);
  const path = pathIn(part, part.id);
  if (!live.value || !path || (row?.kind !== 'node' && row?.kind !== 'decorator' && row?.kind !== 'action')) return [];
  const role = typeTable(project.nodeTypes.value).get(row.part.type)?.role;
  if ((role !== 'task' && role !== 'condition') || /^Run(Behavior|Machine)/.test(row.part.type)) return [];
  const forced = partStates(part)?.get(part.id)?.forced ?? '';
  const item = (label: string, result: string) => ({
    label,
    checked: forced === result,
    run: () => toAgent({ force: { [path]: result } }),
  });
  const [yes, no] = role === 'task' ? ['Succeed', 'Fail'] : ['Pass', 'Block'];
  return [{ label: 'Force its result', items: [item(yes, 'succeeded'), item(no, 'failed'), item('Not forced', '')] }];
}

interface FormProps {
  close: (change?: Change) => void;
}

async function ask(title: string, Form: (props: FormProps) => ComponentChildren) {
  const change = await openDialog<Change>({ title }, (close) => <Form close={close} />);
  if (change) await sendCue(change);
}

/** The foot of a form. A change that is `personal` may go to one agent or to all. */
function Send({
  close,
  action,
  personal,
  change,
}: FormProps & { action: string; personal?: boolean; change: () => Change }) {
  const everyone = useSignal(!personal);
  return (
    <>
      {personal && (
        <Checkbox label="For every agent" checked={everyone.value} onChange={(on) => (everyone.value = on)} />
      )}
      <DialogActions>
        <Button onClick={() => close()}>Cancel</Button>
        <Button kind="primary" onClick={() => close({ ...change(), agent: everyone.value ? undefined : agent.value })}>
          {action}
        </Button>
      </DialogActions>
    </>
  );
}

/** The constants that the project's nodes give for a parameter. */
function namesIn(param: string, types: RegExp): string[] {
  const nodes = project.all('tree').flatMap((tree) => tree.nodes);
  const given = nodes.filter(({ type }) => types.test(type)).map(({ params }) => params?.[param]);
  return [...new Set(given.filter((name) => typeof name === 'string'))];
}

const tags = () => namesIn('tag', /^RunBehaviorDynamic$/);

function events(): string[] {
  const awaited = project
    .all('machine')
    .flatMap(({ transitions = [] }) => transitions.flatMap(({ event }) => event || []));
  return [...new Set([...namesIn('event', /Event$/), ...awaited])].sort();
}

const payloads = ['none', 'bool', 'int', 'float', 'string', 'vector', 'entity'] as const;

function EventForm({ close }: FormProps) {
  const known = events();
  const event = useSignal(known[0] ?? '');
  const type = useSignal<(typeof payloads)[number]>('none');
  const payload = useSignal<Json | undefined>(undefined);
  const setType = (to: (typeof payloads)[number]) => {
    type.value = to;
    payload.value = to === 'none' ? undefined : defaultOf({ type: to });
  };
  return (
    <>
      <Field label="Event">
        {known.length > 0 ? (
          <Select label="Event" value={event.value} options={known} onChange={(to) => (event.value = to)} />
        ) : (
          <TextField label="Event" value={event.value} onCommit={(to) => (event.value = to.trim())} />
        )}
      </Field>
      <Field label="Payload">
        <Select label="Payload" value={type.value} options={payloads} onChange={setType} />
      </Field>
      {type.value !== 'none' && (
        <Field label="Value">
          <ValueField
            label="Value"
            type={{ type: type.value }}
            value={payload.value}
            onChange={(to) => (payload.value = to)}
          />
        </Field>
      )}
      <Send close={close} action="Send" personal change={() => ({ event: event.value, payload: payload.value })} />
    </>
  );
}

function SettingForm({ close }: FormProps) {
  const variants = project.all('settings').flatMap((asset) => asset.variants ?? []);
  const name = useSignal(allSettings()[0]?.name ?? '');
  const variant = useSignal('');
  const typed = useSignal<Json | undefined>(undefined);
  const setting = allSettings().find((one) => one.name === name.value);
  if (!setting) return null;
  const inUse = state.peek()?.settings.find(({ key }) => key === setting.name)?.value;
  const saved =
    variants.find((one) => one.name === variant.value)?.values?.[setting.name] ?? inUse ?? defaultOf(setting);
  const choose = (into: typeof name) => (to: string) => {
    into.value = to;
    typed.value = undefined;
  };
  const change = () => ({ tune: { [name.value]: typed.value ?? saved }, variant: variant.value || undefined });
  return (
    <>
      <Field label="Setting">
        <Select
          label="Setting"
          value={name.value}
          options={allSettings().map((one) => one.name)}
          onChange={choose(name)}
        />
      </Field>
      {variants.length > 0 && (
        <Field label="Variant">
          <Select
            label="Variant"
            value={variant.value}
            options={[{ value: '', label: 'the base value' }, ...new Set(variants.map((one) => one.name))]}
            onChange={choose(variant)}
          />
        </Field>
      )}
      <Field label="Value" help="It holds for this run. The saved settings stay as they are.">
        <ValueField label="Value" type={setting} value={typed.value ?? saved} onChange={(to) => (typed.value = to)} />
      </Field>
      <Send close={close} action="Tune" change={change} />
    </>
  );
}

function SubtreeForm({ close }: FormProps) {
  const trees = project.all('tree').map(({ name }) => name);
  const tag = useSignal(tags()[0] ?? '');
  const tree = useSignal('');
  return (
    <>
      <Field label="Tag">
        <Select label="Tag" value={tag.value} options={tags()} onChange={(to) => (tag.value = to)} />
      </Field>
      <Field label="Tree">
        <Select
          label="Tree"
          value={tree.value}
          options={[{ value: '', label: "the node's default" }, ...trees]}
          onChange={(to) => (tree.value = to)}
        />
      </Field>
      <Send close={close} action="Set" personal change={() => ({ subtrees: { [tag.value]: tree.value } })} />
    </>
  );
}
