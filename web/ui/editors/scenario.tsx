import { Trash2 } from 'lucide-preact';
import { typeTitle } from '../graph';
import {
  AssetRow,
  ChoiceRow,
  CommentRow,
  type ListBinding,
  NumberRow,
  Problems,
  Subject,
  TextRow,
  ValueRow,
} from '../inspector';
import { Field, IconButton, Section, Select } from '../kit';
import { project, sameRef } from '../project';
import type { Group, Scenario, SimWorld } from '../wire';
import { AddButton } from './add-button';
import { Entries } from './entries';
import { groupKeys, groupTitle, modeChoices, subtreeTags, variantNames } from './scenario-names';
import { Sheet } from './sheet';
import { Timeline } from './timeline';
import { worldRow, worlds } from './worlds';

const usualFrames = 600;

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

function GroupCard({
  groups,
  index,
  world,
}: {
  groups: ListBinding<Group>;
  index: number;
  world: SimWorld | undefined;
}) {
  const group = groups.values[index] as Group;
  const subject = groups.item(index);
  const title = groupTitle(group, index);
  const variants = variantNames();
  const tags = subtreeTags();
  return (
    <div class="card column" role="group" aria-label={`Agents ${title}`}>
      <div class="row">
        <strong class="grow ellipsis">
          {group.count ?? 1} × {title}
        </strong>
        <IconButton
          small
          icon={Trash2}
          label="Remove these agents"
          onClick={() => groups.remove(`Remove ${title}`, index)}
        />
      </div>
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
    </div>
  );
}

export function ScenarioEditor({ asset }: { asset: Scenario }) {
  const subject = Subject.of(asset);
  const groups = subject.list<Group>('agents');
  const world = worlds.value.find(({ name }) => name === (asset.world ?? 'empty'));
  const rate = asset.rate ?? 60;
  const length = `${Number(((asset.frames ?? usualFrames) / rate).toFixed(2))} seconds.`;
  const addGroup = () => groups.add('Add agents', { tree: groups.values.at(-1)?.tree ?? project.all('tree')[0]?.name });
  const inPlace = /^(world|seed|frames|rate|fixedRate|budget|)$/;
  const problems = project.problems.value.filter(
    (p) => sameRef(p.asset, asset) && (p.part || !inPlace.test(p.field ?? '')),
  );

  // One world's map and bodies mean nothing to another.
  const worldField = subject.field('world');
  const forget = () => [
    ...subject.at(['setup']).ops(undefined),
    ...groups.values.flatMap((_, i) => groups.item(i).at(['body']).ops(undefined)),
  ];
  const worldChoices = worlds.value.map(({ name }) => ({ value: name, label: typeTitle(name) }));

  return (
    <Sheet asset={asset} about="Which agents run in which world, and what happens to them.">
      {problems.length > 0 && (
        <div>
          <Problems problems={problems} />
        </div>
      )}
      <Section title="World">
        <div class="two-columns">
          <ChoiceRow
            required
            label="World"
            help={world?.comment}
            options={worldChoices}
            binding={{ ...worldField, value: asset.world ?? 'empty', set: (name) => worldField.set(name, forget()) }}
          />
          <ValueRow
            label="Seed"
            help="The same seed gives the same run."
            type={{ type: 'int', default: 1 }}
            binding={subject.at(['seed'])}
          />
          <NumberRow
            label="Frames"
            help={length}
            placeholder={usualFrames}
            integer
            min={1}
            binding={subject.field('frames')}
          />
          <NumberRow label="Frame rate" unit="Hz" integer min={1} placeholder={60} binding={subject.field('rate')} />
          <NumberRow
            label="Fixed steps"
            unit="Hz"
            integer
            min={1}
            placeholder={rate}
            binding={subject.field('fixedRate')}
          />
          <NumberRow
            label="Budget"
            help="Tries that an agent may make in a tick."
            integer
            min={1}
            placeholder={1000}
            binding={subject.field('budget')}
          />
          {world?.setup.map((field) => (
            <ValueRow key={field.name} {...worldRow(field)} binding={subject.at(['setup', field.name])} />
          ))}
        </div>
      </Section>
      <Section title="Agents">
        {groups.values.map((_, i) => (
          <GroupCard key={i} groups={groups} index={i} world={world} />
        ))}
        <AddButton onClick={addGroup}>Add agents</AddButton>
      </Section>
      <Timeline scenario={asset} />
    </Sheet>
  );
}
