// The fields of states and transitions.
import { Plus } from 'lucide-preact';
import { exitsOf, insert, newId, outline, set } from '../graph';
import { Checkbox, Field, MenuButton, Section, Select } from '../kit';
import { project } from '../project';
import { openAsset } from '../shell';
import type { Machine, Param, Phase, State, Transition } from '../wire';
import { ChoiceRow, Problems, TextRow } from './bound';
import { ParamRow } from './param-field';
import { Mapping } from './params';
import { labelOfId, PartLink } from './part-link';
import { PartListSection } from './part-list-section';
import type { Subject } from './subject';
import { AssetField } from './value-field';

export const phaseChoices: { value: Phase; label: string }[] = [
  { value: 'update', label: 'Update' },
  { value: 'fixed', label: 'Fixed step' },
  { value: 'late', label: 'Late update' },
];

export function stateChoices(machine: Machine, withAny = false) {
  return machine.states
    .filter((state) => withAny || !state.any)
    .map(({ id }) => ({ value: id, label: labelOfId(machine, id) ?? id }))
    .sort((a, b) => a.label.localeCompare(b.label));
}

const finalChoices = [
  { value: '', label: 'No' },
  { value: 'succeeded', label: 'Yes: it succeeds' },
  { value: 'failed', label: 'Yes: it fails' },
];

function Contents({ machine, subject }: { machine: Machine; subject: Subject<State> }) {
  const [tree, inner, map] = [subject.field('tree'), subject.field('machine'), subject.field('map')];
  const hasUpdates = subject.items.some(({ value }) => value.onUpdate?.length);
  return (
    <Section title="Runs">
      {hasUpdates && !tree.value && !inner.value ? (
        <p class="note">Its actions, on every frame. To run a tree or a machine instead, remove those.</p>
      ) : (
        <>
          <Field label="Tree">
            <AssetField
              label="Tree"
              kind="tree"
              value={tree.value}
              mixed={tree.mixed}
              onChange={(name) => tree.set(name, [...inner.ops(undefined), ...map.ops(undefined)])}
            />
            <Problems problems={tree.problems} />
          </Field>
          <Field label="Machine">
            <AssetField
              label="Machine"
              kind="machine"
              value={inner.value}
              mixed={inner.mixed}
              except={(name) => name === machine.name}
              onChange={(name) => inner.set(name, [...tree.ops(undefined), ...map.ops(undefined)])}
            />
            <Problems problems={inner.problems} />
          </Field>
        </>
      )}
    </Section>
  );
}

function Exits({ machine, state }: { machine: Machine; state: State }) {
  const ranked = exitsOf(machine, state.id).map(({ id }) => id);
  const rank = (id: string) => (ranked.includes(id) ? ranked.indexOf(id) : ranked.length);
  const rows = outline(machine)
    .filter((row) => row.kind === 'transition')
    .filter((row) => row.owner === state.id || ranked.includes(row.id))
    .sort((a, b) => rank(a.id) - rank(b.id));
  const add = (to: string) => {
    const id = newId();
    project.edit('Add transition', [insert(machine, ['transitions'], { id, from: state.id, to })]);
    openAsset(machine, id);
  };
  const targets = () =>
    stateChoices(machine).map(({ value, label }) => ({ label: `To ${label}`, run: () => add(value) }));
  return (
    <Section
      title="Transitions, by priority"
      actions={
        <MenuButton small kind="quiet" class="icon-only" icon={Plus} aria-label="Add a transition" items={targets} />
      }
    >
      {rows.map((row) => (
        <div key={row.id} class="row">
          <PartLink graph={machine} row={row} suffix={` → ${labelOfId(machine, row.part.to) ?? '?'}`} />
        </div>
      ))}
    </Section>
  );
}

export function StateFields({ machine, subject }: { machine: Machine; subject: Subject<State> }) {
  const [state, another] = subject.items.map(({ value }) => value);
  if (!state) return null;
  if (subject.items.some(({ value }) => value.any)) return another ? null : <Exits machine={machine} state={state} />;
  const isInitial = machine.initial === state.id;
  const actions = (name: string) => ({ graph: machine, list: ['states', state.id, name], slot: 'action' as const });
  return (
    <>
      <Section title="State">
        {!another && (
          <Field label="">
            <Checkbox
              label="The machine begins here"
              checked={isInitial}
              onChange={(on) =>
                project.edit('Change initial state', [set(machine, ['initial'], on ? state.id : undefined)])
              }
            />
          </Field>
        )}
        <ChoiceRow label="Ends the machine" binding={subject.field('final')} options={finalChoices} />
      </Section>
      <Contents machine={machine} subject={subject} />
      <Mapping graph={machine} subject={subject} tree={subject.field('tree').value} />
      {!another && (
        <>
          <PartListSection title="On entry" {...actions('onEnter')} />
          {(state.onUpdate?.length || !(state.tree || state.machine)) && (
            <PartListSection title="On every frame" {...actions('onUpdate')}>
              {state.onUpdate?.length ? (
                <ChoiceRow
                  label="Phase"
                  help="The whole list runs in this phase, in order."
                  binding={subject.field('phase')}
                  options={[{ value: '', label: 'The machine’s own' }, ...phaseChoices]}
                />
              ) : null}
            </PartListSection>
          )}
          <PartListSection title="On exit" {...actions('onExit')} />
          <Exits machine={machine} state={state} />
        </>
      )}
    </>
  );
}

const resultChoices = [
  { value: '', label: 'Does not matter' },
  { value: 'succeeded', label: 'Has succeeded' },
  { value: 'failed', label: 'Has failed' },
  { value: 'ended', label: 'Has ended either way' },
];

export function TransitionFields({ machine, subject }: { machine: Machine; subject: Subject<Transition> }) {
  const end = (label: string, name: 'from' | 'to') => {
    const binding = subject.field(name);
    return (
      <Field label={label}>
        <Select
          label={label}
          value={binding.value}
          placeholder="Mixed"
          options={stateChoices(machine, name === 'from')}
          onChange={(id) => binding.set(id)}
        />
        <Problems problems={binding.problems} />
      </Field>
    );
  };
  return (
    <>
      <Section title="Leads">
        {end('From', 'from')}
        {end('To', 'to')}
      </Section>
      <Section title="Fires when all these hold">
        <ParamRow
          label="Expression"
          binding={subject.at<Param>(['expr'])}
          param={{ type: 'bool', expr: true }}
          graph={machine}
        />
        <TextRow label="Event" placeholder="No event" binding={subject.field('event')} />
        <ParamRow
          label="After"
          help="The least time in the state."
          binding={subject.field('after')}
          param={{ type: 'float', unit: 's', min: 0 }}
          graph={machine}
        />
        <ChoiceRow label="What it runs" binding={subject.field('result')} options={resultChoices} />
      </Section>
    </>
  );
}
