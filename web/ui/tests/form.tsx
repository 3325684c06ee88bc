// One expectation as a sentence made of controls.
import { X } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { ExpressionField } from '../inspector';
import { Button, IconButton, NumberField, pick, Select } from '../kit';
import { project } from '../project';
import type { Expectation, PartRef, Scenario } from '../wire';
import { keysOf, partChoices, partLabel } from './parts';

export const expectationTypes = [
  { value: 'entered', label: 'is entered', title: 'A node or state is entered' },
  { value: 'never', label: 'is never entered', title: 'A node or state is never entered' },
  { value: 'result', label: 'ends as', title: 'A node ends with a result' },
  { value: 'order', label: 'are entered in order', title: 'Nodes or states are entered in order' },
  { value: 'always', label: 'is always true', title: 'An expression is always true' },
  { value: 'eventually', label: 'becomes true', title: 'An expression becomes true' },
  { value: 'figure', label: 'is', title: "A world's figure is within bounds" },
] as const;

const families = [['entered', 'never', 'result', 'order'], ['always', 'eventually'], ['figure']];

interface FormProps {
  scenario: Scenario;
  value: Expectation;
  /** A field that is undefined is to be removed. */
  onChange: (fields: Partial<Expectation>) => void;
}

const pickPart = (anchor: HTMLElement, scenario: Scenario) =>
  pick<PartRef>(anchor, { label: 'Find a node or a state', items: partChoices(scenario) });

function Parts({ scenario, value, onChange }: FormProps) {
  const parts = value.parts ?? [];
  const choose = async (anchor: HTMLElement, at: number) => {
    const part = await pickPart(anchor, scenario);
    if (part) onChange({ parts: parts.toSpliced(at, 1, part) });
  };
  return (
    <>
      {parts.map((part, i) => (
        <span key={`${i} ${part.id}`} class="row">
          {i > 0 && <span class="muted">then</span>}
          <Button
            class="part-chip"
            title={`In ${part.name}. Click to choose another.`}
            onClick={(event) => choose(event.currentTarget, i)}
          >
            <span class="ellipsis">{partLabel(part)}</span>
          </Button>
          {parts.length > 2 && (
            <IconButton
              small
              icon={X}
              label={`Leave out ${partLabel(part)}`}
              onClick={() => onChange({ parts: parts.toSpliced(i, 1) })}
            />
          )}
        </span>
      ))}
      {(value.type === 'order' || parts.length === 0) && (
        <Button kind="quiet" onClick={(event) => choose(event.currentTarget, parts.length)}>
          {parts.length === 0 ? 'Choose a node…' : 'then…'}
        </Button>
      )}
    </>
  );
}

function Figure({ scenario, value, onChange }: FormProps) {
  const [figures, setFigures] = useState<string[]>();
  useEffect(() => {
    project.call('tests.figures', scenario.name).then(setFigures, () => setFigures([]));
  }, [scenario.name, scenario.world]);
  const placeholder = figures?.length === 0 ? 'This world has no figures' : 'Choose a figure…';
  return (
    <>
      <Select
        label="Figure"
        value={value.figure}
        placeholder={placeholder}
        options={figures ?? []}
        onChange={(figure) => onChange({ figure })}
      />
      <span class="muted">is at least</span>
      <NumberField label="At least" placeholder="any" value={value.min} onCommit={(min) => onChange({ min })} />
      <span class="muted">and at most</span>
      <NumberField label="At most" placeholder="any" value={value.max} onCommit={(max) => onChange({ max })} />
    </>
  );
}

const whom = [
  { value: 'all', label: 'for every agent' },
  { value: 'any', label: 'for some agent' },
  { value: 'one', label: 'for agent' },
];

function Who({ value, onChange }: FormProps) {
  return (
    <span class="row">
      <Select
        label="Who"
        value={value.agent === undefined ? (value.who ?? 'all') : 'one'}
        options={whom}
        onChange={(who) => onChange({ agent: who === 'one' ? 0 : undefined, who: who === 'any' ? who : undefined })}
      />
      {value.agent !== undefined && (
        <NumberField label="Agent" integer min={0} value={value.agent} onCommit={(agent) => onChange({ agent })} />
      )}
    </span>
  );
}

export function ExpectationForm(props: FormProps) {
  const { scenario, value, onChange } = props;
  const family = families.find((types) => types.includes(value.type)) ?? [];
  const retype = (type: string) =>
    onChange({
      type,
      result: type === 'result' ? 'succeeded' : undefined,
      parts: type === 'order' ? value.parts : value.parts?.slice(0, 1),
    });
  if (value.type === 'figure') {
    return (
      <div class="expectation row wrap">
        <Figure {...props} />
      </div>
    );
  }
  return (
    <div class="expectation row wrap">
      {family.includes('always') ? (
        <div class="expectation-text">
          <ExpressionField
            label="Expression"
            value={value.expr ?? ''}
            keys={keysOf(scenario)}
            onCommit={(expr) => onChange({ expr })}
          />
        </div>
      ) : (
        <Parts {...props} />
      )}
      <Select
        label="Expect"
        value={value.type}
        options={expectationTypes.filter((type) => family.includes(type.value))}
        onChange={retype}
      />
      {value.type === 'result' && (
        <Select
          label="Result"
          value={value.result}
          options={['succeeded', 'failed', 'aborted']}
          onChange={(result) => onChange({ result })}
        />
      )}
      <span class="row">
        <span class="muted">{value.type === 'never' || value.type === 'always' ? 'during' : 'within'}</span>
        <NumberField
          label="Within"
          unit={value.within ? 's' : undefined}
          placeholder="the run"
          min={0}
          value={value.within}
          onCommit={(within) => onChange({ within: within || undefined })}
        />
      </span>
      <Who {...props} />
    </div>
  );
}
