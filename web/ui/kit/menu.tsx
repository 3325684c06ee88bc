import { Check, ChevronDown, ChevronRight } from 'lucide-preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button, type ButtonProps, classes, type Icon } from './button';
import { formatKeys } from './keys';
import { type Anchor, openPopup, place } from './popup';

export interface MenuAction {
  label: string;
  run?: () => unknown;
  icon?: Icon;
  /** A tinykeys binding, shown beside the label. */
  keys?: string;
  checked?: boolean;
  disabled?: boolean;
  danger?: boolean;
  /** A submenu. */
  items?: MenuItem[];
}

/** Falsy items are left out, and so are separators that separate nothing. */
export type MenuItem = MenuAction | 'separator' | false | undefined;

export function openMenu(anchor: Anchor, items: MenuItem[]) {
  if (tidy(items).length > 0) openPopup(anchor, (close) => <Menu items={items} close={close} />);
}

/** A button that opens a menu. The items are made when it is pressed. */
export function MenuButton({ items, children, ...rest }: ButtonProps & { items: () => MenuItem[] }) {
  return (
    <Button aria-haspopup="menu" onClick={(event) => openMenu(event.currentTarget, items())} {...rest}>
      {children}
      {children && <ChevronDown aria-hidden="true" />}
    </Button>
  );
}

function tidy(items: MenuItem[]) {
  const shown = items.filter((item) => !!item);
  return shown.filter(
    (item, i) =>
      item !== 'separator' ||
      (shown.slice(0, i).some((before) => before !== 'separator') && typeof shown[i + 1] === 'object'),
  );
}

interface Submenu {
  item: MenuAction;
  anchor: HTMLElement;
}

function Menu({ items, close, parent }: { items: MenuItem[]; close: () => void; parent?: HTMLElement }) {
  const element = useRef<HTMLDivElement>(null);
  const [submenu, setSubmenu] = useState<Submenu>();
  const buttons = () => [...(element.current?.querySelectorAll<HTMLElement>(':scope > button:enabled') ?? [])];

  useLayoutEffect(() => {
    if (!parent || !element.current) return;
    element.current.showPopover();
    void place(element.current, parent, 'right-start');
  }, [parent]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.defaultPrevented) return;
    const all = buttons();
    const at = all.indexOf(document.activeElement as HTMLElement);
    const startsWithKey = (b: HTMLElement) => b.textContent?.toLowerCase().startsWith(event.key.toLowerCase());
    if (event.key === 'ArrowDown') all[(at + 1) % all.length]?.focus();
    else if (event.key === 'ArrowUp') all.at(Math.max(at, 0) - 1)?.focus();
    else if (event.key === 'Home') all[0]?.focus();
    else if (event.key === 'End') all.at(-1)?.focus();
    else if (event.key === 'ArrowLeft') parent?.focus();
    else if (event.key === 'ArrowRight' && all[at]?.ariaHasPopup) all[at].click();
    else if (event.key === 'Tab') close();
    else if (/^\S$/.test(event.key)) [...all.slice(at + 1), ...all].find(startsWithKey)?.focus();
    else return;
    event.preventDefault();
  };

  const choose = (item: MenuAction, anchor: HTMLElement) => {
    if (item.items) {
      setSubmenu({ item, anchor });
      requestAnimationFrame(() => element.current?.querySelector<HTMLElement>('.popup button:enabled')?.focus());
    } else {
      close();
      item.run?.();
    }
  };

  return (
    <div
      ref={element}
      class={classes('menu', parent && 'popup')}
      popover={parent ? 'manual' : undefined}
      role="menu"
      tabIndex={-1}
      data-autofocus
      onKeyDown={onKeyDown}
    >
      {tidy(items).map((item, i) =>
        item === 'separator' ? (
          <hr key={i} />
        ) : (
          <MenuRow
            key={i}
            item={item}
            open={submenu?.item === item}
            onPoint={(anchor) => {
              anchor.focus();
              setSubmenu(item.items && { item, anchor });
            }}
            onChoose={(anchor) => choose(item, anchor)}
          />
        ),
      )}
      {submenu && (
        <Menu key={submenu.item.label} items={submenu.item.items ?? []} close={close} parent={submenu.anchor} />
      )}
    </div>
  );
}

interface MenuRowProps {
  item: MenuAction;
  open: boolean;
  onPoint: (row: HTMLElement) => void;
  onChoose: (row: HTMLElement) => void;
}

function MenuRow({ item, open, onPoint, onChoose }: MenuRowProps) {
  const Glyph = item.checked ? Check : item.icon;
  const semantics =
    item.checked === undefined
      ? ({ role: 'menuitem', 'aria-haspopup': item.items && 'menu', 'aria-expanded': item.items && open } as const)
      : ({ role: 'menuitemcheckbox', 'aria-checked': item.checked } as const);
  return (
    <button
      type="button"
      class={classes('menu-item', item.danger && 'danger')}
      disabled={item.disabled}
      onPointerEnter={(event) => onPoint(event.currentTarget)}
      onClick={(event) => onChoose(event.currentTarget)}
      {...semantics}
    >
      <span class="menu-icon">{Glyph && <Glyph aria-hidden="true" />}</span>
      <span class="grow ellipsis">{item.label}</span>
      {item.keys && (
        <span class="menu-keys" aria-hidden="true">
          {formatKeys(item.keys)}
        </span>
      )}
      {item.items && <ChevronRight aria-hidden="true" />}
    </button>
  );
}
