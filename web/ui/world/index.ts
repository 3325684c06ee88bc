// What other areas use of the World panel.
export { ghosts } from './watch';
