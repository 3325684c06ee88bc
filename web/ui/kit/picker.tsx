import fuzzysort from 'fuzzysort';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { classes, type Icon } from './button';
import { Empty, isComposing } from './fields';
import { type Anchor, openPopup } from './popup';

export interface PickerItem<T> {
  value: T;
  label: string;
  /** Shown dimmed after the label. */
  detail?: string;
  /** Shown in full under the list, while this is the item at hand. */
  help?: string;
  /** Shown at the far end: a kind, or a shortcut. */
  tag?: string;
  /** More words that find this item. */
  keywords?: string;
  icon?: Icon;
}

interface PickerOptions<T> {
  /** The search box's name and placeholder. */
  label: string;
  items: PickerItem<T>[];
  wide?: boolean;
}

const maxShown = 100;

/** Keeps the items that match a query loosely, best first. */
export function fuzzyFilter<T extends { label: string; keywords?: string }>(query: string, items: T[]): T[] {
  if (query.trim() === '') return items;
  const found = fuzzysort.go(query, items, {
    keys: ['label', 'keywords'],
    limit: maxShown,
    threshold: 0.2,
    scoreFn: (result) => Math.max(result[0]?.score ?? 0, result.score * 0.7),
  });
  return found.map((result) => result.obj);
}

/** Opens a fuzzy search, and resolves to the chosen value, or to undefined if it is dismissed. */
export function pick<T>(anchor: Anchor, options: PickerOptions<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    const content = (close: () => void) => (
      <Picker
        {...options}
        onPick={(value) => {
          resolve(value);
          close();
        }}
      />
    );
    openPopup(anchor, content, { placement: options.wide ? 'bottom' : undefined, onClose: () => resolve(undefined) });
  });
}

function Picker<T>({ label, items, wide, onPick }: PickerOptions<T> & { onPick: (value: T) => void }) {
  const [query, setQuery] = useState('');
  const [active, setActive] = useState(0);
  const shown = fuzzyFilter(query, items).slice(0, maxShown);
  const onKeyDown = (event: KeyboardEvent) => {
    if (isComposing(event)) return;
    const chosen = shown[active];
    if (event.key === 'ArrowDown') setActive((active + 1) % shown.length);
    else if (event.key === 'ArrowUp') setActive((active + shown.length - 1) % shown.length);
    else if (event.key === 'Enter' && chosen) onPick(chosen.value);
    else if (event.key !== 'Tab') return;
    event.preventDefault();
  };
  return (
    <div class={classes('picker', wide && 'wide')} role="dialog" aria-label={label}>
      <input
        type="text"
        class="input"
        role="combobox"
        aria-label={label}
        aria-expanded={shown.length > 0}
        aria-controls="picker-options"
        aria-activedescendant={shown[active] && `picker-options-${active}`}
        placeholder={label}
        spellcheck={false}
        data-autofocus
        onInput={(event) => {
          setQuery(event.currentTarget.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      {shown.length === 0 ? (
        <Empty>Nothing matches.</Empty>
      ) : (
        <Options id="picker-options" items={shown} active={active} onPoint={setActive} onPick={onPick} />
      )}
      {shown.length > 0 && items.some(({ help }) => help) && <p class="picker-help">{shown[active]?.help}</p>}
    </div>
  );
}

interface OptionsProps<T> {
  id: string;
  items: PickerItem<T>[];
  active: number;
  onPoint: (index: number) => void;
  onPick: (value: T) => void;
}

/** The list under a combobox. The focus, and so the keyboard, stays in the box. */
export function Options<T>({ id, items, active, onPoint, onPick }: OptionsProps<T>) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    list.current?.children[active]?.scrollIntoView({ block: 'nearest' });
  }, [active]);
  return (
    <div ref={list} id={id} class="options" role="listbox" aria-label="Matches">
      {items.map(({ value, label, detail, tag, icon: Glyph }, i) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents: the combobox handles the keys
        <div
          key={i}
          id={`${id}-${i}`}
          class="option"
          role="option"
          tabIndex={-1}
          aria-label={label}
          aria-selected={i === active}
          title={detail}
          onPointerMove={() => onPoint(i)}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onPick(value)}
        >
          {Glyph && <Glyph aria-hidden="true" />}
          <span class="option-label ellipsis">{label}</span>
          <span class="option-detail grow ellipsis">{detail}</span>
          {tag && <span class="option-detail option-tag ellipsis">{tag}</span>}
        </div>
      ))}
    </div>
  );
}
