import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { FieldError, fuzzyFilter, isComposing, Options, place, useDraft } from '../kit';
import { project } from '../project';
import type { Key } from '../wire';
import { type Completion, complete, type Suggestion, type Vocabulary } from './completion';
import { allSettings } from './scope';

export interface ExpressionFieldProps {
  label: string;
  value: string;
  /** Called on Enter or on leaving the field, even for a faulty expression: drafts are saved too. */
  onCommit: (text: string) => void;
  /** The keys to offer. */
  keys: readonly Key[];
  /** Says what is wrong with a text that is still being typed. */
  check?: (text: string) => Promise<string | undefined>;
  /** What is wrong with the saved value. */
  error?: string;
  placeholder?: string;
}

let functions: Vocabulary['functions'] = [];
project.onReconnect(async () => {
  functions = await project.call('check.functions', {}).catch(() => functions);
});

const checkDelayMs = 350;

function useTypingError(text: string | undefined, check: ExpressionFieldProps['check']) {
  const [error, setError] = useState<string>();
  useEffect(() => {
    if (!text?.trim()) return setError(undefined);
    let stale = false;
    const timer = setTimeout(async () => {
      const found = await check?.(text).catch(() => undefined);
      if (!stale) setError(found);
    }, checkDelayMs);
    return () => {
      stale = true;
      clearTimeout(timer);
    };
  }, [text]);
  return error;
}

/** A one-line editor for an expression, with completion (Ctrl+Space lists everything) and errors in place. */
export function ExpressionField(props: ExpressionFieldProps) {
  const id = useId();
  const input = useRef<HTMLTextAreaElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const draft = useDraft(props);
  const [offer, setOffer] = useState<Completion>();
  const [active, setActive] = useState(0);
  const typingError = useTypingError(draft.dirty ? draft.text : undefined, props.check);
  const error = draft.dirty ? typingError : props.error;

  useLayoutEffect(() => {
    if (!list.current || !input.current) return;
    list.current.showPopover();
    void place(list.current, input.current);
  }, [offer]);

  const suggest = (field: HTMLTextAreaElement, asked = false) => {
    const before = field.value.slice(0, field.selectionStart);
    const found = complete(before, { keys: props.keys, settings: allSettings(), functions });
    const suggestions = fuzzyFilter(found.word, found.suggestions);
    // A finished word is left alone, so that Enter commits it.
    const finished = suggestions.some(({ insert }) => insert === before.slice(found.from));
    const invited = found.word !== '' || /[."']$/.test(before) || suggestions[0]?.insert.startsWith('"');
    setOffer(suggestions.length > 0 && (asked || (invited && !finished)) ? { ...found, suggestions } : undefined);
    setActive(0);
  };

  const accept = ({ insert }: Suggestion) => {
    const field = input.current;
    if (!field || !offer) return;
    field.setRangeText(insert, offer.from, field.selectionStart, 'end');
    draft.set(field.value);
    setOffer(undefined);
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (isComposing(event)) return;
    const { key } = event;
    const chosen = offer?.suggestions[active];
    const count = offer?.suggestions.length ?? 0;
    if (key === ' ' && event.ctrlKey && input.current) suggest(input.current, true);
    else if (chosen && (key === 'Enter' || key === 'Tab')) accept(chosen);
    else if (chosen && key === 'ArrowDown') setActive((active + 1) % count);
    else if (chosen && key === 'ArrowUp') setActive((active + count - 1) % count);
    else if (chosen && key === 'Escape') setOffer(undefined);
    else if (key === 'Enter') draft.commit();
    else if (key === 'Escape' && draft.dirty) draft.set(undefined);
    else {
      if (/^(ArrowLeft|ArrowRight|Home|End)$/.test(key)) setOffer(undefined);
      return;
    }
    event.preventDefault();
  };

  return (
    <div class="control">
      <textarea
        ref={input}
        rows={1}
        class="input expression"
        aria-label={props.label}
        aria-autocomplete="list"
        aria-controls={offer && id}
        aria-activedescendant={offer && `${id}-${active}`}
        aria-invalid={error !== undefined}
        data-clean={String(!draft.dirty)}
        placeholder={props.placeholder ?? 'Expression'}
        spellcheck={false}
        value={draft.text}
        onInput={(event) => {
          draft.set(event.currentTarget.value);
          if (!event.isComposing) suggest(event.currentTarget);
        }}
        onCompositionEnd={(event) => suggest(event.currentTarget)}
        onPointerDown={() => setOffer(undefined)}
        onKeyDown={onKeyDown}
        onBlur={() => {
          setOffer(undefined);
          draft.commit();
        }}
      />
      {offer && (
        <div ref={list} class="popup completions" popover="manual">
          <Options
            id={id}
            items={offer.suggestions.map((value) => ({ ...value, value }))}
            active={active}
            onPoint={setActive}
            onPick={accept}
          />
        </div>
      )}
      {error && <FieldError>{error}</FieldError>}
    </div>
  );
}
