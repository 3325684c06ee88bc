import { useState } from 'preact/hooks';
import { type Graph, refOf } from '../graph';
import { Checkbox, Field, promptDialog, Select } from '../kit';
import { type EditOp, project } from '../project';
import type { Key, Type } from '../wire';
import { allSettings, checkIdentifier, freeName, keysInScope, keyTypes, typeChoices } from './scope';

/** A name that now exists, once the ops are applied. */
export interface Declaration {
  name: string;
  ops: EditOp[];
}

function KeyOptions({ draft, types, shareable }: { draft: Key; types: Type[]; shareable: boolean }) {
  const [, redraw] = useState({});
  const change = (fields: Partial<Key>) => redraw({ ...Object.assign(draft, fields) });
  return (
    <>
      <Field label="Type">
        <Select label="Type" value={draft.type} options={typeChoices(types)} onChange={(type) => change({ type })} />
      </Field>
      {shareable && (
        <Checkbox
          label="Shared by all agents"
          checked={draft.shared ?? false}
          onChange={(shared) => change({ shared })}
        />
      )}
    </>
  );
}

async function askForKey(noun: 'key' | 'setting', taken: readonly Key[], types: Type[], values?: string[]) {
  const draft: Key = { name: '', type: types[0] ?? 'bool' };
  const name = await promptDialog({
    title: `New ${noun}`,
    label: 'Name',
    action: `Add ${noun}`,
    validate: (text) => checkIdentifier(text, taken),
    body: <KeyOptions draft={draft} types={types} shareable={noun === 'key'} />,
  });
  if (name === undefined) return undefined;
  return { ...draft, name, values: draft.type === 'enum' ? (values ?? ['first', 'second']) : undefined };
}

/** Asks for a key to add to a graph's blackboard. A graph that has none gets one of its own. */
export async function declareKey(graph: Graph, types = keyTypes, values?: string[]): Promise<Declaration | undefined> {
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
