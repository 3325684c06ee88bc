import { typeTitle } from '../graph';
import { ChoiceRow, NumberRow, type Subject } from '../inspector';
import { ParamRow } from '../inspector/param-field';
import { Field, Section } from '../kit';
import { project } from '../project';
import type { NodeType, Role } from '../wire';
import { Entries, type Named } from './entries';

const results: Partial<Record<Role, { value: string; label: string }[]>> = {
  task: [
    { value: 'succeeded', label: 'Succeeds' },
    { value: 'failed', label: 'Fails' },
    { value: 'running', label: 'Never ends' },
  ],
  condition: [
    { value: 'succeeded', label: 'True' },
    { value: 'failed', label: 'False' },
  ],
  decorator: [
    { value: '', label: 'Leaves it as it is' },
    { value: 'succeeded', label: 'Forces success' },
    { value: 'failed', label: 'Forces failure' },
  ],
};

/** What a stand-in can write: the keys that its parameters name, and any blackboard's. */
function writable(type: NodeType): Named[] {
  const params = (type.params ?? []).filter(({ key }) => key && key !== 'read');
  const keys = project.all('blackboard').flatMap((board) => board.keys);
  return [...params, ...keys].filter((one, i, all) => all.findIndex(({ name }) => name === one.name) === i);
}

/** How a declared type behaves until Go code takes over. */
export function StandInForm({ type, subject }: { type: NodeType; subject: Subject<NodeType> }) {
  const bind = <V,>(...path: string[]) => subject.at<V>(['standIn', ...path]);
  const { role } = type;
  const options = results[role];
  const composites = project.nodeTypes.value.filter(
    ({ role, name }) => role === 'composite' && !name.includes('.') && name !== 'Sequence',
  );
  return (
    <Section title="Stand-in">
      {options && <ChoiceRow label="Result" binding={bind<string>('result')} options={options} />}
      {(role === 'task' || role === 'condition') && (
        <NumberRow
          label="Odds"
          min={0}
          max={1}
          help="The chance of success, from 0 to 1, in place of the result."
          binding={bind('odds')}
        />
      )}
      {role === 'task' && (
        <>
          <NumberRow label="Takes" unit="s" min={0} placeholder={0} binding={bind('seconds')} />
          <NumberRow label="Give or take" unit="s" min={0} placeholder={0} binding={bind('deviation')} />
          <NumberRow label="Aborting takes" unit="s" min={0} placeholder={0} binding={bind('abortSeconds')} />
        </>
      )}
      {role === 'composite' && (
        <ChoiceRow
          label="Acts as"
          binding={bind<string>('like')}
          options={['Sequence', ...composites.map(({ name }) => ({ value: name, label: typeTitle(name) }))]}
        />
      )}
      {(role === 'task' || role === 'service') && (
        <Field label="Writes">
          <Entries
            noun="key"
            action="Write a key"
            names={Object.keys(type.standIn?.writes ?? {})}
            choices={writable(type)}
            bind={(name) => bind('writes', name)}
            control={({ name, type, values }) => (
              <ParamRow
                label={name}
                binding={bind('writes', name)}
                param={{ type, values, required: true }}
                graph={undefined}
              />
            )}
          />
        </Field>
      )}
    </Section>
  );
}
