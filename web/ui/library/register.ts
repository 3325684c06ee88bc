import './library.css';
import { registerPage, registerSlotItem } from '../shell';
import { Library } from './library';
import { Peers } from './peers';

registerPage({ id: '', title: 'Library', component: Library });
registerSlotItem({ id: 'peers', slot: 'statusEnd', component: Peers, order: 10 });
