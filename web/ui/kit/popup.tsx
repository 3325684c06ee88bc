import { computePosition, flip, offset, type Placement, shift, size } from '@floating-ui/dom';
import { type ComponentChildren, render } from 'preact';

/** Where a popup appears: beside an element, or at a point of the window. */
export type Anchor = Element | { x: number; y: number };

/** Puts a fixed element beside its anchor, within the window. One that `slides` moves only as far as it must to fit. */
export async function place(
  element: HTMLElement,
  anchor: Anchor,
  placement: Placement = 'bottom-start',
  slides = false,
) {
  const reference =
    anchor instanceof Element ? anchor : { getBoundingClientRect: () => new DOMRect(anchor.x, anchor.y, 0, 0) };
  const limit = size({
    padding: 8,
    apply: ({ availableHeight }) => element.style.setProperty('max-height', `${Math.max(120, availableHeight)}px`),
  });
  const { x, y } = await computePosition(reference, element, {
    strategy: 'fixed',
    placement,
    middleware: [
      offset(3),
      flip({ mainAxis: !slides }),
      shift({ padding: 8, crossAxis: !(anchor instanceof Element) }),
      limit,
    ],
  });
  element.style.left = `${x}px`;
  element.style.top = `${y}px`;
}

let closeOpenPopup: (() => void) | undefined;

/**
 * Shows content above everything else until Escape, a press outside it, or `close`.
 * Focus goes to its `data-autofocus` element, and comes back afterwards.
 */
export function openPopup(
  anchor: Anchor,
  content: (close: () => void) => ComponentChildren,
  options: { placement?: Placement; onClose?: () => void } = {},
): () => void {
  closeOpenPopup?.();
  const opener = document.activeElement;
  const element = document.createElement('div');
  element.className = 'popup';
  element.popover = 'manual';
  element.tabIndex = -1;
  const listeners = new AbortController();
  const close = () => {
    if (listeners.signal.aborted) return;
    listeners.abort();
    closeOpenPopup = undefined;
    render(null, element);
    element.remove();
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    options.onClose?.();
  };
  closeOpenPopup = close;
  const { signal } = listeners;
  addEventListener('pointerdown', (e) => element.contains(e.target as Node) || close(), { signal, capture: true });
  element.addEventListener('contextmenu', (event) => event.preventDefault());
  element.addEventListener('keydown', (event) => {
    event.stopPropagation();
    if (event.key !== 'Escape' || event.isComposing || event.defaultPrevented) return;
    event.preventDefault();
    close();
  });
  // Everything outside a modal dialog is inert.
  ([...document.querySelectorAll('dialog[open]')].at(-1) ?? document.body).append(element);
  render(content(close), element);
  element.showPopover();
  // Flipped above the pointer, a search would have its box and its best match at the far end.
  void place(element, anchor, options.placement, !(anchor instanceof Element));
  (element.querySelector<HTMLElement>('[data-autofocus]') ?? element).focus({ preventScroll: true });
  return close;
}
