import { Plus, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { type Binding, defaultOf, ValueField } from '../inspector';
import type { ValueType } from '../inspector/value-field';
import { Button, Field, IconButton, pick } from '../kit';
import type { Json } from '../wire';

export type Named = ValueType & { name: string };

interface EntriesProps {
  /** What one entry is: "key", "setting". */
  noun: string;
  /** The add button's text. */
  action: string;
  /** The names that have an entry now. */
  names: readonly string[];
  choices: readonly Named[];
  bind: (name: string) => Binding<Json>;
  /** Draws an entry's value; a constant by default. */
  control?: (choice: Named) => ComponentChildren;
}

/** Values by name, such as the keys that a cue sets. A name is picked from those that there are, never typed. */
export function Entries({ noun, action, names, choices, bind, control }: EntriesProps) {
  const free = choices.filter(({ name }) => !names.includes(name));
  const add = async (anchor: Element) => {
    const items = free.map((value) => ({ value, label: value.name, tag: value.type }));
    const chosen = await pick(anchor, { label: `Search ${noun}s`, items });
    if (chosen) bind(chosen.name).set(defaultOf(chosen));
  };
  return (
    <div class="column tight">
      {names.map((name) => {
        const choice = choices.find((other) => other.name === name) ?? { name, type: 'any' };
        const binding = bind(name);
        return (
          <div key={name} class="entry">
            {control?.(choice) ?? (
              <Field label={name}>
                <ValueField
                  label={name}
                  type={choice}
                  value={binding.value}
                  onChange={(value) => binding.set(value === undefined ? defaultOf(choice) : value)}
                />
              </Field>
            )}
            <IconButton small icon={X} label={`Remove ${name}`} onClick={() => binding.set(undefined)} />
          </div>
        );
      })}
      {free.length > 0 && (
        <Button small kind="quiet" class="start" icon={Plus} onClick={(event) => add(event.currentTarget)}>
          {action}
        </Button>
      )}
    </div>
  );
}
