import { typeTitle } from '../graph';
import { ChoiceRow, NumberRow, Problems, Subject, ValueRow } from '../inspector';
import { Section } from '../kit';
import type { Group, Scenario } from '../wire';
import { AgentGroups } from './agent-groups';
import { looseProblems } from './scenario-problems';
import { Sheet } from './sheet';
import { Timeline } from './timeline';
import { worldRow, worlds } from './worlds';

const usualFrames = 600;

export function ScenarioEditor({ asset }: { asset: Scenario }) {
  const subject = Subject.of(asset);
  const groups = subject.list<Group>('agents');
  const world = worlds.value.find(({ name }) => name === (asset.world ?? 'empty'));
  const rate = asset.rate ?? 60;
  const length = `${Number(((asset.frames ?? usualFrames) / rate).toFixed(2))} seconds.`;
  const problems = looseProblems(asset);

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
      <AgentGroups scenario={asset} world={world} />
      <Timeline scenario={asset} />
    </Sheet>
  );
}
