import { KeyRound, Trash2 } from 'lucide-preact';
import { Uses } from '../assets/uses';
import { Field, IconButton, Select, TextField } from '../kit';
import { project } from '../project';
import { openAsset } from '../shell';
import { CommentRow, FlagRow, Problems, ValueRow } from './bound';
import { checkKeyName, deleteKey, keyNouns, keySubject, renameKey, retypeKey, targetOf } from './keys';
import { OptionsRow } from './options-row';
import { type DeclaredKey, keyTypes, typeChoices } from './scope';

export function KeyNameField({ declared, label }: { declared: DeclaredKey; label: string }) {
  return (
    <TextField
      label={label}
      value={declared.name}
      validate={(name) => checkKeyName(declared, name)}
      onCommit={(name) => renameKey(declared, name.trim())}
    />
  );
}

export function KeyTypeField({ declared, label }: { declared: DeclaredKey; label: string }) {
  return (
    <Select
      label={label}
      value={declared.type}
      options={typeChoices(keyTypes)}
      onChange={(type) => retypeKey(declared, type)}
    />
  );
}

/** Edits a key, an input, an output or a setting, and shows who uses it. */
export function KeyForm({ declared }: { declared: DeclaredKey }) {
  const subject = keySubject(declared);
  const noun = keyNouns[declared.list];
  const problems = project.problems.value.filter(
    (p) => subject.owns(p) && p.field !== 'default' && p.field !== 'values',
  );
  return (
    <>
      <div class="column">
        <div class="part-head">
          <div class="row">
            <KeyRound aria-hidden="true" />
            <h2 class="grow ellipsis">{declared.name}</h2>
            <IconButton small icon={Trash2} label={`Delete this ${noun}`} onClick={() => deleteKey(declared)} />
          </div>
          <p>
            {/^[io]/.test(noun) ? 'An' : 'A'} {noun} of{' '}
            <button type="button" class="link" onClick={() => openAsset(declared.owner, declared.name)}>
              {declared.owner.name}
            </button>
          </p>
        </div>
        <Problems problems={problems} />
        <Field label="Name">
          <KeyNameField label="Name" declared={declared} />
        </Field>
        <Field label="Type">
          <KeyTypeField label="Type" declared={declared} />
        </Field>
        {declared.type === 'enum' && <OptionsRow subject={subject} of={{ owner: declared.owner, of: declared.name }} />}
        <ValueRow
          label={noun === 'setting' ? 'Value' : 'Default'}
          type={{ ...declared, default: undefined }}
          binding={subject.at(['default'])}
        />
        {noun === 'key' && (
          <FlagRow label="Shared" help="One value for all the agents of a world." binding={subject.field('shared')} />
        )}
        {noun === 'key' && (
          <FlagRow label="Written by the game" help="No node needs to write it." binding={subject.field('external')} />
        )}
        <CommentRow binding={subject.field('comment')} />
      </div>
      <Uses target={targetOf(declared)} />
    </>
  );
}
