// The client's entry: each area registers its panels and commands, and then the workbench starts.
import './kit/kit.css';
import './assets/register';
import './panels/register';
import './editors/register';
import './canvas/register';
import './debug/register';
import './fork/register';
import './history/register';
import './convert/register';
import './library/register';
import './tests/register';
import { startWorkbench } from './shell/start';
import './world/register';

const host = document.getElementById('app');
if (host) startWorkbench(host);
