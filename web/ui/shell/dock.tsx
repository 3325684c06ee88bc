import { computed } from '@preact/signals';
import { ChevronDown, ChevronUp } from 'lucide-preact';
import { classes, IconButton, storedSignal } from '../kit';
import { equal } from '../project';
import { Boundary } from './boundary';
import { chosenPanels, type Dock, foldedDocks, type Panel, panels, panelsHidden, showPanel } from './registry';
import { Splitter } from './splitter';

let offeredIds: string[] = [];

/** The panels that apply now. It changes only when the set does, however often their conditions are looked at. */
const offered = computed(() => {
  const ids = panels.value.filter((panel) => panel.when?.() ?? true).map(({ id }) => id);
  if (!equal(ids, offeredIds)) offeredIds = ids;
  return offeredIds;
});

export const offeredPanels = () => panels.value.filter(({ id }) => offered.value.includes(id));
const panelsIn = (dock: Dock) => offeredPanels().filter((panel) => panel.dock === dock);

/** Whether the bottom dock has panels that come and go with a run. */
const hasVisitors = computed(() => panelsIn('bottom').some(({ when }) => when));

function unchooseBottom() {
  chosenPanels.value = { ...chosenPanels.peek(), bottom: undefined };
}

/** The bottom dock leaves its room to the editor until a panel is chosen there, or one comes with a run. */
const isResting = (dock: Dock) =>
  dock === 'bottom' && !hasVisitors.value && panelsIn(dock).every(({ id }) => id !== chosenPanels.value[dock]);
const isFolded = (dock: Dock) => foldedDocks.value.includes(dock) || isResting(dock);
const chosenIn = (dock: Dock) => panelsIn(dock).find(({ id }) => id === chosenPanels.value[dock]) ?? panelsIn(dock)[0];

export function toggleDock(dock: Dock) {
  const chosen = chosenIn(dock);
  if (chosen && (isFolded(dock) || panelsHidden.value)) showPanel(chosen.id);
  // Put back to rest, it still opens for the next run.
  else if (dock === 'bottom' && !hasVisitors.value) unchooseBottom();
  else foldedDocks.value = [...foldedDocks.value, dock];
}

hasVisitors.subscribe((arrived) => {
  if (arrived && chosenIn('bottom')?.yields) unchooseBottom();
});

const sizes = {
  left: storedSignal('size.left', 236),
  right: storedSignal('size.right', 320),
  bottom: storedSignal('size.bottom', innerHeight < 800 ? 150 : 196),
  leftLower: storedSignal('size.leftLower', innerHeight < 800 ? 180 : 240),
  rightUpper: storedSignal('size.rightUpper', innerHeight < 800 ? 240 : 290),
};

function PanelTab({ panel, chosen }: { panel: Panel; chosen: boolean }) {
  const badge = panel.badge?.();
  return (
    <button
      type="button"
      role="tab"
      data-title={panel.title}
      aria-selected={chosen}
      tabIndex={chosen ? 0 : -1}
      onClick={() => showPanel(panel.id)}
    >
      {panel.title}{' '}
      {badge !== undefined && <span class={classes('dock-badge', panel.urgent?.() && 'urgent')}>{badge}</span>}
    </button>
  );
}

function stepPanelTab(event: KeyboardEvent) {
  const tab = event.target as Element;
  const next = { ArrowLeft: tab.previousElementSibling, ArrowRight: tab.nextElementSibling }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  if (!(next instanceof HTMLElement)) return;
  next.focus();
  next.click();
}

/** A group of panels, one of which is shown. Without a height it takes the room that is left. */
function DockView({ dock, height }: { dock: Dock; height?: number }) {
  const all = panelsIn(dock);
  const chosen = chosenIn(dock);
  if (!chosen) return null;
  const folded = isFolded(dock);
  const sized = height !== undefined && !folded;
  return (
    <section
      class={classes('dock', folded && 'folded', sized && 'sized')}
      data-dock={dock}
      style={sized ? { height: `${height}px` } : {}}
    >
      <div class="dock-head">
        <div role="tablist" aria-label={all.map(({ title }) => title).join(', ')} onKeyDown={stepPanelTab}>
          {all.map((panel) => (
            <PanelTab key={panel.id} panel={panel} chosen={panel === chosen} />
          ))}
        </div>
        <IconButton
          small
          icon={folded === (dock === 'bottom' || dock === 'leftLower') ? ChevronUp : ChevronDown}
          label={`${folded ? 'Unfold' : 'Fold'} the ${chosen.title} panel`}
          onClick={() => toggleDock(dock)}
        />
        {!folded && chosen.actions && (
          <div class="row packed">
            <chosen.actions />
          </div>
        )}
      </div>
      {!folded && (
        <div
          key={chosen.id}
          class="dock-body"
          data-panel={chosen.id}
          role="tabpanel"
          aria-label={chosen.title}
          tabIndex={0}
        >
          <Boundary>
            <chosen.component />
          </Boundary>
        </div>
      )}
    </section>
  );
}

const isShown = (dock: Dock) => panelsIn(dock).length > 0 && !isFolded(dock);

export function LeftSide() {
  const split = isShown('left') && isShown('leftLower');
  return (
    <>
      <aside class="side" aria-label="Left panels" style={{ width: `${sizes.left.value}px` }}>
        <DockView dock="left" />
        {split && <Splitter label="Height of the lower left panels" size={sizes.leftLower} pane="below" />}
        <DockView dock="leftLower" height={split ? sizes.leftLower.value : undefined} />
      </aside>
      <Splitter label="Width of the left panels" size={sizes.left} pane="left" />
    </>
  );
}

export function RightSide() {
  if (panelsIn('right').length + panelsIn('rightLower').length === 0) return null;
  const split = isShown('right') && isShown('rightLower');
  return (
    <>
      <Splitter label="Width of the right panels" size={sizes.right} pane="right" />
      <aside class="side" aria-label="Right panels" style={{ width: `${sizes.right.value}px` }}>
        <DockView dock="right" height={split ? sizes.rightUpper.value : undefined} />
        {split && <Splitter label="Height of the upper right panels" size={sizes.rightUpper} pane="above" />}
        <DockView dock="rightLower" />
      </aside>
    </>
  );
}

export function Bottom() {
  return (
    <>
      {isShown('bottom') && <Splitter label="Height of the bottom panels" size={sizes.bottom} pane="below" />}
      <DockView dock="bottom" height={sizes.bottom.value} />
    </>
  );
}
