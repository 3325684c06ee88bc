import { computed, effect } from '@preact/signals';
import { X } from 'lucide-preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { classes, IconButton, openMenu, storedSignal } from '../kit';
import { project, refKey, sameRef } from '../project';
import type { Ref } from '../wire';
import { assetUrl, inPage } from './address';
import { kinds } from './kinds';
import { current, openAsset, openPage } from './navigation';
import { menuItemsFor } from './registry';

const opened = storedSignal<readonly Ref[]>('tabs', []);

/** A deleted asset keeps its place, so that an undo brings its tab back. */
const tabs = computed(() => opened.value.filter((ref) => sameRef(ref, current.value) || project.asset(ref).value));

export function keepTabs() {
  project.onRename((from, to) => {
    opened.value = opened.peek().flatMap((ref) => (sameRef(ref, from) ? to : sameRef(ref, to) ? [] : ref));
  });
  effect(() => {
    const ref = current.value;
    if (ref && !opened.peek().some((other) => sameRef(other, ref))) opened.value = [...opened.peek(), ref];
  });
}

export function closeTab(ref: Ref) {
  const at = tabs.peek().findIndex((other) => sameRef(other, ref));
  const neighbour = tabs.peek()[at + 1] ?? tabs.peek()[at - 1];
  opened.value = opened.peek().filter((other) => !sameRef(other, ref));
  if (!sameRef(ref, current.peek())) return;
  if (neighbour) openAsset(neighbour);
  else openPage();
}

export function stepTab(by: number) {
  const all = tabs.peek();
  const next = all.at((all.findIndex((ref) => sameRef(ref, current.peek())) + by) % all.length);
  if (next) openAsset(next);
}

function tabMenu(event: MouseEvent, ref: Ref) {
  event.preventDefault();
  const closeOthers = () => {
    opened.value = [ref];
    openAsset(ref);
  };
  openMenu(event, [
    { label: 'Close tab', run: () => closeTab(ref) },
    { label: 'Close other tabs', disabled: tabs.peek().length < 2, run: closeOthers },
    'separator',
    ...menuItemsFor({ target: 'asset', ref }),
  ]);
}

export function Tabs() {
  const strip = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    strip.current?.querySelector('.open')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [current.value, tabs.value.length]);
  return (
    <nav
      ref={strip}
      class="tabs"
      aria-label="Open assets"
      onWheel={(event) => event.currentTarget.scrollBy(event.deltaY, 0)}
    >
      {tabs.value.map((ref) => {
        const { icon: Glyph, noun } = kinds[ref.kind];
        const isOpen = sameRef(ref, current.value);
        return (
          <div key={refKey(ref)} class={classes('tab', isOpen && 'open')}>
            <a
              href={assetUrl(ref).href}
              title={`${ref.name} (${noun})`}
              aria-current={isOpen ? 'page' : undefined}
              onClick={inPage(() => openAsset(ref))}
              onAuxClick={(event) => event.button === 1 && inPage(() => closeTab(ref))(event)}
              onContextMenu={(event) => tabMenu(event, ref)}
            >
              <Glyph aria-hidden="true" />
              <span class="ellipsis">{ref.name}</span>
            </a>
            <IconButton small icon={X} label={`Close ${ref.name}`} onClick={() => closeTab(ref)} />
          </div>
        );
      })}
    </nav>
  );
}
