import { batch } from '@preact/signals';
import { typeTitle } from '../graph';
import { Subject } from '../inspector';
import { promptDialog, Section } from '../kit';
import { selection, typeIcon } from '../shell';
import type { NodeType, Types } from '../wire';
import { AddButton } from './add-button';
import { Sheet } from './sheet';
import { checkTypeName, TypeForm } from './type-form';

export function TypesEditor({ asset }: { asset: Types }) {
  const types = Subject.of(asset).list<NodeType>('types');
  const at = Math.max(
    0,
    types.values.findIndex(({ name }) => name === selection.value[0]),
  );
  const namespace = /^.*\./.exec(types.values.at(-1)?.name ?? '')?.[0] ?? 'game.';
  const qualified = (name: string) => (name.includes('.') || name === '' ? name : namespace + name);

  const add = async () => {
    const typed = await promptDialog({
      title: 'New node type',
      label: 'Name',
      action: 'Add type',
      body: (
        <p class="note">Such as Attack, which becomes {namespace}Attack. Go code of the same name takes over later.</p>
      ),
      validate: (name) => checkTypeName(qualified(name)),
    });
    if (!typed) return;
    batch(() => {
      types.add('Add node type', { name: qualified(typed), role: 'task' });
      selection.value = [qualified(typed)];
    });
  };

  return (
    <Sheet
      asset={asset}
      about="Your game’s tasks and conditions, declared before any code exists. A stand-in runs in place of each."
    >
      <div class="master-detail">
        <Section title="Types">
          <div>
            {types.values.map(({ name, role }, i) => {
              const Glyph = typeIcon({ name, role });
              const select = () => {
                selection.value = [name];
              };
              return (
                <button
                  key={name}
                  type="button"
                  class={`list-row role-${role}`}
                  title={name}
                  aria-current={i === at}
                  onClick={select}
                >
                  <span class="palette-swatch">
                    <Glyph aria-hidden="true" />
                  </span>
                  <span class="ellipsis">{typeTitle(name)}</span>
                </button>
              );
            })}
          </div>
          <AddButton onClick={add}>Add a type</AddButton>
        </Section>
        {types.values[at] && <TypeForm key={at} types={types} index={at} />}
      </div>
    </Sheet>
  );
}
