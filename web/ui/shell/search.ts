// Ctrl+K. The page holds the whole project, so it searches without the server.
import { ChevronRight, KeyRound, PanelLeft } from 'lucide-preact';
import { descriptionOf, type Graph, isGraph, partsOf, textOf, typeTable, typeTitle } from '../graph';
import { formatKeys, type PickerItem, pick } from '../kit';
import { project, sameRef } from '../project';
import type { Asset } from '../wire';
import { applies, commands, keysOf, runCommand } from './commands';
import { offeredPanels } from './dock';
import { kinds, partIcon } from './kinds';
import { current, openAsset } from './navigation';
import { showPanel } from './registry';

type Item = PickerItem<() => unknown>;

function commandItems(): Item[] {
  const offered = commands.value.filter((command) => !command.hidden && applies(command));
  return [
    ...offered.map((command) => ({
      label: command.title,
      icon: command.icon ?? ChevronRight,
      keywords: command.group,
      tag: formatKeys(keysOf(command)[0] ?? ''),
      value: () => runCommand(command.id),
    })),
    ...offeredPanels().map(({ id, title }) => ({
      label: `Show ${title}`,
      icon: PanelLeft,
      value: () => showPanel(id),
    })),
  ];
}

function assetItem(asset: Asset): Item {
  const { icon, noun } = kinds[asset.kind];
  return { label: asset.name, icon, tag: noun, detail: asset.comment, value: () => openAsset(asset) };
}

function partItems(graph: Graph): Item[] {
  const types = typeTable(project.nodeTypes.value);
  return [...partsOf(graph).values()].map((row) => {
    const { title, detail } = descriptionOf(row, types);
    const words = [textOf(detail), 'type' in row.part && row.part.type, 'comment' in row.part && row.part.comment];
    return {
      label: textOf(title),
      detail: textOf(detail),
      keywords: words.filter(Boolean).join(' '),
      icon: partIcon(row, types),
      tag: `in ${graph.name}`,
      value: () => openAsset(graph, row.id),
    };
  });
}

function declaredItems(asset: Asset): Item[] {
  const item = (what: string, name: string, detail?: string, label = name): Item => ({
    label,
    detail,
    keywords: name,
    icon: asset.kind === 'types' ? kinds.types.icon : KeyRound,
    tag: `${what} in ${asset.name}`,
    value: () => openAsset(asset, name),
  });
  switch (asset.kind) {
    case 'blackboard':
      return asset.keys.map((key) => item('key', key.name, key.comment));
    case 'settings':
      return asset.settings.map((key) => item('setting', key.name, key.comment));
    case 'types':
      return asset.types.map((type) => item('node type', type.name, type.comment, typeTitle(type.name)));
    case 'tree':
      return [...(asset.inputs ?? []), ...(asset.outputs ?? [])].map((key) => item('key', key.name, key.comment));
    default:
      return [];
  }
}

export async function search() {
  const isOpen = (asset: Asset) => Number(sameRef(asset, current.value));
  const assets = project.assets.value.toSorted((a, b) => isOpen(b) - isOpen(a));
  const items = [
    ...commandItems(),
    ...assets.map(assetItem),
    ...assets.flatMap(declaredItems),
    ...assets.filter(isGraph).flatMap(partItems),
  ];
  const label = 'Search nodes, keys, assets and commands';
  const go = await pick({ x: innerWidth / 2, y: 64 }, { label, items, wide: true });
  await go?.();
}
