// The fields of what is on the map.
import { Trash2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { Field, IconButton, NumberField, Section, Select, TextField } from '../../kit';
import { type MapEdits, maxMapSide } from './edits';
import { type Fields, type Handle, listOf, numberOf, type Path, textOf } from './model';
import { deleteSelected } from './tools';

/** Makes the rows of a form for the fields of one object in the scenario. */
function rowsFor(edits: MapEdits, path: Path, fields: Fields) {
  const set = (name: string, label: string, value: unknown) =>
    edits.setField(`Set ${label.toLowerCase()}`, [...path, name], value);
  return {
    number: (name: string, label: string, range: { placeholder: string; unit?: string; min: number; max: number }) => (
      <Field label={label}>
        <NumberField label={label} {...range} value={numberOf(fields[name])} onCommit={(n) => set(name, label, n)} />
      </Field>
    ),
    choice: (name: string, label: string, usual: string, others: string[]) => (
      <Field label={label}>
        <Select
          label={label}
          value={fields[name] === usual ? '' : textOf(fields[name])}
          options={[{ value: '', label: usual }, ...others]}
          onChange={(value) => set(name, label, value || undefined)}
        />
      </Field>
    ),
    tags: () => (
      <Field label="Tags">
        <TextField
          label="Tags"
          placeholder="with commas between"
          value={listOf(fields.tags).join(', ')}
          onCommit={(text) => {
            const tags = text.split(/[,，、]/).flatMap((tag) => tag.trim() || []);
            set('tags', 'Tags', tags.length ? tags : undefined);
          }}
        />
      </Field>
    ),
  };
}

export function MapSize({ edits, children }: { edits: MapEdits; children?: ComponentChildren }) {
  const { width, height } = edits.arena;
  const side = { integer: true, min: 3, max: maxMapSide, unit: 'm' };
  return (
    <Section title="Map" actions={children}>
      <Field label="Width">
        <NumberField label="Width" {...side} value={width} onCommit={(n) => n && edits.resize(n, height)} />
      </Field>
      <Field label="Height">
        <NumberField label="Height" {...side} value={height} onCommit={(n) => n && edits.resize(width, n)} />
      </Field>
    </Section>
  );
}

export function GroupForm({ edits, group }: { edits: MapEdits; group: number }) {
  const { name = '', body = {} } = edits.arena.groups[group] ?? {};
  const row = rowsFor(edits, ['agents', group, 'body'], body);
  return (
    <Section title={`${name} on the map`}>
      {row.number('facing', 'Facing', { placeholder: 'any way', unit: '°', min: -360, max: 360 })}
      {row.choice('route', 'Route', 'none', edits.routeNames())}
      {row.tags()}
    </Section>
  );
}

const titles = { doors: 'Door', items: 'Item', places: 'Place', routes: 'Route' };

/** The form for what is selected on the map. */
export function HandleForm({ edits, handle }: { edits: MapEdits; handle: Handle }) {
  const { kind, owner, fields } = handle;
  if (kind === 'spawn' || kind === 'area') return <GroupForm edits={edits} group={owner} />;
  const row = rowsFor(edits, ['setup', kind, owner], fields);
  const taken = kind === 'routes' ? edits.routeNames() : edits.thingNames();
  const validate = (name: string) => {
    if (!name.trim()) return 'Enter a name.';
    return taken.includes(name.trim()) ? 'Something else on the map has that name.' : undefined;
  };
  const remove = <IconButton icon={Trash2} label={`Delete ${handle.label}`} onClick={deleteSelected} />;
  return (
    <Section title={titles[kind]} actions={remove}>
      <Field label="Name">
        <TextField
          label="Name"
          value={textOf(fields.name)}
          validate={validate}
          onCommit={(name) => edits.rename(handle, name.trim())}
        />
      </Field>
      {kind === 'doors' && row.choice('state', 'State', 'closed', ['open', 'locked', 'broken'])}
      {kind === 'doors' && row.choice('key', 'Key', 'none', edits.thingNames(['items']))}
      {kind === 'doors' && row.number('health', 'Health', { placeholder: '100', min: 1, max: 1e6 })}
      {kind === 'items' && row.number('heals', 'Heals', { placeholder: '0', min: 0, max: 1e6 })}
      {kind !== 'routes' && row.tags()}
    </Section>
  );
}
