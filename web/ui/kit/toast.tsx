import { signal } from '@preact/signals';
import { X } from 'lucide-preact';
import { render } from 'preact';
import { Button, classes, IconButton } from './button';

interface ToastOptions {
  kind?: 'info' | 'error';
  action?: { label: string; run: () => unknown };
}

interface Toast extends ToastOptions {
  message: string;
}

const maxToasts = 3;
const lifetimeMs = { info: 8_000, error: 20_000 };
const toasts = signal<Toast[]>([]);
let host: HTMLElement | undefined;

function dismiss(gone: Toast) {
  toasts.value = toasts.peek().filter((other) => other !== gone);
}

/** Shows a passing message at the foot of the window. */
export function toast(message: string, options: ToastOptions = {}) {
  if (!host) {
    host = document.body.appendChild(document.createElement('div'));
    render(<Toasts />, host);
  }
  const added = { message, ...options };
  toasts.value = [...toasts.peek().filter((other) => other.message !== message), added].slice(-maxToasts);
  setTimeout(() => dismiss(added), lifetimeMs[options.kind ?? 'info']);
}

/** Shows why something failed: `promise.catch(toastError)`. */
export function toastError(error: unknown): undefined {
  toast(error instanceof Error ? error.message : String(error), { kind: 'error' });
}

function Toasts() {
  return (
    <section class="toasts column" aria-label="Messages" aria-live="polite">
      {toasts.value.map((shown) => (
        <div key={shown.message} class={classes('toast row', shown.kind)}>
          <span class="grow">{shown.message}</span>
          {shown.action && (
            <Button
              small
              onClick={() => {
                dismiss(shown);
                shown.action?.run();
              }}
            >
              {shown.action.label}
            </Button>
          )}
          <IconButton small icon={X} label="Dismiss" onClick={() => dismiss(shown)} />
        </div>
      ))}
    </section>
  );
}
