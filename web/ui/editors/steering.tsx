// A cue's input: what a designer's hands would do to an agent in the World panel.
import { Subject } from '../inspector';
import { Button, Checkbox, Field, NumberField, Select } from '../kit';
import { project } from '../project';
import type { Cue, Group, PictureControl, PictureInput, PicturePoint, Scenario } from '../wire';
import { groupsOf, groupTitle } from './scenario-names';

const controls: Record<string, PictureControl | undefined> = { arena: 'walk', racing: 'drive' };

/** How a scenario's agents are steered, if they can be. */
export const controlIn = (scenario: Scenario) => controls[scenario.world ?? ''];

const inputs = {
  walk: { move: { x: 1, y: 0 } },
  put: { to: { x: 1.5, y: 1.5 } },
  drive: { throttle: 1 },
  release: { release: true },
} satisfies Record<string, PictureInput>;

type Manner = keyof typeof inputs;

export const firstInput = (scenario: Scenario) => inputs[controlIn(scenario) ?? 'release'];

const handBack = { value: 'release', label: 'Hand it back to its tree' } as const;
const manners: Record<PictureControl, { value: Manner; label: string }[]> = {
  walk: [{ value: 'walk', label: 'Walk it' }, { value: 'put', label: 'Put it somewhere' }, handBack],
  drive: [{ value: 'drive', label: 'Drive it' }, handBack],
};

const directions = new Map<string, PicturePoint>([
  ['Stand still', { x: 0, y: 0 }],
  ['↑ Up', { x: 0, y: -1 }],
  ['↗ Up and right', { x: 1, y: -1 }],
  ['→ Right', { x: 1, y: 0 }],
  ['↘ Down and right', { x: 1, y: 1 }],
  ['↓ Down', { x: 0, y: 1 }],
  ['↙ Down and left', { x: -1, y: 1 }],
  ['← Left', { x: -1, y: 0 }],
  ['↖ Up and left', { x: -1, y: -1 }],
]);

interface InputProps {
  input: PictureInput;
  change: (fields: PictureInput) => void;
}

function Direction({ input, change }: InputProps) {
  const { x = 0, y = 0 } = input.move ?? {};
  const known = [...directions].find(([, to]) => to.x === x && to.y === y);
  return (
    <Field label="Direction">
      <Select
        label="Direction"
        value={known?.[0] ?? `${x}, ${y}`}
        options={[...directions.keys()]}
        onChange={(name) => change({ move: directions.get(name) })}
      />
    </Field>
  );
}

function Place({ input, change }: InputProps) {
  const to = { x: 0, y: 0, ...input.to };
  return (
    <Field label="At" help="From the map’s top left corner.">
      <div class="row">
        <NumberField label="At x" unit="m" value={to.x} onCommit={(x = 0) => change({ to: { ...to, x } })} />
        <NumberField label="At y" unit="m" value={to.y} onCommit={(y = 0) => change({ to: { ...to, y } })} />
      </div>
    </Field>
  );
}

function Driving({ input, change }: InputProps) {
  const level = (label: string, name: 'steer' | 'throttle' | 'brake', min: number, help: string) => (
    <Field label={label} help={help}>
      <NumberField
        {...{ label, min }}
        max={1}
        placeholder="0"
        value={input[name]}
        onCommit={(value) => change({ [name]: value })}
      />
    </Field>
  );
  return (
    <>
      {level('Wheel', 'steer', -1, 'From -1, left, to 1, right.')}
      {level('Throttle', 'throttle', 0, 'From 0 to 1.')}
      {level('Brake', 'brake', 0, 'From 0 to 1.')}
      <Field label="">
        <div class="row switches">
          <Checkbox
            label="Drift"
            checked={input.drift ?? false}
            onChange={(on) => change({ drift: on || undefined })}
          />
          <Checkbox
            label="Nitro"
            checked={input.nitro ?? false}
            onChange={(on) => change({ nitro: on || undefined })}
          />
        </div>
      </Field>
    </>
  );
}

const isPlayable = ({ body }: Group) => Reflect.get(Object(body), 'playable') === true;

/** In the arena only some agents take input, so the cure for choosing another is at hand. */
function MakePlayable({ scenario, agent }: { scenario: Scenario; agent: number | undefined }) {
  const meant = groupsOf(scenario, agent);
  const [group] = meant;
  if (!group || meant.length > 1 || isPlayable(group)) return null;
  const index = scenario.agents.indexOf(group);
  const playable = Subject.of(scenario).list<Group>('agents').item(index).at(['body', 'playable']);
  return (
    <Field label="">
      <Button small onClick={() => playable.set(true)}>
        Make {groupTitle(group, index)} playable
      </Button>
    </Field>
  );
}

export function Steering({ scenario, cue }: { scenario: Scenario; cue: Subject<Cue> }) {
  const control = controlIn(scenario);
  if (!control) return <span class="field-label">Steer, which nothing in this world can be.</span>;
  const binding = cue.at<PictureInput>(['input']);
  const input = binding.value ?? {};
  // Always whole, since an input with no fields still holds the agent. The round trip drops those that are undefined.
  const set = (next: PictureInput) => project.edit('Change steering', binding.ops(JSON.parse(JSON.stringify(next))));
  const props = { input, change: (fields: PictureInput) => set({ ...input, ...fields }) };
  const manner = input.release ? 'release' : control === 'walk' && input.to ? 'put' : control;
  return (
    <>
      <Field
        label="Steer"
        help={manner === 'release' ? undefined : 'Holds until another cue steers it or hands it back.'}
      >
        <Select label="Steer" value={manner} options={manners[control]} onChange={(next) => set(inputs[next])} />
      </Field>
      {manner === 'drive' && <Driving {...props} />}
      {manner === 'walk' && <Direction {...props} />}
      {manner === 'put' && <Place {...props} />}
      {(manner === 'walk' || manner === 'put') && (
        <Field label="">
          <Checkbox
            label="Make a noise"
            checked={input.noise ?? false}
            onChange={(on) => props.change({ noise: on || undefined })}
          />
        </Field>
      )}
      {control === 'walk' && <MakePlayable scenario={scenario} agent={cue.field('agent').value} />}
    </>
  );
}
