import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const repoRoot = path.resolve(path.dirname(fileURLToPath(import.meta.url)), '../../..');
export const binary = path.join(repoRoot, '.tools', process.platform === 'win32' ? 'espalier.exe' : 'espalier');

/** Builds the client, and the server that embeds it, once for a whole run. */
export default function build() {
  if (process.env.ESPALIER_NO_BUILD) return;
  const options = { cwd: repoRoot, stdio: 'inherit' } as const;
  execFileSync(process.execPath, ['web/build.mjs'], options);
  execFileSync('go', ['build', '-buildvcs=false', '-o', binary, './cmd/espalier'], options);
}
