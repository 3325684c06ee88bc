// A scenario's cues: what is done to the run from outside, and when.

import { Plus, Trash2, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { allSettings, ChoiceRow, type ListBinding, Problems, Subject, TextRow, ValueRow } from '../inspector';
import { Button, IconButton, MenuButton, NumberField, Section, Select } from '../kit';
import { project } from '../project';
import type { Cue, Problem, Scenario } from '../wire';
import { counted } from '../words';
import { AddButton } from './add-button';
import { Entries } from './entries';
import { ForcedResults } from './forced-results';
import { eventNames, groupKeys, groupsOf, groupTitle, modeChoices, subtreeTags, variantNames } from './scenario-names';
import { problemsOfItems } from './scenario-problems';
import { controlIn, firstInput, Steering } from './steering';

const cuesAtATime = 30;
const maxInputsListed = 20;
const maxAgentsOffered = 200;

function agentChoices(scenario: Scenario) {
  const choices = [{ value: '', label: 'Every agent' }];
  let first = 0;
  for (const [index, group] of scenario.agents.entries()) {
    const count = group.count ?? 1;
    for (let i = 0; i < Math.min(count, maxAgentsOffered); i++) {
      // As the runtime names them: a named group counts its own from 1, and the rest go by their agent numbers.
      const suffix = !group.name ? ` ${first + i}` : count > 1 ? ` ${i + 1}` : '';
      choices.push({ value: String(first + i), label: groupTitle(group, index) + suffix });
    }
    first += count;
  }
  return choices;
}

const graphNames = () => [...new Set([...project.all('tree'), ...project.all('machine')].map(({ name }) => name))];

const stopChoices = [
  { value: 'safe', label: 'Safely, by aborting' },
  { value: 'forced', label: 'At once, telling no node' },
];

interface Action {
  label: string;
  /** The fields that it sets, the main one first. */
  fields: (keyof Cue)[];
  possible?: (scenario: Scenario) => boolean;
  initial: (scenario: Scenario) => unknown;
  form: (subject: Subject<Cue>, scenario: Scenario) => ComponentChildren;
}

const actions: Action[] = [
  {
    label: 'Send an event',
    fields: ['event', 'payload'],
    initial: () => eventNames()[0] ?? 'alarm',
    form: (cue) => (
      <>
        {eventNames().length > 0 ? (
          <ChoiceRow required label="Send the event" binding={cue.field('event')} options={eventNames()} />
        ) : (
          <TextRow label="Send the event" binding={cue.field('event')} />
        )}
        <ValueRow label="Payload" type={{ type: 'any' }} binding={cue.at(['payload'])} />
      </>
    ),
  },
  {
    label: 'Start a tree or a machine',
    fields: ['start', 'mode'],
    initial: () => graphNames()[0],
    form: (cue) => (
      <>
        <ChoiceRow required label="Start" binding={cue.field('start')} options={graphNames()} />
        <ChoiceRow label="When it ends" binding={cue.field('mode')} options={modeChoices} />
      </>
    ),
  },
  {
    label: 'Stop',
    fields: ['stop'],
    initial: () => 'safe',
    form: (cue) => <ChoiceRow required label="Stop" binding={cue.field('stop')} options={stopChoices} />,
  },
  {
    label: 'Restart',
    fields: ['restart'],
    initial: () => true,
    form: () => <span class="field-label">Restart the tree.</span>,
  },
  {
    label: 'Steer',
    fields: ['input'],
    possible: (scenario) => controlIn(scenario) !== undefined,
    initial: firstInput,
    form: (cue, scenario) => <Steering scenario={scenario} cue={cue} />,
  },
];

interface CueProps {
  scenario: Scenario;
  cues: ListBinding<Cue>;
  index: number;
  problems: readonly Problem[];
}

function CueCard({ scenario, cues, index, problems }: CueProps) {
  const cue = cues.values[index] as Cue;
  const subject = cues.item(index);
  const has = ({ fields: [main] }: Action) => main !== undefined && cue[main] !== undefined;
  const keys = [
    ...new Map(
      groupsOf(scenario, cue.agent)
        .flatMap(groupKeys)
        .map((key) => [key.name, key]),
    ).values(),
  ];
  const offered = () =>
    actions
      .filter((action) => !has(action) && (action.possible?.(scenario) ?? true))
      .map(({ label, fields, initial }) => ({
        label,
        run: () => subject.at(fields.slice(0, 1)).set(initial(scenario)),
      }));
  const remove = ({ label, fields }: Action) =>
    project.edit(
      `Remove “${label}”`,
      fields.flatMap((field) => subject.at([field]).ops(undefined)),
    );
  return (
    <div class="card column" role="group" aria-label={`Cue ${index + 1}`}>
      <div class="row cue-head">
        At frame
        <NumberField
          label="Frame"
          integer
          min={0}
          value={cue.frame}
          onCommit={(frame) => subject.field('frame').set(frame ?? 0)}
        />
        <span class="muted">({Number((cue.frame / (scenario.rate ?? 60)).toFixed(2))} s)</span>
        for
        <Select
          label="Agent"
          value={String(cue.agent ?? '')}
          options={agentChoices(scenario)}
          onChange={(agent) => subject.field('agent').set(agent ? Number(agent) : undefined)}
        />
        <span class="grow" />
        <MenuButton small kind="quiet" icon={Plus} items={offered}>
          Do more
        </MenuButton>
        <IconButton small icon={Trash2} label="Remove this cue" onClick={() => cues.remove('Remove cue', index)} />
      </div>
      {cue.comment && <TextRow multiline label="Comment" binding={subject.field('comment')} />}
      {actions.filter(has).map((action) => (
        <div key={action.label} class="entry">
          <div class="two-columns">{action.form(subject, scenario)}</div>
          <IconButton small icon={X} label={`Remove “${action.label}”`} onClick={() => remove(action)} />
        </div>
      ))}
      {cue.tune && (
        <ChoiceRow
          label="In the variant"
          binding={subject.field('variant')}
          options={[{ value: '', label: 'None: the base values' }, ...variantNames()]}
        />
      )}
      <div class="cue-entries">
        <Entries
          noun="key"
          action="Set a key"
          names={Object.keys(cue.set ?? {})}
          choices={keys}
          bind={(name) => subject.at(['set', name])}
        />
        <Entries
          noun="setting"
          action="Change a setting"
          names={Object.keys(cue.tune ?? {})}
          choices={allSettings()}
          bind={(name) => subject.at(['tune', name])}
        />
        <Entries
          noun="tag"
          action="Swap a dynamic subtree"
          names={Object.keys(cue.subtrees ?? {})}
          choices={subtreeTags()}
          bind={(name) => subject.at(['subtrees', name])}
        />
        <ForcedResults scenario={scenario} cue={cue} subject={subject} />
      </div>
      <Problems problems={problems} />
    </div>
  );
}

const isOnlyInput = (cue: Cue) =>
  cue.input !== undefined && Object.keys(cue).every((field) => /^(frame|step|agent|input)$/.test(field));

/** A designer's steering is recorded as hundreds of cues, which are only of use together. A few are read one by one. */
function recordedAmong(cues: readonly Cue[]): ReadonlySet<string> {
  const inputs = cues.filter(isOnlyInput);
  return new Set(inputs.length > maxInputsListed ? inputs.map((cue) => JSON.stringify(cue)) : []);
}

export function Timeline({ scenario }: { scenario: Scenario }) {
  const subject = Subject.of(scenario);
  const cues = subject.list<Cue>('timeline');
  const [shown, setShown] = useState(cuesAtATime);
  // Settled when the form opens, so that a cue does not vanish while it is being written.
  const [recorded, setRecorded] = useState(() => recordedAmong(cues.values));
  const listed = [...cues.values.entries()].filter(([, cue]) => !recorded.has(JSON.stringify(cue)));
  const inputs = cues.values.length - listed.length;
  const problems = problemsOfItems(scenario, 'timeline');
  const inSight = new Set(listed.slice(0, shown).map(([index]) => index));
  const add = () => {
    cues.add('Add cue', { frame: (listed.at(-1)?.[1].frame ?? 0) + (scenario.rate ?? 60) });
    setShown(Math.max(shown, listed.length + 1));
  };
  return (
    <Section title="Timeline">
      {inputs > 0 && (
        <div class="card row">
          <span class="grow">{counted(inputs, 'recorded input')} to the world</span>
          <Button small kind="quiet" onClick={() => setRecorded(new Set())}>
            List them
          </Button>
          <IconButton
            small
            icon={Trash2}
            label="Remove the recorded inputs"
            onClick={() => subject.field('timeline').set(listed.map(([, cue]) => cue))}
          />
        </div>
      )}
      <Problems problems={[...problems].flatMap(([index, found]) => (inSight.has(index) ? [] : found))} />
      {[...inSight].map((index) => (
        <CueCard key={index} scenario={scenario} cues={cues} index={index} problems={problems.get(index) ?? []} />
      ))}
      <div class="row">
        <AddButton onClick={add}>Add a cue</AddButton>
        {listed.length > shown && (
          <Button small onClick={() => setShown(shown + cuesAtATime)}>
            Show more ({listed.length - shown} left)
          </Button>
        )}
      </div>
    </Section>
  );
}
