import { computed, effect } from '@preact/signals';
import { ChevronDown, X } from 'lucide-preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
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

/** Puts a tab at a place among the others. */
function placeTab(ref: Ref, at: number) {
  const others = opened.peek().filter((other) => !sameRef(other, ref));
  const next = tabs.peek().filter((other) => !sameRef(other, ref))[Math.max(0, at)];
  opened.value = others.toSpliced(next ? others.indexOf(next) : others.length, 0, ref);
}

export function moveTab(ref: Ref, by: number) {
  placeTab(ref, tabs.peek().findIndex((other) => sameRef(other, ref)) + by);
}

/** While the button is held, the tab trades places with each one whose middle the pointer passes. */
function dragTab(down: PointerEvent, ref: Ref) {
  const tab = (down.currentTarget as Element).parentElement;
  if (down.button !== 0 || down.pointerType === 'touch' || !tab) return;
  const over = new AbortController();
  const follow = ({ x }: PointerEvent) => {
    const others = [...(tab.parentElement?.children ?? [])].filter((other) => other !== tab);
    const boxes = others.map((other) => other.getBoundingClientRect());
    placeTab(ref, boxes.filter(({ left, width }) => left + width / 2 < x).length);
  };
  addEventListener('pointermove', follow, { signal: over.signal });
  for (const end of ['pointerup', 'pointercancel']) addEventListener(end, () => over.abort(), { signal: over.signal });
}

function listTabs(button: Element) {
  openMenu(
    button,
    tabs.peek().map((ref) => ({ label: ref.name, icon: kinds[ref.kind].icon, run: () => openAsset(ref) })),
  );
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

function Tab({ asset }: { asset: Ref }) {
  const { icon: Glyph, noun } = kinds[asset.kind];
  const isOpen = sameRef(asset, current.value);
  return (
    <div class={classes('tab', isOpen && 'open')}>
      <a
        href={assetUrl(asset).href}
        title={`${asset.name} (${noun})`}
        aria-current={isOpen ? 'page' : undefined}
        draggable={false}
        onPointerDown={(event) => dragTab(event, asset)}
        onClick={inPage(() => openAsset(asset))}
        onAuxClick={(event) => event.button === 1 && inPage(() => closeTab(asset))(event)}
        onContextMenu={(event) => tabMenu(event, asset)}
      >
        <Glyph aria-hidden="true" />
        <span class="ellipsis">{asset.name}</span>
      </a>
      {isOpen && <IconButton small icon={X} label={`Close ${asset.name}`} onClick={() => closeTab(asset)} />}
    </div>
  );
}

export function Tabs() {
  const strip = useRef<HTMLDivElement>(null);
  const [overflows, setOverflows] = useState(false);
  useLayoutEffect(() => {
    const element = strip.current;
    if (!element) return;
    // The toolbar beside it changes its width with the asset, after this has been laid out.
    const sizes = new ResizeObserver(() => {
      element.querySelector('.open')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
      setOverflows(element.scrollWidth > (element.parentElement?.clientWidth ?? 0));
    });
    sizes.observe(element);
    return () => sizes.disconnect();
  }, [current.value, tabs.value.length]);
  return (
    <nav class="tabs" aria-label="Open assets">
      <div ref={strip} class="tab-strip" onWheel={(event) => event.currentTarget.scrollBy(event.deltaY, 0)}>
        {tabs.value.map((ref) => (
          <Tab key={refKey(ref)} asset={ref} />
        ))}
      </div>
      {overflows && (
        <IconButton
          small
          icon={ChevronDown}
          label="All open tabs"
          aria-haspopup="menu"
          onClick={(event) => listTabs(event.currentTarget)}
        />
      )}
    </nav>
  );
}
