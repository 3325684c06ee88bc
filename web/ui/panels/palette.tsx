import { computed } from '@preact/signals';
import { useState } from 'preact/hooks';
import { addStateToSelection, addToSelection, dragFromPalette } from '../canvas';
import { fits, namespaceOf, type StateKind, stateKindsFor, typeTitle } from '../graph';
import { Empty, fuzzyFilter, isComposing, SearchField } from '../kit';
import { project } from '../project';
import { currentGraph, kinds, typeIcon } from '../shell';
import type { Machine, NodeType, Role } from '../wire';
import { stepFocus } from './step-focus';

const STATES = 'States';
const headings: Record<Role, string> = {
  composite: 'Composites',
  task: 'Tasks',
  condition: 'Conditions',
  decorator: 'Decorators',
  service: 'Services',
  root: 'Event roots',
};

/** The everyday types come first, then the other built-ins, then each namespace. */
const shelfOf = (type: NodeType) =>
  /^(Selector|Sequence|Blackboard|Expression)$/.test(type.name) ? '' : `.${namespaceOf(type)}`;

/** A row of the palette: a node type, or a sort of state. */
interface Entry {
  sort: NodeType | StateKind;
  heading: string;
  label: string;
  keywords?: string;
}

const add = ({ sort }: Entry) => ('fields' in sort ? addStateToSelection(sort) : addToSelection(sort.name));

function PaletteRow({ entry }: { entry: Entry }) {
  const { sort, label } = entry;
  const type = 'fields' in sort ? undefined : sort;
  const Glyph = type ? typeIcon(type) : kinds.machine.icon;
  return (
    <button
      type="button"
      class={`list-row palette-row role-${type?.role ?? 'composite'}`}
      data-type={type?.name}
      title={'fields' in sort ? sort.help : sort.comment}
      onPointerDown={(event) => dragFromPalette(sort, event)}
      onClick={() => add(entry)}
    >
      <span class="palette-swatch">
        <Glyph aria-hidden="true" />
      </span>
      <span class="grow ellipsis">{label}</span>
      {type && <span class="list-note ellipsis">{namespaceOf(type)}</span>}
    </button>
  );
}

// A tree's edits change nothing here, so they do not redraw the list.
const openMachine = computed(() => (currentGraph.value?.kind === 'machine' ? currentGraph.value : undefined));

function entriesFor(machine: Machine | undefined): Entry[] {
  const states = (machine ? stateKindsFor(machine) : []).map((sort) => ({ sort, heading: STATES, label: sort.label }));
  const types = project.nodeTypes.value
    .filter((type) => (machine ? fits(type, 'action') : type.name !== 'Root'))
    .map((sort) => ({ sort, heading: headings[sort.role], label: typeTitle(sort.name), keywords: sort.name }))
    .sort((a, b) => shelfOf(a.sort).localeCompare(shelfOf(b.sort)) || a.label.localeCompare(b.label));
  return [...states, ...types];
}

/** Everything that can be added, to drag onto the canvas, or to click to add at the selection. */
export function Palette() {
  const [query, setQuery] = useState('');
  const found = fuzzyFilter(query, entriesFor(openMachine.value));
  const groups: [string, Entry[]][] = query.trim()
    ? [['Matches', found]]
    : [STATES, ...Object.values(headings)].map((heading) => [heading, found.filter((one) => one.heading === heading)]);
  const onKeyDown = (event: KeyboardEvent) => {
    const fromSearch = event.target instanceof HTMLInputElement && !isComposing(event);
    if (fromSearch && event.key === 'Enter' && query.trim() && found[0]) add(found[0]);
    else stepFocus(event);
  };
  return (
    <div class="searchable" role="group" aria-label="Node types" onKeyDown={onKeyDown}>
      <div class="row">
        <SearchField label="Search node types" value={query} onInput={setQuery} />
      </div>
      <div class="searchable-list">
        {found.length === 0 && <Empty>Nothing matches.</Empty>}
        {groups
          .filter(([, entries]) => entries.length > 0)
          .map(([heading, entries]) => (
            <div key={heading} role="group" aria-label={heading}>
              <h2 class="list-heading">{heading}</h2>
              {entries.map((entry) => (
                <PaletteRow key={entry.keywords ?? entry.label} entry={entry} />
              ))}
            </div>
          ))}
      </div>
    </div>
  );
}
