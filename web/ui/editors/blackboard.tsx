import { Uses } from '../assets/uses';
import { AssetRow, blackboardKeys, Subject } from '../inspector';
import { KeyList } from '../inspector/key-list';
import { addKey, keySubject } from '../inspector/keys';
import { lineage } from '../inspector/scope';
import { Checkbox, Section } from '../kit';
import type { Blackboard } from '../wire';
import { AddButton } from './add-button';
import { type KeyColumn, KeyTable } from './key-table';
import { Sheet } from './sheet';

const shared: KeyColumn = {
  id: 'shared',
  title: 'Shared',
  narrow: true,
  cell: (key) => (
    <Checkbox
      hideLabel
      label={`${key.name} is shared`}
      checked={key.shared ?? false}
      onChange={(on) =>
        keySubject(key)
          .field('shared')
          .set(on || undefined)
      }
    />
  ),
};

export function BlackboardEditor({ asset }: { asset: Blackboard }) {
  const keys = blackboardKeys(asset.name);
  const inherited = keys.filter(({ owner }) => owner.name !== asset.name);
  return (
    <Sheet asset={asset} about="What an agent knows. Each agent holds its own values, except for shared keys.">
      <AssetRow
        label="Parent"
        kind="blackboard"
        except={(name) => lineage(name).includes(asset.name)}
        binding={Subject.of(asset).field('parent')}
      />
      <Section title="Keys">
        <KeyTable keys={keys.filter((key) => !inherited.includes(key))} valueTitle="Default" columns={[shared]} />
        <AddButton onClick={() => addKey(asset, 'keys')}>Add a key</AddButton>
      </Section>
      {inherited.length > 0 && (
        <Section title="Inherited keys">
          <KeyList keys={inherited} />
        </Section>
      )}
      <Uses target={{ kind: 'blackboard', name: asset.name }} />
    </Sheet>
  );
}
