import './history.css';
import { History } from 'lucide-preact';
import { registerOverlay } from '../canvas';
import { current, openPage, registerCommand, registerMenuItems, registerPage, registerSlotItem } from '../shell';
import { ConflictBanner, conflictOverlay } from './conflicts';
import { HistoryPage, openHistory } from './page';

registerPage({ id: 'history', title: 'History', component: HistoryPage });
registerCommand({
  id: 'history.open',
  title: 'Show the history of this asset',
  icon: History,
  when: () => current.value !== undefined,
  run: () => current.value && openHistory(current.value),
});
registerCommand({
  id: 'history.deleted',
  title: 'Restore a deleted asset…',
  icon: History,
  run: () => openPage('history'),
});
registerMenuItems(
  ({ target, ref }) => [target === 'asset' && { label: 'History', icon: History, run: () => openHistory(ref) }],
  60,
);

registerSlotItem({ id: 'conflicts', slot: 'banner', component: ConflictBanner });
registerOverlay(conflictOverlay);
