import { X } from 'lucide-preact';
import { type ComponentChildren, render } from 'preact';
import { useState } from 'preact/hooks';
import { Button, classes, IconButton } from './button';
import { FieldError } from './fields';

/**
 * Opens a modal dialog, and resolves to what is passed to `close`, or to undefined if it is dismissed.
 * The body is a component, so it may use hooks and signals. Focus goes to its `data-autofocus` element.
 */
export function openDialog<T>(
  options: { title: string; wide?: boolean },
  body: (close: (result?: T) => void) => ComponentChildren,
): Promise<T | undefined> {
  return new Promise((resolve) => {
    const dialog = document.createElement('dialog');
    dialog.className = classes('dialog', options.wide && 'wide');
    dialog.ariaLabel = options.title;
    const close = (result?: T) => {
      dialog.close();
      render(null, dialog);
      dialog.remove();
      resolve(result);
    };
    dialog.addEventListener('close', () => close());
    dialog.addEventListener('keydown', (event) => event.stopPropagation());
    const Body = () => <>{body(close)}</>;
    document.body.append(dialog);
    render(
      <>
        <div class="dialog-head row">
          <h2 class="grow">{options.title}</h2>
          <IconButton icon={X} label="Close" onClick={() => close()} />
        </div>
        <div class="dialog-body column" tabIndex={0}>
          <Body />
        </div>
      </>,
      dialog,
    );
    dialog.showModal();
    const first = dialog.querySelector<HTMLElement>('[data-autofocus]');
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
  });
}

/** The row of buttons at the foot of a dialog. */
export function DialogActions({ children }: { children: ComponentChildren }) {
  // Pressing a button ends the edit of a field, whose message may come or go and move the button from under the pointer.
  const hold = ({ target, pointerId }: PointerEvent) =>
    (target as Element).closest('button')?.setPointerCapture(pointerId);
  return (
    <div class="dialog-actions row" onPointerDown={hold}>
      {children}
    </div>
  );
}

interface ConfirmOptions {
  title: string;
  body?: ComponentChildren;
  /** The confirming button's text: a verb. */
  action: string;
  danger?: boolean;
}

export async function confirmDialog({ title, body, action, danger }: ConfirmOptions): Promise<boolean> {
  const confirmed = await openDialog<boolean>({ title }, (close) => (
    <>
      {typeof body === 'string' ? <p>{body}</p> : body}
      <DialogActions>
        <Button onClick={() => close()}>Cancel</Button>
        <Button kind={danger ? 'danger' : 'primary'} data-autofocus onClick={() => close(true)}>
          {action}
        </Button>
      </DialogActions>
    </>
  ));
  return confirmed ?? false;
}

interface PromptOptions extends Omit<ConfirmOptions, 'danger'> {
  label: string;
  value?: string;
  /** Returns what is wrong with a text. */
  validate?: (text: string) => string | undefined;
}

/** Asks for one line of text, which is trimmed. */
export function promptDialog(options: PromptOptions): Promise<string | undefined> {
  return openDialog<string>(options, (close) => <Prompt {...options} close={close} />);
}

function Prompt({
  label,
  value = '',
  body,
  action,
  validate,
  close,
}: PromptOptions & { close: (text?: string) => void }) {
  const [typed, setTyped] = useState<string>();
  const text = (typed ?? value).trim().normalize('NFC');
  const error = typed === undefined ? undefined : validate?.(text);
  const onSubmit = (event: Event) => {
    event.preventDefault();
    if (validate?.(text)) setTyped(typed ?? value);
    else close(text);
  };
  return (
    <form class="column" onSubmit={onSubmit}>
      <label class="column">
        {label}
        <input
          type="text"
          class="input"
          value={typed ?? value}
          aria-invalid={error !== undefined}
          spellcheck={false}
          data-autofocus
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      {error && <FieldError>{error}</FieldError>}
      {body}
      <DialogActions>
        <Button onClick={() => close()}>Cancel</Button>
        <Button kind="primary" type="submit">
          {action}
        </Button>
      </DialogActions>
    </form>
  );
}
