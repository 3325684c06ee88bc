import { ChevronUp, Trash2 } from 'lucide-preact';
import { deleteNamed, renameEverywhere } from '../assets/names';
import { ChoiceRow, FlagRow, type ListBinding, NumberRow, type Subject, TextRow, ValueRow } from '../inspector';
import { askForKey, firstOptions } from '../inspector/new-key';
import { OptionsRow } from '../inspector/options-row';
import { checkIdentifier, keyTypes, typeChoices } from '../inspector/scope';
import { IconButton, Section, Select, TextField } from '../kit';
import type { NodeType, ParamType, Type } from '../wire';
import { AddButton } from './add-button';

const paramTypes: Type[] = ['float', ...keyTypes.filter((type) => type !== 'float'), 'place', 'any'];

const accessChoices = [
  { value: '', label: 'A value' },
  { value: 'read', label: 'A key that it reads' },
  { value: 'write', label: 'A key that it writes' },
  { value: 'readWrite', label: 'A key that it reads and writes' },
] as const;

function ParamCard({ of, params, index }: { of: string; params: ListBinding<ParamType>; index: number }) {
  const param = params.values[index] as ParamType;
  const subject = params.item(index);
  const target = { kind: 'param', name: param.name, of } as const;
  const retype = (type: Type) =>
    subject
      .field('type')
      .set(type, [
        ...(['default', 'min', 'max', 'unit'] as const).flatMap((name) => subject.at([name]).ops(undefined)),
        ...subject.field('values').ops(type === 'enum' ? firstOptions : undefined),
      ]);
  return (
    <div class="card column" role="group" aria-label={`Parameter ${param.name}`}>
      <div class="row">
        <TextField
          label="Name"
          value={param.name}
          validate={(name) => checkIdentifier(name, params.values)}
          onCommit={(name) => renameEverywhere(target, name)}
        />
        <div class="grow">
          <Select label="Type" value={param.type} options={typeChoices(paramTypes)} onChange={retype} />
        </div>
        <IconButton
          small
          icon={ChevronUp}
          label="Move up"
          disabled={index === 0}
          onClick={() => params.move(index, -1)}
        />
        <IconButton
          small
          icon={Trash2}
          label="Delete"
          onClick={() => deleteNamed(target, 'parameter', [params.removeOp(index)])}
        />
      </div>
      <div class="two-columns">
        <ChoiceRow label="Takes" binding={subject.field('key')} options={accessChoices} />
        {param.type === 'enum' && <OptionsRow subject={subject} of={{ of: `${of}.${param.name}` }} />}
        {!param.key && (
          <ValueRow label="Default" type={{ ...param, default: undefined }} binding={subject.at(['default'])} />
        )}
        {!param.key && (param.type === 'int' || param.type === 'float') && (
          <>
            <NumberRow label="Least" binding={subject.field('min')} />
            <NumberRow label="Most" binding={subject.field('max')} />
            <TextRow label="Unit" binding={subject.field('unit')} />
          </>
        )}
        <TextRow multiline label="Help" binding={subject.field('comment')} />
        <FlagRow label="Must be filled in" binding={subject.field('required')} />
      </div>
    </div>
  );
}

export function TypeParams({ type, subject }: { type: NodeType; subject: Subject<NodeType> }) {
  const params = subject.list<ParamType>('params');
  const add = async () => {
    const param = await askForKey('parameter', params.values, paramTypes);
    if (param) params.add('Add parameter', param);
  };
  return (
    <Section title="Parameters">
      {params.values.map((_, i) => (
        <ParamCard key={i} of={type.name} params={params} index={i} />
      ))}
      <AddButton onClick={add}>Add a parameter</AddButton>
    </Section>
  );
}
