import { Undo2 } from 'lucide-preact';
import { deleteNamed, renameEverywhere } from '../assets/names';
import { allSettings, type DeclaredKey, type ListBinding, Subject, ValueField } from '../inspector';
import { addKey } from '../inspector/keys';
import { IconButton, MenuButton, promptDialog, Section } from '../kit';
import { sameRef } from '../project';
import type { Json, Settings, Variant } from '../wire';
import { AddButton } from './add-button';
import { type KeyColumn, KeyTable } from './key-table';
import { Sheet } from './sheet';

function askForVariant(variants: ListBinding<Variant>, title: string, action: string, value?: string) {
  const validate = (name: string) => {
    if (name === '') return 'Enter a name.';
    return name !== value && variants.values.some((other) => other.name === name)
      ? 'That variant exists already.'
      : undefined;
  };
  return promptDialog({ title, action, value, label: 'Name', validate });
}

function Override({ variant, name, setting }: { variant: Subject<Variant>; name: string; setting: DeclaredKey }) {
  const binding = variant.at<Json>(['values', setting.name]);
  const label = `${setting.name} for ${name}`;
  return (
    <div class="row packed">
      <ValueField label={label} type={setting} value={binding.value} onChange={(value) => binding.set(value)} />
      {binding.value !== undefined && (
        <IconButton small icon={Undo2} label={`Reset ${label}`} onClick={() => binding.set(undefined)} />
      )}
    </div>
  );
}

function variantColumn(variants: ListBinding<Variant>, { name }: Variant, index: number): KeyColumn {
  const target = { kind: 'variant', name } as const;
  const rename = async () => {
    const to = await askForVariant(variants, `Rename ${name}`, 'Rename', name);
    if (to && to !== name) await renameEverywhere(target, to);
  };
  const items = () => [
    { label: 'Rename', run: rename },
    { label: 'Delete', danger: true, run: () => deleteNamed(target, 'variant', [variants.removeOp(index)]) },
  ];
  return {
    id: name,
    title: (
      <MenuButton small kind="quiet" items={items}>
        {name}
      </MenuButton>
    ),
    cell: (setting) => <Override variant={variants.item(index)} name={name} setting={setting} />,
  };
}

export function SettingsEditor({ asset }: { asset: Settings }) {
  const variants = Subject.of(asset).list<Variant>('variants');
  const settings = allSettings().filter(({ owner }) => sameRef(owner, asset));
  const addVariant = async () => {
    const name = await askForVariant(variants, 'New variant', 'Add variant');
    if (name) variants.add('Add variant', { name });
  };
  return (
    <Sheet
      asset={asset}
      about="Named constants that any parameter can use. A variant changes some of them for the agents that have it."
    >
      <Section title="Settings">
        <KeyTable
          keys={settings}
          valueTitle="Value"
          columns={variants.values.map((variant, i) => variantColumn(variants, variant, i))}
        />
        <div class="row">
          <AddButton onClick={() => addKey(asset, 'settings')}>Add a setting</AddButton>
          {settings.length > 0 && <AddButton onClick={addVariant}>Add a variant</AddButton>}
        </div>
      </Section>
    </Sheet>
  );
}
