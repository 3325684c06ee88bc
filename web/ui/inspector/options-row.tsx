import { X } from 'lucide-preact';
import { deleteNamed, renameEverywhere } from '../assets/names';
import { IconButton, TextField } from '../kit';
import type { NamesTarget } from '../wire';
import { BoundRow } from './bound';
import type { Subject } from './subject';

interface OptionsRowProps<T> {
  /** The key, setting or parameter that has the options. */
  subject: Subject<T>;
  of: Pick<NamesTarget, 'owner' | 'of'>;
}

/** The options of an enum. Renaming or removing one takes its uses into account. */
export function OptionsRow<T>({ subject, of }: OptionsRowProps<T>) {
  const binding = subject.at<string[]>(['values']);
  const usual = subject.at<string>(['default']);
  const values = binding.value ?? [];
  const option = (name: string): NamesTarget => ({ kind: 'value', name, ...of });
  const taken = (text: string) => (values.includes(text.trim()) ? 'That option is there already.' : undefined);
  const remove = (value: string) =>
    deleteNamed(option(value), 'option', [
      ...(usual.value === value ? usual.ops(undefined) : []),
      ...binding.ops(values.filter((other) => other !== value)),
    ]);
  return (
    <BoundRow label="Options" binding={binding}>
      <div class="column tight">
        {values.map((value, i) => (
          <div key={i} class="row packed">
            <TextField
              label={`Option ${i + 1}`}
              value={value}
              validate={(text) => (text.trim() ? taken(text) : 'Enter a name.')}
              onCommit={(text) => renameEverywhere(option(value), text.trim())}
            />
            <IconButton
              small
              icon={X}
              label={`Remove ${value}`}
              disabled={values.length === 1}
              onClick={() => remove(value)}
            />
          </div>
        ))}
        <TextField
          label="New option"
          placeholder="Add an option…"
          value=""
          validate={taken}
          onCommit={(text) => text.trim() && binding.set([...values, text.trim()])}
        />
      </div>
    </BoundRow>
  );
}
