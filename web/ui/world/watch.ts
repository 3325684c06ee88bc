// The live view's state: where it looks, what it follows, and which agent the designer holds.
import { computed, effect, signal, untracked } from '@preact/signals';
import { agent, inFork, inPast, keys, live, picture, scenery, selectAgent, sendCue, setView } from '../debug';
import { distance } from '../graph';
import { storedSignal, toast } from '../kit';
import { equal } from '../project';
import type { Json } from '../wire';
import { Camera } from './camera';
import { centreOf, reachOf } from './outline';
import { entitiesOf, marksOf } from './scene';
import type { Body, Input, Picture, Point, Rect } from './shapes';
import { Steering } from './steering';
import type { Drag } from './surface';

export const camera = new Camera();
export const following = signal(false);
export const showSenses = storedSignal('world.senses', true);
export const showKeys = storedSignal('world.keys', true);
export const pointer = signal<Point | undefined>(undefined);

/** While a fork is open, the original run at the same moment. */
export const ghosts = signal<Picture | undefined>(undefined);

export const bodies = computed(() => picture.value?.bodies ?? []);
const selected = computed(() => bodies.value.find((body) => body.agent === agent.value));
export const marks = computed(() => (showKeys.value ? marksOf(keys.value, picture.value, scenery.value) : []));
export const hovered = computed(() => pointer.value && bodyAt(pointer.value));

/** The agent that the keys steer: one that is held already, else the selected one, else any that can be. */
export const playable = computed(
  () =>
    [bodies.value.find(({ held }) => held), selected.value, ...bodies.value].find((body) => body?.control) ?? undefined,
);
export const canPlay = computed(() => live.value && !inPast.value && !inFork.value);

/** An agent whose radius is fewer pixels than this cannot be seen to do anything. */
const speck = 2;

/** The bounds of the world that the camera was last set up for. A fork or another run in it keeps the view. */
let framed: Rect | undefined;

/** Shows all of a new world, or follows the agent if it would be a speck in it. A crowd is the sight itself. */
function frameNewWorld() {
  const bounds = scenery.value?.bounds;
  if (!bounds || equal(bounds, framed)) return;
  const [body, crowd, sized] = [selected.value, picture.value?.crowd, camera.size.value.width > 0];
  untracked(() => {
    following.value = false;
    camera.showAll();
    if (!body || !sized) return;
    framed = bounds;
    if (!crowd && reachOf(body.shape) * camera.pose.value.scale < speck) toggleFollowing();
  });
}

function bodyAt(at: Point): Body | undefined {
  const gap = ({ shape }: Body) => distance(centreOf(shape), at) - reachOf(shape);
  const near = bodies.value.filter((body) => gap(body) < 9 / camera.pose.value.scale);
  return near.sort((a, b) => gap(a) - gap(b))[0];
}

/** Asks the server for pictures of what the camera sees, until the function that it returns is called. */
export function watch(): () => void {
  const request = computed(() => {
    // A margin, in coarse steps, lets the view move a little before it has to ask again.
    const { x, y, width, height } = camera.area.value;
    const step = 2 ** Math.ceil(Math.log2(Math.max(width, height, 1) / 8));
    const [left, top] = [Math.floor(x / step - 0.5) * step, Math.floor(y / step - 0.5) * step];
    const cover = (length: number) => Math.ceil(length / step + 2) * step;
    const area = { x: left, y: top, width: cover(width), height: cover(height) };
    const near = picture.value?.crowd && (pointer.value ?? (selected.value && centreOf(selected.value.shape)));
    const focus = near && { x: Math.round(near.x), y: Math.round(near.y) };
    const held = playable.value?.held ? [playable.value.shape.entity ?? ''] : [];
    return JSON.stringify({ area, focus, keep: [...held, ...entitiesOf(keys.value)].slice(0, 4) });
  });
  const stops = [
    scenery.subscribe((now) => {
      if (now) camera.bounds.value = now.bounds;
    }),
    effect(frameNewWorld),
    camera.size.subscribe(keepFollowingAsClose),
    request.subscribe((view) => setView(JSON.parse(view))),
    effect(() => {
      if (following.value && selected.value) camera.centreOn(centreOf(selected.value.shape));
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    letGo();
    setView(undefined);
  };
}

let room = 0;

/** A larger panel shows a followed agent larger, rather than more of the world around it. */
function keepFollowingAsClose({ width, height }: { width: number; height: number }) {
  const next = Math.min(width, height);
  if (next === 0) return;
  if (following.peek() && room > 0) camera.zoom(next / room);
  room = next;
}

/** Follows the selected agent, from close enough to see what it does. */
export function toggleFollowing() {
  following.value = !following.value;
  if (!following.value || !selected.value) return;
  const { width, height } = camera.size.value;
  const close = Math.min(width, height) / (45 * Math.max(reachOf(selected.value.shape), 0.4));
  camera.centreOn(centreOf(selected.value.shape), Math.max(camera.pose.value.scale, close));
}

export function click(at: Point) {
  const body = bodyAt(at);
  if (body) void selectAgent(body.agent);
}

const send = (body: Body, input: Input) => sendCue({ agent: body.agent, input: input as Json });

function mayPlay() {
  if (inFork.value) toast('A fork plays the recorded steering again. Go back to the original to take part.');
  else if (live.value && inPast.value) toast('This is the past. Go back to the present to take part.');
  return canPlay.value;
}

/** Dragging a walker carries it. Only one move is on its way at a time, so a slow server gets no backlog. */
export function drag(from: Point): Drag | undefined {
  const body = bodyAt(from);
  if (body?.control !== 'walk' || !mayPlay()) return undefined;
  following.value = false;
  let waiting: Point | undefined;
  let sent: Promise<unknown> = Promise.resolve();
  const flush = () => {
    const to = waiting;
    waiting = undefined;
    return send(body, { to });
  };
  return {
    move(at) {
      if (!waiting) sent = sent.then(flush);
      waiting = { x: Math.round(at.x * 100) / 100, y: Math.round(at.y * 100) / 100 };
    },
    end() {
      if (!body.held) void sent.then(() => send(body, { release: true }));
    },
  };
}

const steering = new Steering();
let steered: Body | undefined;

export function onKey(event: KeyboardEvent): boolean {
  const pressed = event.type === 'keydown';
  if (pressed && event.key === 'Escape' && playable.value?.held) {
    handBack();
    return true;
  }
  // These would delete nodes that are selected in the editor, which may be out of sight.
  if (event.key === 'Delete' || event.key === 'Backspace') return true;
  const body = steering.active ? steered : playable.value;
  if (!body?.control || !Steering.uses(event, steering.active || body.held === true)) return false;
  if (pressed && !steering.active && (event.repeat || !mayPlay())) return true;
  steered = body;
  const input = steering.press(event, body.control);
  if (input && live.value) void send(body, input);
  return true;
}

/** Keys that go up while the focus is elsewhere are never heard of, so leaving lets go of them all. */
export function letGo() {
  if (steering.letGo() && steered && live.peek()) void send(steered, {});
}

export function takeOver() {
  if (playable.value && mayPlay()) void send(playable.value, {});
}

export function handBack() {
  steering.letGo();
  if (playable.value && mayPlay()) void send(playable.value, { release: true });
}
