// Getting files from the designer: dropped, with any folders among them, or chosen.
import type { DroppedFile } from '../wire';

export interface Offered {
  files: { path: string; file: File }[];
  /** Whether the files came in a folder, so that some may be of no use. */
  folder: boolean;
}

// As on the server, which would refuse more.
const maxMiB = 16;
const maxFiles = 1000;
const worthReading = /\.(xml|btproj|json|b3|asset|prefab|unity)$/i;

const loose = (files: Iterable<File>) => [...files].map((file) => ({ path: file.name, file }));

/** Must be called during the drop event, after which the browser takes its data away. */
export async function dropped(transfer: DataTransfer): Promise<Offered> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return { files: loose(transfer.files), folder: false };
  const files: Offered['files'] = [];
  for (const entry of entries) await gather(entry, files);
  return { files, folder: true };
}

async function gather(entry: FileSystemEntry, into: Offered['files']) {
  if (entry.name.startsWith('.') || into.length > maxFiles) return;
  if (entry.isDirectory) {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      for (const inner of batch) await gather(inner, into);
    }
  } else if (worthReading.test(entry.name)) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    into.push({ path: entry.fullPath.slice(1), file });
  }
}

/** Opens the system's file dialog. */
export function chosen(): Promise<Offered> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
    for (const type of ['change', 'cancel']) {
      input.addEventListener(type, () => resolve({ files: loose(input.files ?? []), folder: false }));
    }
    input.click();
  });
}

export async function encode({ files }: Offered): Promise<DroppedFile[]> {
  if (files.length > maxFiles) throw new Error(`That is more files than the limit of ${maxFiles} for one import.`);
  if (files.reduce((bytes, { file }) => bytes + file.size, 0) > maxMiB << 20) {
    throw new Error(`That is larger than the limit of ${maxMiB} MiB for one import.`);
  }
  return Promise.all(files.map(async ({ path, file }) => ({ path, data: await base64(file) })));
}

function base64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split('base64,')[1] ?? '');
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}
