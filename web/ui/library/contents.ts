import { remembered } from '../graph';
import { agentCount } from '../project';
import type { Asset } from '../wire';
import { counted } from '../words';

/** What an asset holds, in a few words. */
export function summaryOf(asset: Asset): string {
  switch (asset.kind) {
    case 'tree':
      return counted(asset.nodes.length, 'node');
    case 'machine':
      return counted(asset.states.length, 'state');
    case 'blackboard':
      return counted(asset.keys.length, 'key') + (asset.parent ? ` + ${asset.parent}` : '');
    case 'types':
      return counted(asset.types.length, 'node type');
    case 'settings':
      return `${counted(asset.settings.length, 'setting')}, ${counted(asset.variants?.length ?? 0, 'variant')}`;
    case 'scenario':
      return counted(agentCount(asset), 'agent') + (asset.world ? ` · ${asset.world}` : '');
  }
}

function namesInside(asset: Asset): (string | undefined)[] {
  switch (asset.kind) {
    case 'tree':
      return asset.nodes.flatMap((node) => [node.name, node.type]);
    case 'machine':
      return asset.states.map((state) => state.name);
    case 'blackboard':
      return asset.keys.map((key) => key.name);
    case 'types':
      return asset.types.map((type) => type.name);
    case 'settings':
      return asset.settings.map((setting) => setting.name);
    case 'scenario':
      return [asset.world, ...asset.agents.map((group) => group.tree ?? group.machine)];
  }
}

const plain = (text: string) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
const wordsOf = remembered((asset: Asset) =>
  plain([asset.kind, asset.name, asset.comment, ...new Set(namesInside(asset))].join('\n')),
);

/** The assets that have every word of the query in or on them, with those that are named so first. */
export function search(assets: readonly Asset[], query: string): Asset[] {
  const words = plain(query).split(/\s+/);
  const isNamed = (asset: Asset) => Number(words.every((word) => plain(asset.name).includes(word)));
  return assets
    .filter((asset) => words.every((word) => !word || wordsOf(asset).includes(word)))
    .sort((a, b) => isNamed(b) - isNamed(a));
}
