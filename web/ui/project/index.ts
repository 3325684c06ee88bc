import { parseJson, stringifyJson } from './json';
import { Project } from './project';
import type { Backlog } from './replica';
import { urlOf } from './urls';

export { parseJson, stringifyJson } from './json';
export type { EditOp, EditOptions, SaveState } from './project';
export { CallError } from './socket';
export { assetUrl, pathOf, refOfUrl, urlOf } from './urls';
export { agentCount, equal, refKey, sameRef } from './value';

const backlogKey = `espalier.unsaved ${urlOf('')}`;

/** Takes the edits that were unsaved when this tab was last reloaded. */
function takeBacklog(): Backlog | undefined {
  const text = sessionStorage.getItem(backlogKey);
  sessionStorage.removeItem(backlogKey);
  return text ? (parseJson(text) as Backlog) : undefined;
}

export const project = new Project(() => new WebSocket(urlOf('ws').replace(/^http/, 'ws')), takeBacklog());
project.connect();

addEventListener('pagehide', () => {
  const backlog = project.backlog();
  if (backlog.edits.length > 0) sessionStorage.setItem(backlogKey, stringifyJson(backlog));
});
// A page that comes back from the browser's cache still has its edits.
addEventListener('pageshow', () => sessionStorage.removeItem(backlogKey));
addEventListener('beforeunload', (event) => {
  if (project.backlog().edits.length > 0) event.preventDefault();
});
