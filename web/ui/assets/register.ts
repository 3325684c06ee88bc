import { Copy, Pencil, Trash2 } from 'lucide-preact';
import { toastError } from '../kit';
import { allKinds, currentAsset, kinds, registerCommand, registerMenuItems } from '../shell';
import { createAsset, deleteAsset, duplicateAsset, renameAsset } from './actions';

for (const kind of allKinds) {
  const { noun, icon } = kinds[kind];
  registerCommand({ id: `asset.new.${kind}`, title: `New ${noun}`, icon, run: () => createAsset(kind) });
}

const actions = [
  { verb: 'Rename', icon: Pencil, act: renameAsset },
  { verb: 'Duplicate', icon: Copy, act: duplicateAsset },
  { verb: 'Delete', icon: Trash2, act: deleteAsset },
];

for (const { verb, icon, act } of actions) {
  registerCommand({
    id: `asset.${verb.toLowerCase()}`,
    title: `${verb} the open asset`,
    icon,
    when: () => currentAsset.value !== undefined,
    run: () => currentAsset.value && act(currentAsset.value),
  });
}

registerMenuItems(
  ({ target, ref }) =>
    target === 'asset'
      ? actions.map(({ verb, icon, act }) => ({
          label: verb,
          icon,
          danger: act === deleteAsset,
          run: () => act(ref).catch(toastError),
        }))
      : [],
  10,
);
