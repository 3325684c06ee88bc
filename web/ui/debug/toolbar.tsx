import { computed } from '@preact/signals';
import { Ellipsis, LogOut, Pause, Play, SkipForward, Square, StepBack, StepForward } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { Button, classes, formatKeys, type Icon, MenuButton, type MenuItem } from '../kit';
import { project } from '../project';
import { commandItem, sameRef } from '../shell';
import type { Ref } from '../wire';
import { openRun, setSpeed, startRun, startSpeed } from './actions';
import { canGoOn } from './commands';
import { catalog, inPast, moving, run, view } from './session';
import { chooseTarget, fittingScenarios, openGraph, target } from './target';

const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 10, 0];
const speedName = (speed: number) => (speed === 0 ? 'Flat out' : `${speed}×`);
const speed = computed(() => view.value?.speed ?? startSpeed.value);

const targetName = (ref: Ref) => (ref.kind === 'scenario' ? ref.name : `Just ${ref.name}`);

function targetItems(): MenuItem[] {
  const item = (ref: Ref): MenuItem => ({
    label: targetName(ref),
    checked: sameRef(ref, run.value ? run.value.source : target.value),
    run() {
      chooseTarget(ref);
      if (run.value) void startRun(ref);
    },
  });
  const fitting = fittingScenarios.value;
  const others = project.refs.value.filter(
    (ref) => ref.kind === 'scenario' && !fitting.some((one) => sameRef(one, ref)),
  );
  const games = catalog.value.runs.filter(({ kind }) => kind === 'game');
  return [
    ...games.map(({ id, name }) => ({ label: name, checked: id === run.value?.id, run: () => openRun(id) })),
    'separator',
    ...fitting.map(item),
    openGraph.value && item(openGraph.value),
    'separator',
    ...others.map(item),
  ];
}

const moreItems = (): MenuItem[] =>
  [
    ['over', 'out', 'outOfTree', 'part'],
    ['frameBack', 'overBack', 'outBack', 'outOfTreeBack', 'partBack', 'continueBack'],
    ['runPaused', 'restart', 'present'],
    ['link', 'save'],
  ].flatMap((group): MenuItem[] => [...group.map((id) => commandItem(`debug.${id}`)), 'separator']);

function CommandButton(props: { id: string; icon: Icon; primary?: boolean; children?: ComponentChildren }) {
  const { label, keys, disabled, run: act } = commandItem(`debug.${props.id}`);
  return (
    <Button
      kind={props.primary ? 'primary' : undefined}
      class={classes(props.primary ? 'run-button' : 'run-control', !props.children && 'icon-only')}
      icon={props.icon}
      aria-label={label}
      title={keys ? `${label} (${formatKeys(keys)})` : label}
      disabled={disabled}
      onClick={act}
    >
      {props.children && <span>{props.children}</span>}
    </Button>
  );
}

function MainButton() {
  const onward = canGoOn.value || (run.value && run.value.kind !== 'simulated');
  const [id, text] = moving.value ? ['pause', 'Pause'] : onward ? ['continue', 'Continue'] : ['run', 'Run'];
  return (
    <CommandButton id={id} icon={moving.value ? Pause : Play} primary>
      {text}
    </CommandButton>
  );
}

export function Toolbar() {
  const watched = run.value;
  const chosen = watched?.source ?? target.value;
  const name = watched && watched.kind !== 'simulated' ? watched.name : chosen ? targetName(chosen) : 'Scenario';
  const speedItems = () =>
    speeds.map((to) => ({ label: speedName(to), checked: to === speed.value, run: () => setSpeed(to) }));
  const leaves = watched && watched.kind !== 'simulated';
  return (
    <div class="row run-controls" role="toolbar" aria-label="Run">
      <MenuButton items={targetItems} class="run-target" title="What to run">
        <span class="ellipsis">{name}</span>
      </MenuButton>
      <MainButton />
      <CommandButton id="intoBack" icon={StepBack}>
        Back
      </CommandButton>
      <CommandButton id="into" icon={StepForward}>
        Step
      </CommandButton>
      <CommandButton id="frame" icon={SkipForward}>
        Frame
      </CommandButton>
      <MenuButton
        items={moreItems}
        icon={Ellipsis}
        class="icon-only"
        aria-label="More ways to step"
        title="More ways to step"
      />
      <CommandButton id={leaves ? 'leave' : 'stop'} icon={leaves ? LogOut : Square} />
      {/* A game keeps its own clock, so only its past has a speed. */}
      <MenuButton items={speedItems} title="Speed" disabled={watched?.kind === 'game' && !inPast.value}>
        {speedName(speed.value)}
      </MenuButton>
    </div>
  );
}
