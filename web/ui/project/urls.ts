import type { Kind, Ref } from '../wire';

/** Where the editor is mounted. Read once, because the page's own address changes. */
const base = new URL(document.baseURI);

const folders: Record<Kind, string> = {
  tree: 'trees',
  machine: 'machines',
  blackboard: 'blackboards',
  types: 'types',
  settings: 'settings',
  scenario: 'scenarios',
};

/** The full address of a path of the editor's, such as "api/assets". */
export function urlOf(path: string): string {
  return new URL(path, base).href;
}

export function assetUrl(ref: Ref): string {
  return urlOf(`${folders[ref.kind]}/${encodeURIComponent(ref.name)}`);
}

/** The decoded steps of an address below the editor's base: ["trees", "guard"], or none for the library. */
export function pathOf(url: Pick<URL, 'pathname'>): string[] {
  return url.pathname.slice(base.pathname.length).split('/').filter(Boolean).map(decodeURIComponent);
}

/** The asset that an address opens, if any. */
export function refOfUrl(url: Pick<URL, 'pathname'>): Ref | undefined {
  const [folder, name] = pathOf(url);
  const kind = (Object.keys(folders) as Kind[]).find((candidate) => folders[candidate] === folder);
  return kind && name ? { kind, name } : undefined;
}
