import './convert.css';
import { Download, Upload } from 'lucide-preact';
import { toastError } from '../kit';
import { current, registerCommand, registerMenuItems, registerSlotItem } from '../shell';
import type { Ref } from '../wire';
import { acceptDrops, DropHint } from './drop';
import { exportFile } from './export';
import { chosen } from './files';
import { importFiles } from './import';

const group = 'Files';

const assetExports = [
  { format: 'espalier', title: 'Export as a bundle', fits: (_: Ref) => true },
  { format: 'btcpp', title: 'Export as BehaviorTree.CPP XML', fits: (ref: Ref) => ref.kind === 'tree' },
  { format: 'btcpp4', title: 'Export as XML in version 4’s spellings', fits: (ref: Ref) => ref.kind === 'tree' },
] as const;

acceptDrops();
registerSlotItem({ id: 'convert.drop', slot: 'overlay', component: DropHint });
registerCommand({
  id: 'convert.import',
  title: 'Import files…',
  group,
  icon: Upload,
  run: () => importFiles(chosen()),
});
registerCommand({
  id: 'convert.exportProject',
  title: 'Export the whole project',
  group,
  icon: Download,
  run: () => exportFile('espalier'),
});

for (const { format, title, fits } of assetExports) {
  registerCommand({
    id: `convert.export.${format}`,
    title,
    group,
    icon: Download,
    when: () => current.value !== undefined && fits(current.value),
    run: () => exportFile(format, current.value),
  });
}

registerMenuItems(({ target, ref }) =>
  assetExports
    .filter(({ fits }) => target === 'asset' && fits(ref))
    .map(({ format, title }) => ({
      label: title,
      icon: Download,
      run: () => exportFile(format, ref).catch(toastError),
    })),
);
