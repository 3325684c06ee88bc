import { useSignal } from '@preact/signals';
import { Plus, Upload, X } from 'lucide-preact';
import { createAsset, newAssetItems } from '../assets';
import { Button, Empty, IconButton, MenuButton, SearchField, storedSignal } from '../kit';
import { project, refKey } from '../project';
import { allKinds, kinds, openAsset, openPage, runCommand } from '../shell';
import { pages } from '../shell/registry';
import { Card } from './card';
import { search } from './contents';

const suggested = storedSignal('suggested', false);
const firstTree = { kind: 'tree', name: 'guard' } as const;

function Suggestion() {
  if (suggested.value || !project.asset(firstTree).value) return null;
  const dismiss = () => {
    suggested.value = true;
  };
  return (
    <aside class="library-suggestion" aria-label="Something to try">
      <div class="grow">
        <strong>Try this first</strong>
        <p>
          Open the guard and press Run. Then drag a branch past its neighbour, and watch the guards change their minds.
        </p>
      </div>
      <Button
        kind="primary"
        onClick={() => {
          dismiss();
          openAsset(firstTree);
        }}
      >
        Open the guard
      </Button>
      <IconButton icon={X} label="Dismiss the suggestion" onClick={dismiss} />
    </aside>
  );
}

function Shelves({ query }: { query: string }) {
  const found = search(project.assets.value, query);
  if (project.assets.value.length === 0) {
    return (
      <Empty>
        This project is empty. Make a tree, or drop a file from another tool on this page.
        <Button kind="primary" onClick={() => createAsset('tree')}>
          Make a tree
        </Button>
      </Empty>
    );
  }
  if (found.length === 0) return <Empty>No asset has “{query}” in its name, its comment or its parts.</Empty>;
  return (
    <>
      {allKinds.map((kind) => {
        const assets = found.filter((asset) => asset.kind === kind);
        return (
          assets.length > 0 && (
            <section key={kind} aria-label={kinds[kind].plural}>
              <h2>
                {kinds[kind].plural} <span class="muted">{assets.length}</span>
              </h2>
              <ul class="library-shelf">
                {assets.map((asset) => (
                  <Card key={refKey(asset)} asset={asset} />
                ))}
              </ul>
            </section>
          )
        );
      })}
    </>
  );
}

export function Library() {
  const query = useSignal('');
  return (
    <div class="library">
      <div class="library-head">
        <h1>Library</h1>
        <SearchField
          label="Search the library"
          value={query.value}
          onInput={(text) => {
            query.value = text;
          }}
        />
        <span class="grow" />
        {pages.value.map(
          ({ id, title }) =>
            id && (
              <Button key={id} kind="quiet" onClick={() => openPage(id)}>
                {title}
              </Button>
            ),
        )}
        <Button icon={Upload} onClick={() => runCommand('convert.import')}>
          Import…
        </Button>
        <MenuButton icon={Plus} items={newAssetItems}>
          New
        </MenuButton>
      </div>
      <Suggestion />
      <Shelves query={query.value} />
    </div>
  );
}
