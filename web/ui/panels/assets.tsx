import { Plus } from 'lucide-preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { newAssetItems } from '../assets';
import { Empty, fuzzyFilter, MenuButton, openMenu, SearchField } from '../kit';
import { project, refKey, sameRef } from '../project';
import { allKinds, assetUrl, current, inPage, kinds, menuItemsFor, openAsset } from '../shell';
import type { Ref } from '../wire';
import { stepFocus } from './step-focus';

function AssetRow({ asset, hasErrors }: { asset: Ref; hasErrors: boolean }) {
  const Glyph = kinds[asset.kind].icon;
  return (
    <a
      class="list-row"
      href={assetUrl(asset).href}
      aria-current={sameRef(asset, current.value)}
      onClick={inPage(() => openAsset(asset))}
      onContextMenu={(event) => {
        event.preventDefault();
        openMenu(event, menuItemsFor({ target: 'asset', ref: asset }));
      }}
    >
      <Glyph aria-hidden="true" />
      <span class="grow ellipsis">{asset.name}</span>
      {hasErrors && <span class="outline-problem error" title="It has errors" aria-hidden="true" />}
    </a>
  );
}

export function Assets() {
  const [query, setQuery] = useState('');
  const found = fuzzyFilter(
    query,
    project.refs.value.map((ref) => ({ ref, label: ref.name })),
  );
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' });
  }, [current.value]);
  const faulty = new Set(project.problems.value.filter((p) => p.severity === 'error').map((p) => refKey(p.asset)));
  return (
    <div class="searchable" role="group" aria-label="All assets" onKeyDown={stepFocus}>
      <div class="row">
        <SearchField label="Search assets" value={query} onInput={setQuery} />
        <MenuButton
          class="icon-only"
          kind="quiet"
          icon={Plus}
          aria-label="New asset"
          title="New asset"
          items={newAssetItems}
        />
      </div>
      <div ref={list} class="searchable-list">
        {found.length === 0 && <Empty>Nothing matches.</Empty>}
        {allKinds
          .filter((kind) => found.some(({ ref }) => ref.kind === kind))
          .map((kind) => (
            <div key={kind} role="group" aria-label={kinds[kind].plural}>
              <h2 class="list-heading">{kinds[kind].plural}</h2>
              {found.map(
                ({ ref }) =>
                  ref.kind === kind && <AssetRow key={ref.name} asset={ref} hasErrors={faulty.has(refKey(ref))} />,
              )}
            </div>
          ))}
      </div>
    </div>
  );
}
