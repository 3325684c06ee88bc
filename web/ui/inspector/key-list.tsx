import { Users } from 'lucide-preact';
import { openMenu } from '../kit';
import { menuItemsFor } from '../shell';
import { keyNouns, selectedKey, selectKey } from './keys';
import { type DeclaredKey, typeNames } from './scope';
import { defaultOf, valueText } from './value-field';

/** Keys with their defaults. A click shows one in the inspector. */
export function KeyList({ keys }: { keys: readonly DeclaredKey[] }) {
  return (
    <div class="key-list">
      {keys.map((key) => (
        <button
          key={`${key.owner.name} ${key.list} ${key.name}`}
          type="button"
          class="key-row"
          data-key={key.name}
          aria-current={selectedKey.value?.name === key.name}
          title={[`${typeNames[key.type]}, ${keyNouns[key.list]} of ${key.owner.name}`, key.comment]
            .filter(Boolean)
            .join('\n')}
          onClick={() => selectKey(key.name)}
          onContextMenu={(event) => {
            event.preventDefault();
            openMenu(event, menuItemsFor({ target: 'key', ref: key.owner, id: key.name }));
          }}
        >
          <span class="key-name ellipsis">{key.name}</span>
          {key.shared && <Users role="img" aria-label="shared" />}
          <span class="key-type grow ellipsis">
            {typeNames[key.type].toLowerCase()}
            {key.list !== 'keys' && ` · ${keyNouns[key.list]}`}
          </span>
          <span class="key-value ellipsis">{valueText(defaultOf(key))}</span>
        </button>
      ))}
    </div>
  );
}
