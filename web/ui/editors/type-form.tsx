import { Trash2 } from 'lucide-preact';
import { deleteNamed, renameEverywhere } from '../assets/names';
import { Uses } from '../assets/uses';
import { typeTitle } from '../graph';
import { ChoiceRow, FlagRow, type ListBinding, NumberRow, Problems, TextRow } from '../inspector';
import { phaseChoices } from '../inspector/machine-parts';
import { Field, IconButton, Section, TextField } from '../kit';
import { project } from '../project';
import { selection } from '../shell';
import type { NodeType, Role } from '../wire';
import { StandInForm } from './stand-in';
import { TypeParams } from './type-params';

const roles: { value: Role; label: string }[] = [
  { value: 'task', label: 'Task: does something' },
  { value: 'condition', label: 'Condition: is true or false' },
  { value: 'service', label: 'Service: runs at intervals' },
  { value: 'decorator', label: 'Decorator: changes a result' },
  { value: 'composite', label: 'Composite: runs children' },
];

export function checkTypeName(name: string): string | undefined {
  if (name === '') return 'Enter a name.';
  if (!/^[\p{L}_][\p{L}\p{M}\p{N}_]*(\.[\p{L}\p{M}\p{N}_]+)+$/u.test(name)) {
    return 'Use a namespace, a dot and a name, with no spaces: game.Attack.';
  }
  const taken = project.all('types').some(({ types }) => types.some((type) => type.name === name));
  return taken ? `${name} is declared already.` : undefined;
}

export function TypeForm({ types, index }: { types: ListBinding<NodeType>; index: number }) {
  const type = types.values[index] as NodeType;
  const subject = types.item(index);
  const target = { kind: 'type', name: type.name } as const;
  const rename = (to: string) =>
    renameEverywhere(target, to, () => {
      selection.value = [to];
    });
  const example = type.params?.[0]?.name ?? 'target';
  return (
    <div class="form">
      <Section
        title={typeTitle(type.name)}
        actions={
          <IconButton
            small
            icon={Trash2}
            label="Delete this type"
            onClick={() => deleteNamed(target, 'node type', [types.removeOp(index)])}
          />
        }
      >
        <Problems
          problems={project.problems.value.filter(
            (problem) => subject.owns(problem) && !/^(label|role|phase|poll)$/.test(problem.field ?? ''),
          )}
        />
        <Field label="Name">
          <TextField
            label="Name"
            value={type.name}
            validate={(name) => checkTypeName(name.trim())}
            onCommit={(name) => rename(name.trim())}
          />
        </Field>
        <ChoiceRow required label="Role" binding={subject.field('role')} options={roles} />
        <TextRow
          label="Label"
          placeholder={typeTitle(type.name)}
          help={`What the node says. {${example}} shows that parameter’s value.`}
          binding={subject.field('label')}
        />
        <TextRow multiline label="Help" binding={subject.field('comment')} />
        {(type.role === 'task' || type.role === 'service') && (
          <ChoiceRow
            label="Needs the phase"
            binding={subject.field('phase')}
            options={[{ value: '', label: 'Any' }, ...phaseChoices]}
          />
        )}
        {type.role === 'task' && <FlagRow label="Also serves as a service" binding={subject.field('service')} />}
        {type.role === 'condition' && (
          <NumberRow
            label="Polled every"
            unit="s"
            min={0}
            help="How often an observer looks, if the condition is about the world and not about keys."
            binding={subject.field('poll')}
          />
        )}
      </Section>
      <TypeParams type={type} subject={subject} />
      <StandInForm type={type} subject={subject} />
      <Uses target={target} />
    </div>
  );
}
