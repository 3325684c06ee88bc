import './debug.css';
import './timeline.css';
import { registerOverlay } from '../canvas/overlay';
import { currentGraph, registerPanel, registerSlotItem } from '../shell';
import { AgentsPanel, countOverlay, resetAgentFilters } from './agents';
import { breakpointOverlay, breakpoints } from './breakpoints';
import { BreakpointsPanel } from './breakpoints-panel';
import { registerCommands } from './commands';
import { connect } from './connection';
import { followTask } from './follow';
import { KeyHistoryPanel } from './key-history';
import { stepOverlay } from './overlay';
import { showPastVersions } from './past';
import { followCursor } from './places';
import { heatOverlay, ProfilePanel } from './profile';
import { acceptDroppedRecordings, RecordingsPanel } from './recordings';
import { RunBar } from './run-bar';
import { headcount, run } from './session';
import { RecordingStatus, RunStatus } from './status';
import { LogPanel, StepsPanel } from './steps';
import { TimelinePanel } from './timeline';
import { keepCursorInView } from './timeline-window';
import { Toolbar } from './toolbar';
import { showValues } from './values';
import { WhyPanel } from './why';

registerCommands();
for (const overlay of [stepOverlay, breakpointOverlay, countOverlay, heatOverlay]) registerOverlay(overlay);

registerSlotItem({ id: 'run', slot: 'toolbar', component: Toolbar });
registerSlotItem({ id: 'run-bar', slot: 'banner', component: RunBar });
registerSlotItem({ id: 'run-status', slot: 'status', component: RunStatus, order: 10 });
registerSlotItem({ id: 'recording', slot: 'statusEnd', component: RecordingStatus, order: 10 });

const watching = () => run.value !== undefined;
const debuggable = () => watching() || currentGraph.value !== undefined;
registerPanel({ id: 'why', title: 'Why', dock: 'rightLower', order: 60, component: WhyPanel, when: debuggable });
registerPanel({
  id: 'breakpoints',
  title: 'Breakpoints',
  dock: 'rightLower',
  order: 70,
  component: BreakpointsPanel,
  when: debuggable,
  badge: () => breakpoints.value.length || undefined,
});
registerPanel({
  id: 'timeline',
  title: 'Timeline',
  dock: 'bottom',
  order: 1,
  component: TimelinePanel,
  when: watching,
});
registerPanel({ id: 'steps', title: 'Steps', dock: 'bottom', order: 2, component: StepsPanel, when: watching });
registerPanel({ id: 'log', title: 'Log', dock: 'bottom', order: 3, component: LogPanel, when: watching });
registerPanel({
  id: 'keys',
  title: 'Key history',
  dock: 'bottom',
  order: 4,
  component: KeyHistoryPanel,
  when: watching,
});
registerPanel({
  id: 'agents',
  title: 'Agents',
  dock: 'bottom',
  order: 18,
  component: AgentsPanel,
  badge: () => headcount.value,
  when: watching,
});
registerPanel({ id: 'profile', title: 'Profile', dock: 'bottom', order: 20, component: ProfilePanel, when: watching });
registerPanel({ id: 'recordings', title: 'Recordings', dock: 'bottom', order: 80, component: RecordingsPanel });

connect();
acceptDroppedRecordings();
followCursor();
followTask();
keepCursorInView();
resetAgentFilters();
showPastVersions();
showValues();
