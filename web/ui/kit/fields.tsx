import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** Whether a key press belongs to an input method, whose Enter and Escape are its own. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

export interface TextFieldProps {
  /** The accessible name. */
  label: string;
  value: string;
  /** Called once an edit is finished, by Enter or by leaving the field. Escape takes it back. */
  onCommit: (text: string) => void;
  /** Returns what is wrong with a text, which is then not committed. */
  validate?: (text: string) => string | undefined;
  placeholder?: string;
  unit?: string;
  multiline?: boolean;
  disabled?: boolean;
  /** Gives the text that the up (1) or down (-1) arrow makes of the present one. */
  step?: (text: string, by: number) => string;
}

/**
 * Holds what is being typed apart from the saved value, so that an edit by someone else does not disturb it.
 * A draft is committed when its field goes away too, as it does when a click selects something else.
 */
export function useDraft({ value, onCommit, validate }: Pick<TextFieldProps, 'value' | 'onCommit' | 'validate'>) {
  const typed = useRef<string>(undefined);
  const [, redraw] = useState({});
  const set = (text: string | undefined) => {
    typed.current = text;
    redraw({});
  };
  const commit = () => {
    const text = typed.current;
    if (text === undefined || (text !== value && validate?.(text))) return;
    set(undefined);
    if (text !== value) onCommit(text);
  };
  const latest = useRef(commit);
  latest.current = commit;
  useLayoutEffect(() => () => queueMicrotask(latest.current), []);
  const text = typed.current ?? value;
  const error = text === value ? undefined : validate?.(text);
  return { text, error, dirty: typed.current !== undefined, set, commit };
}

export function TextField(props: TextFieldProps) {
  const { label, placeholder, unit, multiline, disabled, step } = props;
  const draft = useDraft(props);
  const onKeyDown = (event: KeyboardEvent) => {
    if (isComposing(event)) return;
    if (event.key === 'Enter' && !(multiline && event.shiftKey)) {
      event.preventDefault();
      draft.commit();
    } else if (event.key === 'Escape' && draft.dirty) {
      event.preventDefault();
      draft.set(undefined);
    } else if (step && (event.key === 'ArrowUp' || event.key === 'ArrowDown')) {
      event.preventDefault();
      draft.set(step(draft.text, event.key === 'ArrowUp' ? 1 : -1));
    }
  };
  const shared = {
    class: 'input',
    'aria-label': label,
    'aria-invalid': draft.error !== undefined,
    'data-clean': !draft.dirty,
    value: draft.text,
    placeholder,
    disabled,
    spellcheck: false,
    onInput: (event: Event) => draft.set((event.currentTarget as HTMLInputElement).value),
    onBlur: draft.commit,
    onKeyDown,
  };
  return (
    <div class="control">
      <div class="control-box">
        {multiline ? <textarea rows={1} {...shared} /> : <input type="text" autocomplete="off" {...shared} />}
        {unit && <span class="control-unit">{unit}</span>}
      </div>
      {draft.error && <FieldError>{draft.error}</FieldError>}
    </div>
  );
}

export function FieldError({ warning, children }: { warning?: boolean; children: ComponentChildren }) {
  return (
    <div class={warning ? 'control-error warning' : 'control-error'} role="alert">
      {children}
    </div>
  );
}

export interface NumberFieldProps extends Pick<TextFieldProps, 'label' | 'placeholder' | 'unit' | 'disabled'> {
  value: number | undefined;
  /** An emptied field commits undefined. */
  onCommit: (value: number | undefined) => void;
  integer?: boolean;
  min?: number;
  max?: number;
}

// Input methods type full-width digits, and many keyboards a decimal comma.
const parseNumber = (text: string) => Number(text.normalize('NFKC').replace(/[,。]/, '.'));

