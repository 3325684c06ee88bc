// The strip above the canvas: whose run is shown, where in its nesting it is, and what has just happened.
import { computed } from '@preact/signals';
import { ChevronDown, ChevronRight, LocateFixed, TriangleAlert, Wrench } from 'lucide-preact';
import { Button, IconButton, MenuButton, pick, toastError } from '../kit';
import { project } from '../project';
import { current, sameRef, showPanel } from '../shell';
import { selectAgent } from './actions';
import { changeItems } from './changes';
import { followsTask } from './follow';
import { showPart } from './places';
import { agent, cursorStep, live, playing, run, state, steady, view } from './session';

const maxListed = 100;

const name = computed(() => state.value?.name || `Agent ${agent.value}`);
const stack = steady(() => state.value?.stack ?? []);
const stale = computed(() => view.value?.stale);
const warning = computed(() => view.value?.warning);
const sentence = computed(() => {
  const now = view.value;
  if (!now || playing.value) return '';
  if (!now.state) return now.extent.last.step > 0 ? 'This agent does not exist at this step.' : '';
  const task = now.state.stack.at(-1)?.at.label;
  return now.entry?.text ?? (now.state.running ? task && `In ${task}` : 'Its tree is not running.');
});
const stillFrame = computed(() => (playing.value ? undefined : view.value?.moment.frame));
const hit = computed(() => view.value?.stop?.reason === 'hit');

async function pickAgent(anchor: Element) {
  const { rows, total } = await project.call('run.agents', { step: cursorStep.value, limit: maxListed });
  const items = rows.map((row) => ({
    value: row.agent,
    label: row.name,
    detail: row.task?.label,
    tag: `${row.agent}`,
  }));
  if (total > rows.length) items.unshift({ value: -1, label: `All ${total} agents…`, detail: undefined, tag: '' });
  const chosen = await pick(anchor, { label: 'Choose an agent', items });
  if (chosen === -1) showPanel('agents');
  else if (chosen !== undefined) await selectAgent(chosen);
}

export function RunBar() {
  if (!run.value) return null;
  return (
    <>
      <div class="run-bar row" role="group" aria-label="The agent at this step" data-frame={stillFrame.value}>
        <Button small title="Choose an agent" onClick={(event) => pickAgent(event.currentTarget).catch(toastError)}>
          {name}
          <ChevronDown aria-hidden="true" />
        </Button>
        <Stack />
        <span class="grow ellipsis run-sentence" role="status" aria-label="This step">
          {hit.value && <b>Breakpoint: </b>}
          {sentence}
        </span>
        <IconButton
          small
          icon={LocateFixed}
          label="Keep the running node in sight"
          aria-pressed={followsTask.value}
          onClick={() => (followsTask.value = !followsTask.value)}
        />
        {live.value && (
          <MenuButton small kind="quiet" icon={Wrench} items={changeItems}>
            Change the run
          </MenuButton>
        )}
      </div>
      {stale.value && (
        <div class="run-notice row" role="alert">
          <TriangleAlert aria-hidden="true" />
          <span class="grow ellipsis" title={stale.value}>
            The agents keep the last good tree, because this edit cannot run: {stale.value}
          </span>
          <button type="button" class="link" onClick={() => showPanel('problems')}>
            Show problems
          </button>
        </div>
      )}
      {warning.value && (
        <div class="run-notice row" role="alert">
          <TriangleAlert aria-hidden="true" />
          {warning.value}
        </div>
      )}
    </>
  );
}

function Stack() {
  return (
    <nav class="run-stack row" aria-label="Stack">
      {stack.value.map((level, depth) => (
        <span key={level.prefix} class="row">
          {depth > 0 && <ChevronRight aria-hidden="true" />}
          <button
            type="button"
            class="link ellipsis"
            title={`In ${level.at.label}`}
            aria-current={sameRef(level.asset, current.value)}
            onClick={() => showPart(level.at)}
          >
            {level.asset.name}
          </button>
        </span>
      ))}
    </nav>
  );
}
