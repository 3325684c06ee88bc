import { computed } from '@preact/signals';
import { Ellipsis, Pencil, Plus, X } from 'lucide-preact';
import { Checkbox, classes, Empty, FieldError, IconButton, MenuButton, type MenuItem } from '../kit';
import { counted } from '../words';
import { editBreakpoint } from './breakpoint-dialog';
import {
  type Breakpoint,
  breakpoints,
  newBreakpoint,
  removeBreakpoints,
  rowOf,
  saveBreakpoints,
  subjectOf,
  termsOf,
} from './breakpoints';
import { showPartRef } from './places';
import { view } from './session';

const statuses = computed(() => view.value?.breakpoints);
const stoppedAt = computed(() => view.value?.stop?.breakpoint);

const additions = (): MenuItem[] => [
  { label: 'When a key changes…', run: () => editBreakpoint(newBreakpoint({ on: 'change' })) },
  { label: 'When an expression turns true…', run: () => editBreakpoint(newBreakpoint({ on: 'true' })) },
  { label: 'On an error', run: () => saveBreakpoints(newBreakpoint({ on: 'error' })) },
  { label: 'When the budget runs out', run: () => saveBreakpoints(newBreakpoint({ on: 'budget' })) },
];

const switchAll = (disabled: boolean) => saveBreakpoints(...breakpoints.value.map((one) => ({ ...one, disabled })));

const forAll = (): MenuItem[] => [
  { label: 'Switch all on', run: () => switchAll(false) },
  { label: 'Switch all off', run: () => switchAll(true) },
  { label: 'Remove all', danger: true, run: () => removeBreakpoints(...breakpoints.value) },
];

export function BreakpointsPanel() {
  const all = breakpoints.value;
  return (
    <>
      <div class="debug-tools">
        <MenuButton small icon={Plus} items={additions}>
          Add
        </MenuButton>
        <span class="grow" />
        {all.length > 0 && (
          <MenuButton small kind="quiet" icon={Ellipsis} aria-label="All breakpoints" items={forAll} />
        )}
      </div>
      {all.length === 0 && <Empty>Select a node and press F9, or right-click it, to stop the world there.</Empty>}
      <ul class="breakpoints">
        {all.map((one) => (
          <BreakpointRow key={one.id} breakpoint={one} />
        ))}
      </ul>
    </>
  );
}

function BreakpointRow({ breakpoint }: { breakpoint: Breakpoint }) {
  const { id, part, disabled } = breakpoint;
  const status = statuses.value?.find((one) => one.id === id);
  const subject = subjectOf(breakpoint);
  return (
    <li class={classes('breakpoint', stoppedAt.value === id && 'hit')} aria-current={stoppedAt.value === id}>
      <Checkbox
        label={`Breakpoint on ${subject}`}
        hideLabel
        checked={!disabled}
        onChange={(on) => saveBreakpoints({ ...breakpoint, disabled: !on })}
      />
      <div class="grow">
        <div class="row">
          {part && rowOf(part) ? (
            <button type="button" class="link ellipsis" onClick={() => showPartRef(part)}>
              {subject}
            </button>
          ) : (
            <span class="ellipsis">{subject}</span>
          )}
          {part && <span class="muted ellipsis">{part.name}</span>}
        </div>
        <div class="muted">
          {termsOf(breakpoint)}
          {status?.hits ? ` · ${counted(status.hits, 'hit')}` : ''}
        </div>
        {status?.problem && <FieldError warning>{status.problem}</FieldError>}
      </div>
      <IconButton small icon={Pencil} label="Edit the breakpoint" onClick={() => editBreakpoint(breakpoint)} />
      <IconButton small icon={X} label="Remove the breakpoint" onClick={() => removeBreakpoints(breakpoint)} />
    </li>
  );
}
