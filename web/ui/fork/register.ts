import './fork.css';
import { effect } from '@preact/signals';
import { GitFork } from 'lucide-preact';
import { view } from '../debug';
import { stepActions } from '../debug/why';
import { registerCommand, registerPanel, registerSlotItem } from '../shell';
import { ghosts } from '../world';
import { canFork, closeFork, fork, forkHere, goToDifference } from './fork';
import { ForkBar, ForkButton, ForkPanel } from './panel';
import { showOriginalOnTimeline } from './timeline';

const group = 'Debugging';
const isOpen = () => fork.value !== undefined;
registerCommand({
  id: 'fork.open',
  title: 'Fork from here',
  group,
  icon: GitFork,
  when: () => canFork.value,
  run: forkHere,
});
registerCommand({ id: 'fork.close', title: 'Back to the original run', group, when: isOpen, run: closeFork });
registerCommand({
  id: 'fork.difference',
  title: 'Go to the first difference',
  group,
  when: () => fork.value?.difference !== undefined,
  run: goToDifference,
});

registerSlotItem({ id: 'fork', slot: 'banner', component: ForkBar });
registerPanel({ id: 'fork', title: 'Fork', dock: 'rightLower', order: 65, component: ForkPanel, when: isOpen });
stepActions.value = [...stepActions.value, ForkButton];

showOriginalOnTimeline();
effect(() => {
  ghosts.value = view.value?.ghosts;
});
