import { X } from 'lucide-preact';
import { IconButton, TextField } from '../kit';

interface OptionsFieldProps {
  values: readonly string[];
  onChange: (values: string[]) => void;
  /** Renames an option in its uses too. Without it, only the list changes. */
  onRename?: (from: string, to: string) => void;
  onRemove?: (value: string) => void;
}

/** The options of an enum. */
export function OptionsField({ values, onChange, onRename, onRemove }: OptionsFieldProps) {
  const taken = (text: string) => (values.includes(text.trim()) ? 'That option is there already.' : undefined);
  return (
    <div class="column tight">
      {values.map((value, i) => (
        <div key={i} class="row packed">
          <TextField
            label={`Option ${i + 1}`}
            value={value}
            validate={(text) => (text.trim() ? taken(text) : 'Enter a name.')}
            onCommit={(text) => (onRename ? onRename(value, text.trim()) : onChange(values.with(i, text.trim())))}
          />
          <IconButton
            small
            icon={X}
            label={`Remove ${value}`}
            disabled={values.length === 1}
            onClick={() => (onRemove ? onRemove(value) : onChange(values.toSpliced(i, 1)))}
          />
        </div>
      ))}
      <TextField
        label="New option"
        placeholder="Add an option…"
        value=""
        validate={taken}
        onCommit={(text) => text.trim() && onChange([...values, text.trim()])}
      />
    </div>
  );
}
