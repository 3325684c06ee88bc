import { useState } from 'preact/hooks';
import { type Graph, refOf } from '../graph';
import { Checkbox, Field, promptDialog, Select } from '../kit';
import { type EditOp, project } from '../project';
import type { Key, Type } from '../wire';
import { freeName } from '../words';
import { allSettings, checkIdentifier, keysInScope, keyTypes, typeChoices } from './scope';

/** A name that exists once the ops are applied. */
export interface Declaration {
  name: string;
  ops: EditOp[];
}

/** What the designer has chosen so far. `values` is an enum's options as typed. */
type Draft = Pick<Key, 'type' | 'shared'> & { values: string };

function KeyOptions({ draft, types, shareable }: { draft: Draft; types: Type[]; shareable: boolean }) {
  const [, redraw] = useState({});
  const change = (fields: Partial<Draft>) => redraw({ ...Object.assign(draft, fields) });
  return (
    <>
      <Field label="Type">
        <Select label="Type" value={draft.type} options={typeChoices(types)} onChange={(type) => change({ type })} />
      </Field>
      {draft.type === 'enum' && (
        <Field label="Options" help="With commas between them.">
          <input
            type="text"
            class="input"
            aria-label="Options"
            placeholder="calm, angry"
            value={draft.values}
            onInput={(event) => change({ values: event.currentTarget.value })}
          />
        </Field>
      )}
      {shareable && (
        <Field label="">
          <Checkbox
            label="Shared by all agents"
            checked={draft.shared ?? false}
            onChange={(shared) => change({ shared })}
          />
        </Field>
      )}
    </>
  );
}

/** What a new enum offers until the designer names its options. */
export const firstOptions = ['first', 'second'];

/** Asks for the name and the type of a key, a setting, an input or an output. */
export async function askForKey(
  noun: string,
  taken: readonly Key[],
  types = keyTypes,
  values: string[] = [],
): Promise<Key | undefined> {
  const draft: Draft = { type: types[0] ?? 'bool', values: values.join(', ') };
  const name = await promptDialog({
    title: `New ${noun}`,
    label: 'Name',
    action: `Add ${noun}`,
    validate: (text) => checkIdentifier(text, taken),
    body: <KeyOptions draft={draft} types={types} shareable={noun === 'key'} />,
  });
  if (name === undefined) return undefined;
  const options = [...new Set(draft.values.split(/[,，、]/).map((value) => value.trim()))].filter(Boolean);
  const key = { name, type: draft.type, shared: draft.shared || undefined };
  return draft.type === 'enum' ? { ...key, values: options.length > 0 ? options : firstOptions } : key;
}

/** Asks for a key to add to a graph's blackboard. A graph that has none gets one of its own. */
export async function declareKey(graph: Graph, types?: Type[], values?: string[]): Promise<Declaration | undefined> {
  const key = await askForKey('key', keysInScope(graph), types, values);
  if (!key) return undefined;
  const name = graph.blackboard || freeName(graph.name, project.all('blackboard'));
  const asset = { kind: 'blackboard', name } as const;
  const ops: EditOp[] = project.asset(asset).peek()
    ? [{ op: 'insert', asset, path: ['keys'], value: key }]
    : [
        { op: 'create', asset, value: { ...asset, keys: [key] } },
        { op: 'set', asset: refOf(graph), path: ['blackboard'], value: name },
      ];
  return { name: key.name, ops };
}

/** Asks for a setting to add to the project's first set of settings, which is made if there is none. */
export async function declareSetting(types: Type[], values?: string[]): Promise<Declaration | undefined> {
  const setting = await askForKey('setting', allSettings(), types, values);
  if (!setting) return undefined;
  const [first] = project.all('settings');
  const asset = { kind: 'settings', name: first?.name ?? 'tuning' } as const;
  const op: EditOp = first
    ? { op: 'insert', asset, path: ['settings'], value: setting }
    : { op: 'create', asset, value: { ...asset, settings: [setting] } };
  return { name: setting.name, ops: [op] };
}
