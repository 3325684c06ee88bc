// The World panel while there is a run to watch.
import { useComputed } from '@preact/signals';
import { Gamepad2, Layers, LocateFixed, Scan } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { agent, picture, scenery } from '../debug';
import { Button, IconButton, openMenu } from '../kit';
import { centreOf } from './outline';
import type { Painter } from './painter';
import { drawScene, nameOf } from './scene';
import type { Body, Point } from './shapes';
import { steeringHints } from './steering';
import { Surface } from './surface';
import {
  bodies,
  camera,
  canPlay,
  click,
  drag,
  following,
  ghosts,
  handBack,
  hovered,
  letGo,
  marks,
  onKey,
  playable,
  pointer,
  showKeys,
  showSenses,
  takeOver,
  toggleFollowing,
  watch,
} from './watch';

function draw(painter: Painter) {
  drawScene(painter, {
    scenery: scenery.value,
    picture: picture.value,
    ghosts: ghosts.value,
    selected: agent.value,
    hovered: hovered.value?.agent,
    senses: showSenses.value,
    marks: marks.value,
  });
}

const stopFollowing = () => {
  following.value = false;
};

function showAll() {
  stopFollowing();
  camera.showAll();
}

const overlays = () => [
  { label: 'What it senses and intends', checked: showSenses.value, run: () => (showSenses.value = !showSenses.value) },
  { label: 'Its vector and entity keys', checked: showKeys.value, run: () => (showKeys.value = !showKeys.value) },
];

export function LiveView({ children }: { children: ComponentChildren }) {
  const stage = useRef<HTMLDivElement>(null);
  useLayoutEffect(watch, []);
  const cursor = useComputed(() => hovered.value && (hovered.value.control === 'walk' ? 'grab' : 'pointer')).value;
  return (
    <>
      <div class="world-bar row" role="toolbar" aria-label="World view">
        <PlayButton onTake={() => stage.current?.querySelector('canvas')?.focus()} />
        <span class="grow" />
        <IconButton
          small
          icon={LocateFixed}
          label="Follow the agent"
          aria-pressed={following.value}
          onClick={toggleFollowing}
        />
        <IconButton small icon={Scan} label="Show the whole world" onClick={showAll} />
        <IconButton
          small
          icon={Layers}
          label="Overlays"
          aria-haspopup="menu"
          onClick={(event) => openMenu(event.currentTarget, overlays())}
        />
        {children}
      </div>
      <div class="world-stage" ref={stage}>
        <Surface
          label="World"
          camera={camera}
          draw={draw}
          cursor={cursor}
          onClick={click}
          onDrag={drag}
          onHover={(at) => (pointer.value = at)}
          onPan={stopFollowing}
          onKey={onKey}
          onBlur={letGo}
        />
        <Hint />
        <InWords />
      </div>
    </>
  );
}

function PlayButton({ onTake }: { onTake: () => void }) {
  const body = playable.value;
  if (!body || !canPlay.value) return null;
  const take = () => {
    takeOver();
    onTake();
  };
  return (
    <Button small icon={Gamepad2} class="world-play" onClick={body.held ? handBack : take}>
      <span class="ellipsis">
        {body.held ? 'Hand back' : body.control === 'drive' ? 'Drive' : 'Steer'} {nameOf(body)}
      </span>
    </Button>
  );
}

function Hint() {
  const { held, control } = playable.value ?? {};
  const crowd = picture.value?.crowd;
  if (held && control && canPlay.value) return <div class="world-hint">{steeringHints[control]}</div>;
  if (ghosts.value) return <div class="world-hint">Ghosts show the original run</div>;
  return crowd ? <div class="world-hint">Dots stand for {crowd.count.toLocaleString('en')} agents</div> : null;
}

/** What the canvas shows, for screen readers. */
function InWords() {
  const place = ({ x, y }: Point) => `${x.toFixed(1)}, ${y.toFixed(1)}`;
  const describe = (body: Body) => `${nameOf(body)} at ${place(centreOf(body.shape))}`;
  return (
    <ul class="visually-hidden" aria-label="In view">
      {bodies.value.map((body) => (
        <li key={body.agent} data-agent={body.agent} aria-current={body.agent === agent.value}>
          {describe(body)}
        </li>
      ))}
      {ghosts.value?.bodies?.map((body) => (
        <li key={`ghost ${body.agent}`}>Ghost of {describe(body)}</li>
      ))}
      {marks.value.map(({ key, at }, i) => (
        <li key={`${key} ${i}`}>
          Key {key} points at {place(at)}
        </li>
      ))}
    </ul>
  );
}
