import { signal } from '@preact/signals';
import { FileDown } from 'lucide-preact';
import { dropped } from './files';
import { importFiles, reading } from './import';

/** How many nested elements the files are being dragged over. */
const depth = signal(0);

const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') ?? false;

/** Takes files that are dropped anywhere on the page, unless something nearer has taken them. */
export function acceptDrops() {
  window.addEventListener('dragenter', (event) => {
    if (holdsFiles(event)) depth.value++;
  });
  window.addEventListener('dragleave', () => {
    depth.value = Math.max(0, depth.value - 1);
  });
  window.addEventListener('dragover', (event) => {
    if (holdsFiles(event)) event.preventDefault();
  });
  window.addEventListener('drop', (event) => {
    depth.value = 0;
    if (!event.dataTransfer || !holdsFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    void importFiles(dropped(event.dataTransfer));
  });
}

export function DropHint() {
  if (depth.value === 0 && !reading.value) return null;
  return (
    <div class="convert-drop" role="status">
      <div class="card column">
        <FileDown size={32} aria-hidden />
        <b>{reading.value ? 'Reading the files…' : 'Drop files or a folder to import'}</b>
        <span class="muted">Espalier, BehaviorTree.CPP and Groot, behavior3, Behavior Designer</span>
      </div>
    </div>
  );
}
