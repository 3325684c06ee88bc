import { useState } from 'preact/hooks';
import { addToSelection, dragFromPalette } from '../canvas';
import { fits, namespaceOf, typeTitle } from '../graph';
import { Empty, fuzzyFilter, isComposing, SearchField } from '../kit';
import { project } from '../project';
import { current, typeIcon } from '../shell';
import type { NodeType, Role } from '../wire';
import { stepFocus } from './step-focus';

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

function PaletteRow({ type }: { type: NodeType }) {
  const Glyph = typeIcon(type);
  return (
    <button
      type="button"
      class={`list-row palette-row role-${type.role}`}
      data-type={type.name}
      title={type.comment}
      onPointerDown={(event) => dragFromPalette(type.name, event)}
      onClick={() => addToSelection(type.name)}
    >
      <span class="palette-swatch">
        <Glyph aria-hidden="true" />
      </span>
      <span class="grow ellipsis">{typeTitle(type.name)}</span>
      <span class="list-note ellipsis">{namespaceOf(type)}</span>
    </button>
  );
}

/** Every type of node, to drag onto the canvas, or to click to add under the selection. */
export function Palette() {
  const [query, setQuery] = useState('');
  const inMachine = current.value?.kind === 'machine';
  const all = project.nodeTypes.value
    .filter((type) => (inMachine ? fits(type, 'action') : type.name !== 'Root'))
    .map((type) => ({ type, label: typeTitle(type.name), keywords: type.name }))
    .sort((a, b) => shelfOf(a.type).localeCompare(shelfOf(b.type)) || a.label.localeCompare(b.label));
  const found = fuzzyFilter(query, all).map(({ type }) => type);
  const groups: [string, NodeType[]][] = query.trim()
    ? [['Matches', found]]
    : Object.entries(headings).map(([role, heading]) => [heading, found.filter((type) => type.role === role)]);
  const onKeyDown = (event: KeyboardEvent) => {
    const fromSearch = event.target instanceof HTMLInputElement && !isComposing(event);
    if (fromSearch && event.key === 'Enter' && query.trim() && found[0]) addToSelection(found[0].name);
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
          .filter(([, types]) => types.length > 0)
          .map(([heading, types]) => (
            <div key={heading} role="group" aria-label={heading}>
              <h2 class="list-heading">{heading}</h2>
              {types.map((type) => (
                <PaletteRow key={type.name} type={type} />
              ))}
            </div>
          ))}
      </div>
    </div>
  );
}
