import { batch, signal } from '@preact/signals';
import type { Kind, Ref } from '../wire/asset.gen';

/** The asset that the workbench shows. */
export const current = signal<Ref | undefined>(undefined);

/** The ids of the selected parts of the current asset; in other assets than graphs, the names of keys or types. */
export const selection = signal<readonly string[]>([]);

export const sameRef = (a: Ref | undefined, b: Ref | undefined) => a?.kind === b?.kind && a?.name === b?.name;

/** Shows an asset, and selects one of its parts. */
export function openAsset(ref: Ref, partId?: string) {
  batch(() => {
    if (!sameRef(ref, current.peek())) {
      current.value = { kind: ref.kind, name: ref.name };
      selection.value = [];
    }
    if (partId) selection.value = [partId];
  });
}

const folders: Record<Kind, string> = {
  tree: 'trees',
  machine: 'machines',
  blackboard: 'blackboards',
  types: 'types',
  settings: 'settings',
  scenario: 'scenarios',
};

/** The address of an asset or of one of its parts: `trees/guard#chase`, under the page's base. */
export function assetUrl(ref: Ref, partId?: string): URL {
  const hash = partId ? `#${encodeURIComponent(partId)}` : '';
  return new URL(`${folders[ref.kind]}/${encodeURIComponent(ref.name)}${hash}`, document.baseURI);
}

/** Reads what `assetUrl` writes. */
export function parseAssetUrl(url: Pick<URL, 'pathname' | 'hash'>): { ref: Ref; partId?: string } | undefined {
  const [folder, name] = url.pathname.slice(new URL(document.baseURI).pathname.length).split('/');
  const kind = (Object.keys(folders) as Kind[]).find((k) => folders[k] === folder);
  if (!kind || !name) return undefined;
  return { ref: { kind, name: decode(name).normalize('NFC') }, partId: decode(url.hash.slice(1)) || undefined };
}

function decode(text: string) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
