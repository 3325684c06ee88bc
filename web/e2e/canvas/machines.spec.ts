import type { Machine } from '../../ui/wire';
import { centre, drag, expect, panel, test } from '../harness';
import { choose, clickPart, dragPart, eventually, expectDrawn, graphPoint, partPoint, selectedPart } from '.';
import { Bench, chooseFromMenu, refusal } from './samples';

const say = (id: string) => ({ id, type: 'Log', params: { text: id } });

const modes: Machine = {
  kind: 'machine',
  name: 'modes',
  blackboard: 'sample',
  initial: 'idle',
  states: [
    { id: 'idle', name: 'Idle', x: 0, y: 0, onEnter: [say('one'), say('two')] },
    { id: 'flee', name: 'Flee', x: -200, y: 260 },
    { id: 'done', name: 'Done', x: 200, y: 260, final: 'succeeded' },
  ],
  transitions: [
    { id: 'toFlee', from: 'idle', to: 'flee', expr: 'alarm' },
    { id: 'toDone', from: 'idle', to: 'done', after: 2 },
  ],
};

const routesOf = ({ states, transitions = [] }: Machine) => {
  const name = (id: string) => states.find((state) => state.id === id)?.name ?? 'Any';
  return transitions.map(({ from, to }) => `${name(from)}>${name(to)}`).sort();
};

test('states and transitions are added, redirected and deleted with the gestures of trees', async ({
  page,
  server,
}) => {
  const bench = await Bench.open(page, server, modes);
  const expectStep = async (...routes: string[]) => {
    await eventually(async () => routesOf(await bench.saved())).toEqual(routes);
    await bench.undoOnce();
  };
  await drag(page, await partPoint(page, 'flee', 'out'), await partPoint(page, 'done'));
  await expectStep('Flee>Done', 'Idle>Done', 'Idle>Flee');
  await drag(page, await partPoint(page, 'flee', 'out'), await graphPoint(page, { x: 0, y: 360 }));
  await choose(page, 'State');
  await expectStep('Flee>State 1', 'Idle>Done', 'Idle>Flee');
  const states = (await panel(page, 'Nodes')).getByRole('group', { name: 'States' }).getByRole('button');
  const added = async () => (await bench.saved()).states.find(({ id }) => modes.states.every((old) => old.id !== id));
  await drag(page, await centre(states.first()), await graphPoint(page, { x: 250, y: 20 }));
  await eventually(added).toMatchObject({ name: 'State 1', x: expect.closeTo(250, -1) });
  await bench.undoOnce();
  await states.getByText('Any state').click();
  await eventually(added).toMatchObject({ any: true });
  await expect(states.getByText('Any state')).toBeHidden();
  await bench.undoOnce();
  await dragPart(page, 'toDone', await partPoint(page, 'flee'));
  await expectStep('Idle>Flee', 'Idle>Flee');
  await clickPart(page, 'flee');
  await page.keyboard.press('Delete');
  await expectStep('Idle>Done');
  await drag(page, await graphPoint(page, { x: -320, y: 330 }), await graphPoint(page, { x: -60, y: 20 }));
  await page.keyboard.press('ControlOrMeta+d');
  await expectStep('Idle>Done', 'Idle>Flee', 'Idle>Flee');

  await page.keyboard.press('Home');
  await clickPart(page, 'flee', { button: 'right' });
  await chooseFromMenu(page, 'Make it the initial state');
  await eventually(bench.saved).toMatchObject({ initial: 'flee' });
});

test('priority follows the layout during a drag, and any state comes first', async ({ page, server }) => {
  await Bench.open(page, server, modes);
  await expectDrawn(page, 'toFlee', { index: 0, label: 'alarm' });
  await expectDrawn(page, 'toDone', { index: 1, label: 'after 2 s' });
  const [from, to] = [await partPoint(page, 'done'), await graphPoint(page, { x: -280, y: 140 })];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await expectDrawn(page, 'toDone', { index: 0, swapped: true });
  await page.mouse.up();
  await expectDrawn(page, 'toFlee', { index: 1, swapped: false });

  const empty = await graphPoint(page, { x: 220, y: 200 });
  await page.mouse.click(empty.x, empty.y, { button: 'right' });
  await choose(page, 'Any state');
  const any = await selectedPart(page);
  await drag(page, await partPoint(page, 'flee', 'out'), await partPoint(page, any));
  await expect(refusal(page, 'Any state is never entered')).toBeVisible();
  await drag(page, await partPoint(page, any, 'out'), await partPoint(page, 'flee'));
  await expectDrawn(page, 'toFlee', { index: 2 });
});

test('actions are added, reordered and dragged to other lists and states', async ({ page, server }) => {
  const bench = await Bench.open(page, server, modes);
  const first = await partPoint(page, 'one');
  await dragPart(page, 'two', { x: first.x, y: first.y - 8 });
  await eventually(bench.part('idle')).toMatchObject({ onEnter: [{ id: 'two' }, { id: 'one' }] });
  await bench.undoOnce();
  await dragPart(page, 'two', await graphPoint(page, { x: -200, y: 318 }));
  await eventually(bench.part('flee')).toMatchObject({ onUpdate: [{ id: 'two' }] });
  await bench.undoOnce();
  await clickPart(page, 'flee', { button: 'right' });
  await chooseFromMenu(page, 'Add an action', 'Add an action: on exit…');
  await choose(page, 'Set');
  await eventually(bench.part('flee')).toMatchObject({ onExit: [{ type: 'Set' }] });
});
