import { batch } from '@preact/signals';
import { newId } from '../graph';
import { type MenuItem, promptDialog, toast } from '../kit';
import { project, sameRef } from '../project';
import { allKinds, closeTab, kinds, openAsset } from '../shell';
import type { Asset, Kind, NamesTarget, Ref } from '../wire';
import { freeName } from '../words';
import { confirmDeletion, renameEverywhere } from './names';
import { usesOf } from './uses';

const maxNameBytes = 200;

/** What is wrong with a name for an asset: the twin of asset.CheckName, so that a dialog can say so at once. */
export function checkAssetName(kind: Kind, name: string, except?: string): string | undefined {
  if (name === '') return 'Enter a name.';
  if (/\s/u.test(name)) return 'A name cannot hold spaces. Use - or _ instead.';
  if (/[/\\:*?"<>|\p{Cc}]|^\.\.?$/u.test(name))
    return 'A name is also a file’s name, so it cannot hold / \\ : * ? " < > or |.';
  if (new Blob([name]).size > maxNameBytes) return `A name can be ${maxNameBytes} bytes long at most.`;
  const taken = project
    .all(kind)
    .find((other) => other.name !== except && other.name.toLowerCase() === name.toLowerCase());
  return taken && `There is a ${kinds[kind].noun} named ${taken.name} already.`;
}

function blank(kind: Kind, name: string): Asset {
  switch (kind) {
    case 'tree':
      return { kind, name, nodes: [{ id: 'root', type: 'Root', x: 0, y: 0 }] };
    case 'machine': {
      const id = newId();
      return { kind, name, initial: id, states: [{ id, name: 'Idle', x: 0, y: 0 }] };
    }
    case 'blackboard':
      return { kind, name, keys: [] };
    case 'types':
      return { kind, name, types: [] };
    case 'settings':
      return { kind, name, settings: [] };
    case 'scenario':
      return { kind, name, agents: [] };
  }
}

function create(label: string, value: Asset): Ref {
  const asset = { kind: value.kind, name: value.name };
  batch(() => {
    project.edit(label, [{ op: 'create', asset, value }]);
    openAsset(asset);
  });
  return asset;
}

/** Asks for a name, makes an empty asset and opens it. */
export async function createAsset(kind: Kind): Promise<Ref | undefined> {
  const title = `New ${kinds[kind].noun}`;
  const name = await promptDialog({
    title,
    label: 'Name',
    action: 'Create',
    validate: (text) => checkAssetName(kind, text),
  });
  return name ? create(title, blank(kind, name)) : undefined;
}

export const newAssetItems = (): MenuItem[] =>
  allKinds.map((kind) => ({ label: `New ${kinds[kind].noun}`, icon: kinds[kind].icon, run: () => createAsset(kind) }));

export async function duplicateAsset({ kind, name: original }: Ref) {
  const name = await promptDialog({
    title: `Duplicate ${original}`,
    label: 'Name',
    value: freeName(`${original}-copy`, project.all(kind)),
    action: 'Duplicate',
    validate: (text) => checkAssetName(kind, text),
  });
  const asset = project.asset({ kind, name: original }).peek();
  if (name && asset) create(`Duplicate ${original}`, { ...asset, name });
}

export async function renameAsset({ kind, name }: Ref) {
  const to = await promptDialog({
    title: `Rename ${name}`,
    label: 'Name',
    value: name,
    action: 'Rename',
    validate: (text) => checkAssetName(kind, text, name),
  });
  if (to && to !== name) await renameEverywhere({ kind, name }, to);
}

/** The names that go when an asset does. */
function namesIn(asset: Asset): NamesTarget[] {
  if (asset.kind === 'types') return asset.types.map(({ name }) => ({ kind: 'type', name }));
  if (asset.kind !== 'settings') return [{ kind: asset.kind, name: asset.name }];
  return [
    ...asset.settings.map(({ name }) => ({ kind: 'setting', name }) as const),
    ...(asset.variants ?? []).map(({ name }) => ({ kind: 'variant', name }) as const),
  ];
}

/** Deletes an asset, after listing its uses if it has any. */
export async function deleteAsset({ kind, name }: Ref) {
  const ref = { kind, name };
  const asset = project.asset(ref).peek();
  if (!asset) return;
  const uses = (await Promise.all(namesIn(asset).map(usesOf))).flat().filter((use) => !sameRef(use.asset, ref));
  if (!(await confirmDeletion(kinds[kind].noun, name, uses))) return;
  batch(() => {
    closeTab(ref);
    project.edit(`Delete ${name}`, [{ op: 'delete', asset: ref }]);
  });
  const restore = () => project.asset(ref).peek() ?? create(`Restore ${name}`, asset);
  toast(`Deleted ${name}.`, { action: { label: 'Restore', run: restore } });
}
