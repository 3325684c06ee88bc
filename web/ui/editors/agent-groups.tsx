// A scenario's groups of agents, each of which folds to one line.
import { ChevronDown, ChevronRight, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { AssetRow, ChoiceRow, CommentRow, NumberRow, Problems, Subject, TextRow, ValueRow } from '../inspector';
import { valueText } from '../inspector/value-field';
import { Field, IconButton, Section, Select } from '../kit';
import { project } from '../project';
import type { Group, Json, Scenario, SimWorld } from '../wire';
import { AddButton } from './add-button';
import { Entries } from './entries';
import { groupKeys, groupTitle, modeChoices, subtreeTags, variantNames } from './scenario-names';
import { problemsOfItems } from './scenario-problems';
import { worldRow } from './worlds';

/** Chooses the tree or the machine that a group runs. */
function Runs({ subject }: { subject: Subject<Group> }) {
  const [tree, machine] = [subject.field('tree'), subject.field('machine')];
  const options = project.refs.value
    .filter(({ kind }) => kind === 'tree' || kind === 'machine')
    .map(({ kind, name }) => ({ value: `${kind} ${name}`, label: kind === 'tree' ? name : `${name} (machine)` }));
  const choose = (choice: string) => {
    const [kind, name] = choice.split(' ');
    if (kind === 'tree') tree.set(name, machine.ops(undefined));
    else machine.set(name, tree.ops(undefined));
  };
  const value = tree.value ? `tree ${tree.value}` : machine.value && `machine ${machine.value}`;
  return (
    <Field label="Runs">
      <Select label="Runs" value={value} options={options} onChange={choose} />
    </Field>
  );
}

interface GroupProps {
  group: Group;
  title: string;
  subject: Subject<Group>;
  world: SimWorld | undefined;
}

function GroupForm({ group, title, subject, world }: GroupProps) {
  const variants = variantNames();
  const tags = subtreeTags();
  return (
    <>
      <div class="two-columns">
        <Runs subject={subject} />
        <TextRow label="Name" placeholder={title} binding={subject.field('name')} />
        <NumberRow label="How many" integer min={0} placeholder={1} binding={subject.field('count')} />
        <ChoiceRow label="When it ends" binding={subject.field('mode')} options={modeChoices} />
        <AssetRow label="Blackboard" kind="blackboard" none="Its own" binding={subject.field('blackboard')} />
        {(variants.length > 0 || group.variant) && (
          <ChoiceRow
            label="Variant"
            binding={subject.field('variant')}
            options={[{ value: '', label: 'None' }, ...variants]}
          />
        )}
        {world?.body.map((field) => (
          <ValueRow key={field.name} {...worldRow(field)} binding={subject.at(['body', field.name])} />
        ))}
        <CommentRow binding={subject.field('comment')} />
      </div>
      <Entries
        noun="key"
        action="Give a key a starting value"
        names={Object.keys(group.values ?? {})}
        choices={groupKeys(group)}
        bind={(name) => subject.at(['values', name])}
      />
      {(tags.length > 0 || group.subtrees) && (
        <Entries
          noun="tag"
          action="Choose a dynamic subtree"
          names={Object.keys(group.subtrees ?? {})}
          choices={tags}
          bind={(name) => subject.at(['subtrees', name])}
        />
      )}
    </>
  );
}

/** What sets a group apart, the most telling first. */
function summaryOf({ group, subject, world }: GroupProps): string {
  const given = (name: string, value: Json | undefined) =>
    value !== undefined && (value === true ? name : `${name} ${valueText(value)}`);
  return [
    `runs ${group.tree ?? group.machine ?? 'nothing'}${group.mode === 'single' ? ' once' : ''}`,
    given('variant', group.variant),
    given('blackboard', group.blackboard),
    ...Object.entries({ ...group.values, ...group.subtrees }).map(([name, value]) => `${name} = ${valueText(value)}`),
    ...(world?.body ?? []).map(({ name }) => given(name, subject.at<Json>(['body', name]).value)),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function AgentGroups({ scenario, world }: { scenario: Scenario; world: SimWorld | undefined }) {
  const groups = Subject.of(scenario).list<Group>('agents');
  const [unfolded, setUnfolded] = useState(groups.values.length === 1 ? [0] : []);
  const problems = problemsOfItems(scenario, 'agents');
  const add = () => {
    setUnfolded([...unfolded, groups.values.length]);
    groups.add('Add agents', { tree: groups.values.at(-1)?.tree ?? project.all('tree')[0]?.name });
  };
  const remove = (index: number, title: string) => {
    setUnfolded(unfolded.filter((i) => i !== index).map((i) => (i > index ? i - 1 : i)));
    groups.remove(`Remove ${title}`, index);
  };
  return (
    <Section title="Agents">
      {groups.values.map((group, index) => {
        const props = { group, title: groupTitle(group, index), subject: groups.item(index), world };
        const open = unfolded.includes(index);
        const Chevron = open ? ChevronDown : ChevronRight;
        return (
          <div key={index} class="card column agent-group" role="group" aria-label={`Agents ${props.title}`}>
            <div class="row">
              <button
                type="button"
                class="group-head row grow"
                aria-expanded={open}
                onClick={() => setUnfolded(open ? unfolded.filter((i) => i !== index) : [...unfolded, index])}
              >
                <Chevron aria-hidden="true" />
                <strong class="ellipsis">
                  {group.count ?? 1} × {props.title}
                </strong>
                {!open && <span class="muted grow ellipsis">{summaryOf(props)}</span>}
              </button>
              <IconButton small icon={Trash2} label="Remove these agents" onClick={() => remove(index, props.title)} />
            </div>
            {open && <GroupForm {...props} />}
            <Problems problems={problems.get(index) ?? []} />
          </div>
        );
      })}
      <AddButton onClick={add}>Add agents</AddButton>
    </Section>
  );
}
