// The Blackboard panel during a run: the values then, beside the values now.
import { computed, effect, useSignal } from '@preact/signals';
import { defaultOf, knownEntities, ValueField } from '../inspector';
import { Checkbox, classes, Empty, openMenu, openPopup } from '../kit';
import { equal, stringifyJson } from '../project';
import { liveKeys, menuItemsFor } from '../shell';
import type { DebuggerKeyState, Json } from '../wire';
import { sendCue } from './actions';
import { formatValue } from './format';
import { showHistory } from './key-history';
import { agentKeys } from './known-keys';
import { agent, inFork, inPast, keys, live, picture, playing, state, steady, view } from './session';

/** How long, in world seconds, a change stays marked while the run plays. */
const freshFor = 0.4;

const present = computed(() => view.value?.now);
const hasState = computed(() => state.value !== undefined);

const entities = steady(() => {
  const { things = [], bodies = [] } = picture.value ?? {};
  return [...bodies.map(({ shape }) => shape), ...things].flatMap(({ entity }) => entity || []).sort();
});

export function showValues() {
  entities.subscribe((seen) => {
    knownEntities.value = seen;
  });
  effect(() => {
    const note = playing.value && !inPast.value ? 'live' : 'at this step';
    liveKeys.value = hasState.value ? { note, component: Values } : undefined;
  });
}

function Values() {
  const moment = view.value?.moment;
  if (!moment || keys.value.length === 0) return <Empty>This agent has no keys.</Empty>;
  const fresh = ({ written }: DebuggerKeyState) =>
    written !== undefined && (playing.value ? moment.time - written.time < freshFor : written.frame === moment.frame);
  const longNames = !present.value && keys.value.some(({ key }) => key.length > 14);
  return (
    <table class={classes('values', longNames && 'long-names')} aria-label="Values">
      {present.value && (
        <thead>
          <tr>
            <th>Key</th>
            <th>Then</th>
            <th>{live.value && !inFork.value ? 'Now' : 'At the end'}</th>
          </tr>
        </thead>
      )}
      <tbody>
        {keys.value.map((entry) => (
          <ValueRow key={entry.key} entry={entry} fresh={fresh(entry)} />
        ))}
      </tbody>
    </table>
  );
}

function ValueRow({ entry, fresh }: { entry: DebuggerKeyState; fresh: boolean }) {
  const { key, value, written, was } = entry;
  const now = present.value?.find((other) => other.key === key);
  const onContextMenu = (event: MouseEvent) => {
    event.preventDefault();
    const ref = state.value?.asset;
    if (ref) openMenu({ x: event.clientX, y: event.clientY }, menuItemsFor({ target: 'key', ref, id: key }));
  };
  const history = written ? `${key} was written by ${written.by} on frame ${written.frame}. ` : `${key}. `;
  return (
    <tr class={classes(fresh && 'fresh')} data-key={key} data-changed={fresh} onContextMenu={onContextMenu}>
      <th scope="row">
        <button type="button" class="value-key" title={`${history}Show its history`} onClick={() => showHistory(key)}>
          {key}
        </button>
      </th>
      <td data-when="then">
        {fresh && !playing.value && was !== undefined && <s>{formatValue(was)}</s>}
        <Value name={key} value={value} editable={live.value && (!present.value || inFork.value)} />
      </td>
      {present.value && (
        <td data-when="now" class={now && equal(now.value, value) ? 'same' : 'differs'}>
          {now && <Value name={key} value={now.value} editable={live.value && !inFork.value} />}
        </td>
      )}
    </tr>
  );
}

function Value({ name, value, editable }: { name: string; value: Json; editable: boolean }) {
  const exact = stringifyJson(value);
  if (!editable) {
    return (
      <span class="value" title={exact}>
        {formatValue(value)}
      </span>
    );
  }
  const edit = (anchor: Element) =>
    openPopup(anchor, (close) => <ValueEditor name={name} value={value} close={close} />);
  return (
    <button type="button" class="value" title={`${exact}. Change it`} onClick={(event) => edit(event.currentTarget)}>
      {formatValue(value)}
    </button>
  );
}

function ValueEditor({ name, value, close }: { name: string; value: Json; close: () => void }) {
  const key = agentKeys.value.find((one) => one.name === name);
  const everyone = useSignal(false);
  const shown = useSignal(value);
  if (!key) return null;
  const commit = (to: Json | undefined) => {
    shown.value = to === undefined ? defaultOf({ ...key, default: undefined }) : to;
    void sendCue({ agent: everyone.value ? undefined : agent.value, set: { [name]: shown.value } });
    // A vector or a list is entered a piece at a time.
    if (!Array.isArray(to)) close();
  };
  const focus = (box: HTMLElement | null) => {
    const control = box?.contains(document.activeElement)
      ? undefined
      : box?.querySelector<HTMLElement>('input, select, textarea');
    control?.setAttribute('data-autofocus', '');
  };
  return (
    <div class="value-editor column" role="dialog" aria-label={`Change ${name}`} ref={focus}>
      <ValueField label={name} type={key} value={shown.value} onChange={commit} />
      {key.shared ? (
        <span class="muted">It is shared, so every agent gets the value.</span>
      ) : (
        <Checkbox label="For every agent" checked={everyone.value} onChange={(on) => (everyone.value = on)} />
      )}
    </div>
  );
}
