// Builds the client into static/dist, or into the folder given as an argument.
// The output is the same, byte for byte, wherever the repository is.
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = path.resolve(path.dirname(fileURLToPath(import.meta.url)), '..');
const outdir = path.resolve(process.argv[2] ?? path.join(root, 'static/dist'));

const { dependencies } = JSON.parse(await readFile(path.join(root, 'package.json'), 'utf8'));
const isLibrary = (name) => Object.keys(dependencies).some((d) => name === d || name.startsWith(`${d}/`));

const options = {
  absWorkingDir: root,
  bundle: true,
  format: 'esm',
  target: 'es2022',
  minify: process.env.ESPALIER_READABLE !== '1',
  charset: 'utf8',
  legalComments: 'none',
  preserveSymlinks: true,
  loader: { '.woff2': 'file', '.svg': 'file' },
  assetNames: '[name]',
  outdir,
  write: false,
  logLevel: 'warning',
};

const redirectLibraries = (resolve) => ({
  name: 'libraries',
  setup: (b) =>
    b.onResolve({ filter: /^[^./]/ }, (args) =>
      args.kind === 'import-statement' && isLibrary(args.path) ? resolve(args.path) : undefined,
    ),
});

/** Finds what the client imports from each library, so that the vendor chunk holds no more than that. */
async function libraryImports() {
  const plugins = [redirectLibraries((name) => ({ path: name, external: true }))];
  const { outputFiles } = await build({ ...options, minify: false, entryPoints: { app: 'web/ui/main.ts' }, plugins });
  const code = outputFiles.find((file) => file.path.endsWith('app.js')).text;
  const imports = new Map();
  for (const [, first, named, library] of code.matchAll(/^import (\w+)?,? ?(?:\{([^}]*)\})? ?from "([^"]+)";$/gm)) {
    const names = (named ?? '').split(',').map((entry) => entry.trim().split(' ')[0]);
    imports.set(library, new Set([...(imports.get(library) ?? []), ...names.filter(Boolean)]));
    if (first) imports.get(library).add('default');
  }
  return imports;
}

const imports = await libraryImports();
const exportsOf = (library, clause) => [...imports.get(library)].sort().map(clause).join(', ');
const alias = (library, name) => `${library}_${name}`.replace(/\W/g, '_');

const vendorSource = [...imports.keys()]
  .sort()
  .map((library) => `export { ${exportsOf(library, (n) => `${n} as ${alias(library, n)}`)} } from '${library}';`)
  .join('\n');
const vendor = await build({
  ...options,
  stdin: { contents: vendorSource, resolveDir: root },
  outdir: undefined,
  outfile: path.join(outdir, 'vendor.js'),
});

const fromVendor = {
  name: 'vendor',
  setup(b) {
    b.onResolve({ filter: /^\.\/vendor\.js$/ }, (args) => ({ path: args.path, external: true }));
    b.onLoad({ filter: /./, namespace: 'vendor' }, ({ path: library }) => ({
      contents: imports.has(library)
        ? `export { ${exportsOf(library, (n) => `${alias(library, n)} as ${n}`)} } from './vendor.js';`
        : '',
    }));
  },
};
const app = await build({
  ...options,
  entryPoints: { app: 'web/ui/main.ts' },
  plugins: [fromVendor, redirectLibraries((name) => ({ path: name, namespace: 'vendor' }))],
});

await rm(path.join(root, 'static/dist') === outdir ? outdir : path.join(outdir, 'app.js'), {
  recursive: true,
  force: true,
});
await mkdir(outdir, { recursive: true });
for (const file of [...vendor.outputFiles, ...app.outputFiles]) await writeFile(file.path, file.contents);
