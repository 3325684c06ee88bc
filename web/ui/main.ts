// The client's entry: each area registers its panels and commands, and then the workbench starts.
import './kit/kit.css';
import './shell/index';
