import { computed } from '@preact/signals';
import { CircleHelp, Moon, Redo2, Search, Sun, Undo2 } from 'lucide-preact';
import { Button, classes, Empty, formatKeys, IconButton, theme } from '../kit';
import { project, urlOf } from '../project';
import { inPage } from './address';
import { Boundary } from './boundary';
import { runCommand } from './commands';
import { Bottom, LeftSide, RightSide } from './dock';
import { kinds } from './kinds';
import { current, currentAsset, openPage, page, showsOtherVersion } from './navigation';
import { editors, pages, panelsHidden, type Slot, slotItems } from './registry';
import { Tabs } from './tabs';

function SlotItems({ slot }: { slot: Slot }) {
  return (
    <>
      {slotItems.value
        .filter((item) => item.slot === slot)
        .map((item) => (
          <Boundary key={item.id}>
            <item.component />
          </Boundary>
        ))}
    </>
  );
}

function Logo() {
  return (
    <svg viewBox="0 0 20 20" width="20" height="20" aria-hidden="true">
      <path d="M10 2v16M6 4v2a3 3 0 0 0 3 3h2a3 3 0 0 0 3-3V4M2 7v3a4 4 0 0 0 4 4h8a4 4 0 0 0 4-4V7" />
    </svg>
  );
}

function UndoButtons() {
  const [undo, redo] = [project.undoLabel.value, project.redoLabel.value];
  return (
    <>
      <IconButton
        icon={Undo2}
        label="Undo"
        title={`Undo ${undo ?? ''}`}
        disabled={!undo}
        onClick={() => runCommand('undo')}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        title={`Redo ${redo ?? ''}`}
        disabled={!redo}
        onClick={() => runCommand('redo')}
      />
    </>
  );
}

function TopBar() {
  const dark = theme.value === 'dark';
  return (
    <header class="top-bar">
      <a class="logo" href={urlOf('')} title="The library of all assets" onClick={inPage(openPage)}>
        <Logo />
        Espalier
      </a>
      <Tabs />
      <div class="toolbar row">
        <SlotItems slot="toolbar" />
      </div>
      <div class="top-end">
        <UndoButtons />
        <button
          type="button"
          class="search-button"
          aria-label="Search nodes, keys, commands"
          onClick={() => runCommand('search')}
        >
          <Search aria-hidden="true" />
          <span class="grow ellipsis">Search</span>
          <kbd>{formatKeys('$mod+k')}</kbd>
        </button>
        <IconButton
          icon={dark ? Sun : Moon}
          label={dark ? 'Light theme' : 'Dark theme'}
          onClick={() => runCommand(dark ? 'theme.light' : 'theme.dark')}
        />
        <IconButton icon={CircleHelp} label="Keyboard shortcuts" onClick={() => runCommand('shortcuts')} />
      </div>
    </header>
  );
}

function SaveState() {
  const { status, text } = project.saveState.value;
  return (
    <span class={classes('save-state ellipsis', status)} role="status" title={text}>
      {text}
    </span>
  );
}

function StatusBar() {
  return (
    <footer class="status-bar">
      <SlotItems slot="status" />
      <SaveState />
      <span class="grow" />
      <SlotItems slot="statusEnd" />
    </footer>
  );
}

function Missing({ what }: { what: string }) {
  return (
    <Empty>
      There is no {what}.<Button onClick={() => openPage()}>Go to the library</Button>
    </Empty>
  );
}

const exists = computed(() => currentAsset.value !== undefined || showsOtherVersion.value);

function EditorView() {
  const ref = current.value;
  const Editor = ref && editors.value[ref.kind];
  if (!ref || !Editor) return null;
  return exists.value ? <Editor /> : <Missing what={`${kinds[ref.kind].noun} named “${ref.name}”`} />;
}

function PageView() {
  const found = pages.value.find(({ id }) => id === (page.value[0] ?? ''));
  return (
    <main class="page">
      <SlotItems slot="banner" />
      <Boundary key={found?.id}>{found ? <found.component /> : <Missing what="such page" />}</Boundary>
    </main>
  );
}

function Desk() {
  return (
    <div class="desk">
      <div class="desk-main">
        <div class="desk-upper">
          {!panelsHidden.value && <LeftSide />}
          <main class="stage">
            <SlotItems slot="banner" />
            <div class="editor">
              <Boundary>
                <EditorView />
              </Boundary>
            </div>
          </main>
        </div>
        {!panelsHidden.value && <Bottom />}
      </div>
      {!panelsHidden.value && <RightSide />}
    </div>
  );
}

const showsAsset = computed(() => current.value !== undefined);

// The node types come a moment after the assets, and nothing can be added without them.
const knowsTypes = computed(() => project.nodeTypes.value.length > 0);

export function Workbench() {
  const ready = project.ready.value;
  return (
    <div class="workbench" data-ready={String(ready && knowsTypes.value)}>
      <TopBar />
      {!ready ? <main class="page" /> : showsAsset.value ? <Desk /> : <PageView />}
      <StatusBar />
      <SlotItems slot="overlay" />
    </div>
  );
}
