import { existsSync } from 'node:fs';
import path from 'node:path';

const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

/** Finds the system's Chromium: the one that ESPALIER_CHROMIUM names, or else one on the PATH. */
export function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const found =
    process.env.ESPALIER_CHROMIUM ??
    names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find((file) => existsSync(file));
  if (!found) {
    throw new Error(
      `The browser tests need Chromium. Put ${names.join(' or ')} on the PATH, or set ESPALIER_CHROMIUM.`,
    );
  }
  return found;
}
