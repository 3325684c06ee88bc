import './shell.css';
import { effect } from '@preact/signals';
import { render } from 'preact';
import { toast } from '../kit';
import { project } from '../project';
import { followAddress } from './address';
import { dispatchKey } from './commands';
import { registerGeneralCommands } from './general-commands';
import { current, selection } from './navigation';
import { keepTabs } from './tabs';
import { Workbench } from './workbench';

/** Shows the workbench, once every area has registered what it adds. */
export function startWorkbench(host: HTMLElement) {
  registerGeneralCommands();
  keepTabs();
  followAddress();
  addEventListener('keydown', dispatchKey);
  project.onNotice((text) => toast(text, { kind: 'error' }));
  effect(() => project.setPresence(current.value, selection.value));
  host.replaceChildren();
  render(<Workbench />, host);
}
