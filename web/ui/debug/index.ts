// What other areas use of the debugger.
export { openRun, seek, selectAgent, sendCue, setView, startRun } from './actions';
export { query } from './query';
export { graphsOf, named, runs } from './reach';
export { agent, cursorStep, inFork, inPast, keys, live, picture, playing, run, scenery, state, view } from './session';
export { stepActions } from './why';
