// Selecting, adding, renaming and deleting keys, inputs, outputs and settings.
import { computed } from '@preact/signals';
import { deleteNamed, renameEverywhere } from '../assets/names';
import { isGraph } from '../graph';
import { promptDialog } from '../kit';
import { project } from '../project';
import { currentAsset, selection, showPanel } from '../shell';
import type { Asset, Key, NamesTarget, Type } from '../wire';
import { askForKey, declareKey, firstOptions } from './new-key';
import { allSettings, blackboardKeys, checkIdentifier, type DeclaredKey, keysInScope } from './scope';
import { Subject } from './subject';

export const keyNouns = { keys: 'key', inputs: 'input', outputs: 'output', settings: 'setting' };

/** The keys that an asset declares or can name. */
export function keysOf(asset: Asset | undefined): DeclaredKey[] {
  if (isGraph(asset)) return keysInScope(asset);
  if (asset?.kind === 'settings') return allSettings();
  return asset?.kind === 'blackboard' ? blackboardKeys(asset.name) : [];
}

// In a graph a key's name could also be a part's id, but no id holds a colon.
const prefix = 'key:';

export const selectedKey = computed(() => {
  const [id, another] = selection.value;
  return another ? undefined : keysOf(currentAsset.value).find(({ name }) => id === name || id === prefix + name);
});

export function selectKey(name: string) {
  const id = isGraph(currentAsset.peek()) ? prefix + name : name;
  if (selection.peek().join() !== id) selection.value = [id];
  showPanel('inspector');
}

export function keySubject(key: DeclaredKey): Subject<Key> {
  return new Subject(key.owner, [{ path: [key.list, key.name], value: key, part: key.name }]);
}

export function targetOf({ owner, list, name }: DeclaredKey): NamesTarget {
  return { kind: list === 'settings' ? 'setting' : 'key', owner, name };
}

export async function addKey(asset: Asset, list: DeclaredKey['list']) {
  const label = `Add ${keyNouns[list]}`;
  if (isGraph(asset) && list === 'keys') {
    const made = await declareKey(asset);
    if (made) project.edit(label, made.ops);
    return;
  }
  const key = await askForKey(keyNouns[list], keysOf(asset));
  if (!key) return;
  project.edit(label, [{ op: 'insert', asset: { kind: asset.kind, name: asset.name }, path: [list], value: key }]);
  if (!isGraph(asset)) selectKey(key.name);
}

export function checkKeyName(key: DeclaredKey, name: string) {
  const others = keysOf(project.asset(key.owner).peek()).filter((other) => other.name !== key.name);
  return checkIdentifier(name.trim(), others);
}

export async function renameKey(key: DeclaredKey, to: string) {
  await renameEverywhere(targetOf(key), to, () => selectedKey.peek()?.name === key.name && selectKey(to));
}

export async function askToRenameKey(key: DeclaredKey) {
  const to = await promptDialog({
    title: `Rename ${key.name}`,
    label: 'Name',
    value: key.name,
    action: 'Rename',
    validate: (name) => checkKeyName(key, name),
  });
  if (to && to !== key.name) await renameKey(key, to);
}

/** A variant's value for a setting means nothing once the setting has gone, or has another type. */
function forgetVariantValues({ list, name }: DeclaredKey) {
  return (list === 'settings' ? project.all('settings') : []).flatMap((asset) =>
    (asset.variants ?? [])
      .filter(({ values = {} }) => Object.hasOwn(values, name))
      .map((variant) => ({
        op: 'set' as const,
        asset: { kind: asset.kind, name: asset.name },
        path: ['variants', variant.name, 'values', name],
      })),
  );
}

export function deleteKey(key: DeclaredKey) {
  const remove = { op: 'remove', asset: key.owner, path: [key.list, key.name] } as const;
  return deleteNamed(targetOf(key), keyNouns[key.list], [...forgetVariantValues(key), remove]);
}

export function retypeKey(key: DeclaredKey, type: Type) {
  const subject = keySubject(key);
  const stale =
    key.type === 'int' && type === 'float'
      ? []
      : [...subject.field('default').ops(undefined), ...forgetVariantValues(key)];
  subject
    .field('type')
    .set(type, [...stale, ...subject.field('values').ops(type === 'enum' ? firstOptions : undefined)]);
}
