// Keeps the browser's address and title in step with what is shown. The query belongs to the debugger.
import { effect } from '@preact/signals';
import { assetUrl as addressOf, pathOf, project, refOfUrl, sameRef, urlOf } from '../project';
import type { Ref } from '../wire';
import { current, openAsset, openPage, page, selection } from './navigation';
import { pages } from './registry';

/** The address of an asset or of one of its parts: `trees/guard#chase`. */
export function assetUrl(ref: Ref, partId?: string): URL {
  return new URL(partId ? `#${encodeURIComponent(partId)}` : '', addressOf(ref));
}

function showAddress() {
  try {
    const ref = refOfUrl(location);
    if (ref) openAsset({ ...ref, name: ref.name.normalize('NFC') }, decodeURIComponent(location.hash.slice(1)));
    else openPage(...pathOf(location));
  } catch {
    openPage();
  }
}

function shownUrl() {
  const [only, another] = selection.value;
  const url = current.value
    ? assetUrl(current.value, another ? undefined : only)
    : new URL(urlOf(page.value.map(encodeURIComponent).join('/')));
  url.search = location.search;
  return url;
}

// Browsers refuse a page that rewrites its address many times a second, as a held arrow key would.
const selectionDelayMs = 200;

export function followAddress() {
  showAddress();
  history.replaceState(history.state, '', shownUrl());
  addEventListener('popstate', showAddress);

  project.onRename((from, to) => {
    if (!sameRef(from, current.peek())) return;
    current.value = to;
    history.replaceState(history.state, '', shownUrl());
  });

  effect(() => {
    const url = shownUrl();
    const title = current.value?.name ?? pages.value.find(({ id }) => id === page.value[0])?.title;
    if (url.pathname !== location.pathname) history.pushState(null, '', url);
    document.title = title ? `${title} · Espalier` : 'Espalier';
    if (url.hash === location.hash) return;
    const timer = setTimeout(() => history.replaceState(history.state, '', shownUrl()), selectionDelayMs);
    return () => clearTimeout(timer);
  });
}

/** Makes a link's plain click stay in the page, and leaves the others (a new tab, say) to the browser. */
export const inPage = (go: () => void) => (event: MouseEvent) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go();
};
