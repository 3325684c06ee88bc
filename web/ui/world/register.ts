import { Maximize2 } from 'lucide-preact';
import { registerAssetSection, registerCommand, registerPanel, showPanel } from '../shell';
import { MapSection } from './map/section';
import { enlarged, hasRun, showsMap } from './mode';
import { WorldPanel } from './panel';
import './world.css';

const when = () => hasRun.value || showsMap.value;

registerPanel({ id: 'world', title: 'World', dock: 'right', order: 10, component: WorldPanel, when });
registerAssetSection({ id: 'map', kind: 'scenario', order: 10, component: MapSection });

registerCommand({
  id: 'world.enlarge',
  title: 'Enlarge or shrink the world',
  group: 'World',
  icon: Maximize2,
  keys: 'Alt+KeyW',
  when,
  run() {
    showPanel('world');
    enlarged.value = !enlarged.value;
  },
});