export function NumberField({ value, onCommit, integer, min, max, ...rest }: NumberFieldProps) {
  const validate = (text: string) => {
    if (text.trim() === '') return undefined;
    const number = parseNumber(text);
    if (!Number.isFinite(number)) return 'Enter a number.';
    if (integer && !Number.isInteger(number)) return 'Enter a whole number.';
    if (integer && !Number.isSafeInteger(number)) return 'That number is too large to enter here.';
    if (min !== undefined && number < min) return `Enter ${min} or more.`;
    if (max !== undefined && number > max) return `Enter ${max} or less.`;
    return undefined;
  };
  const step = (text: string, by: number) => {
    const size = !integer && max !== undefined && max <= 1 ? 0.1 : 1;
    const next = Number(((parseNumber(text || (rest.placeholder ?? '')) || 0) + by * size).toPrecision(15));
    return String(Math.min(max ?? next, Math.max(min ?? next, next)));
  };
  return (
    <TextField
      {...rest}
      value={value === undefined ? '' : String(value)}
      validate={validate}
      step={step}
      onCommit={(text) => onCommit(text.trim() === '' ? undefined : parseNumber(text))}
    />
  );
}

interface CheckboxProps {
  label: string;
  /** Undefined shows a mixed state. */
  checked: boolean | undefined;
  onChange: (checked: boolean) => void;
  hideLabel?: boolean;
  title?: string;
}

export function Checkbox({ label, checked, onChange, hideLabel, title }: CheckboxProps) {
  return (
    <label class="checkbox" title={title}>
      <input
        type="checkbox"
        aria-label={label}
        checked={checked ?? false}
        indeterminate={checked === undefined}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {!hideLabel && label}
    </label>
  );
}

export type Choice<T extends string = string> = T | { value: T; label: string };

interface SelectProps<T extends string> {
  label: string;
  /** Undefined shows the placeholder. A value that is not among the options is shown, but cannot be chosen. */
  value: T | undefined;
  options: readonly Choice<T>[];
  onChange: (value: T) => void;
  placeholder?: string;
  disabled?: boolean;
}

const noValue = '\t';

export function Select<T extends string>({ label, value, options, onChange, placeholder, disabled }: SelectProps<T>) {
  const choices = options.map((option) => (typeof option === 'string' ? { value: option, label: option } : option));
  return (
    <select
      class="input"
      aria-label={label}
      value={value ?? noValue}
      disabled={disabled}
      onChange={({ currentTarget }) => {
        const chosen = currentTarget.value as T;
        // A choice that changes nothing, such as one that opens a dialog, must not stay on show.
        currentTarget.value = value ?? noValue;
        onChange(chosen);
      }}
    >
      {!choices.some((choice) => choice.value === value) && (
        <option value={value ?? noValue} disabled>
          {value || (placeholder ?? 'Choose…')}
        </option>
      )}
      {choices.map((choice) => (
        <option key={choice.value} value={choice.value}>
          {choice.label}
        </option>
      ))}
    </select>
  );
}

/** A box that reports its text as it is typed, for filtering a list. */
export function SearchField(props: { label: string; value: string; onInput: (text: string) => void }) {
  return (
    <input
      type="search"
      class="input"
      aria-label={props.label}
      placeholder={props.label}
      value={props.value}
      spellcheck={false}
      onInput={(event) => props.onInput(event.currentTarget.value)}
    />
  );
}

/** A row of a form: a caption, its control, and help below. */
export function Field({ label, help, children }: { label: string; help?: string; children: ComponentChildren }) {
  return (
    <div class="field">
      <span class="field-label">{label}</span>
      <div>{children}</div>
      {help && <div class="field-help">{help}</div>}
    </div>
  );
}

export function Section(props: { title: string; actions?: ComponentChildren; children?: ComponentChildren }) {
  return (
    <div class="section" role="group" aria-label={props.title}>
      <div class="section-head row">
        <h2 class="grow">{props.title}</h2>
        {props.actions}
      </div>
      {props.children}
    </div>
  );
}

/** What a panel says when it has nothing to show. */
export function Empty({ children }: { children: ComponentChildren }) {
  return <div class="empty">{children}</div>;
}
