// Form rows that read and write one bound field.

import { Wrench } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { nodeOf, withRoom } from '../graph';
import {
  Button,
  Checkbox,
  type Choice,
  Field,
  FieldError,
  NumberField,
  Select,
  TextField,
  toast,
  toastError,
} from '../kit';
import { project } from '../project';
import { openAsset } from '../shell';
import type { Json, Kind, Problem } from '../wire';
import type { Binding } from './subject';
import { AssetField, ValueField, type ValueType } from './value-field';

export interface RowProps<V> {
  label: string;
  help?: string;
  binding: Binding<V>;
}

async function fix(problem: Problem) {
  const { ops, select, note } = await project.call('check.fix', problem);
  const asset = project.asset(problem.asset).peek();
  // A fix that moves nodes lays out the branch that the part's node hangs in.
  const moves = asset?.kind === 'tree' && ops.some(({ path }) => path?.at(-1) === 'x');
  const parent = moves ? nodeOf(asset, problem.part)?.parent : undefined;
  project.edit(problem.fix ?? 'Fix', moves && parent ? withRoom(asset, { ops, needsRoom: [parent] }) : ops);
  if (select) openAsset(problem.asset, select);
  if (note) toast(note);
}

/** Applies a problem's fix, if it has one. */
export function FixButton({ problem }: { problem: Problem }) {
  if (!problem.fix) return null;
  return (
    <Button small class="fix" icon={Wrench} title={problem.fix} onClick={() => fix(problem).catch(toastError)}>
      <span class="ellipsis">{problem.fix}</span>
    </Button>
  );
}

export function Problems({ problems }: { problems: readonly Problem[] }) {
  const distinct = new Map(problems.map((problem) => [problem.message, problem]));
  return (
    <>
      {[...distinct].map(([message, problem]) => (
        <div key={message}>
          <FieldError warning={problem.severity === 'warning'}>{message}</FieldError>
          <FixButton problem={problem} />
        </div>
      ))}
    </>
  );
}

export function BoundRow<V>({ label, help, binding, children }: RowProps<V> & { children: ComponentChildren }) {
  return (
    <Field label={label} help={help}>
      {children}
      <Problems problems={binding.problems} />
    </Field>
  );
}

export function TextRow({
  placeholder,
  multiline,
  ...row
}: RowProps<string> & { placeholder?: string; multiline?: boolean }) {
  const { value = '', mixed, set } = row.binding;
  return (
    <BoundRow {...row}>
      <TextField
        label={row.label}
        value={value}
        multiline={multiline}
        placeholder={mixed ? 'Mixed' : placeholder}
        onCommit={(text) => set(text.trim() || undefined)}
      />
    </BoundRow>
  );
}

export const CommentRow = ({ binding }: { binding: Binding<string> }) => (
  <TextRow multiline label="Comment" binding={binding} />
);

interface NumberRowProps extends RowProps<number> {
  placeholder?: string | number;
  unit?: string;
  integer?: boolean;
  min?: number;
  max?: number;
}

export function NumberRow({ label, help, binding, placeholder, ...limits }: NumberRowProps) {
  return (
    <BoundRow {...{ label, help, binding }}>
      <NumberField
        {...limits}
        label={label}
        value={binding.value}
        placeholder={binding.mixed ? 'Mixed' : placeholder?.toString()}
        onCommit={(value) => binding.set(value)}
      />
    </BoundRow>
  );
}

/** A checkbox. The field is left out while it has its `usual` value. */
export function FlagRow({ label, help, binding, usual = false }: RowProps<boolean> & { usual?: boolean }) {
  return (
    <BoundRow label="" help={help} binding={binding}>
      <Checkbox
        label={label}
        checked={binding.mixed ? undefined : (binding.value ?? usual)}
        onChange={(on) => binding.set(on === usual ? undefined : on)}
      />
    </BoundRow>
  );
}

/** A choice. The first option is the default, for which the field is left out, unless `required`. */
export function ChoiceRow<V extends string>({
  options,
  required,
  ...row
}: RowProps<V> & { options: readonly Choice<V | ''>[]; required?: boolean }) {
  const { value, mixed, set } = row.binding;
  const usual = required ? undefined : typeof options[0] === 'object' ? options[0].value : options[0];
  return (
    <BoundRow {...row}>
      <Select
        label={row.label}
        value={mixed ? undefined : (value ?? usual)}
        placeholder={mixed ? 'Mixed' : undefined}
        options={options}
        onChange={(next) => set(next === usual ? undefined : (next as V))}
      />
    </BoundRow>
  );
}

export function AssetRow({
  label,
  help,
  binding,
  ...rest
}: RowProps<string> & { kind: Kind; none?: string; except?: (name: string) => boolean }) {
  return (
    <BoundRow {...{ label, help, binding }}>
      <AssetField
        {...rest}
        label={label}
        value={binding.value}
        mixed={binding.mixed}
        onChange={(name) => binding.set(name)}
      />
    </BoundRow>
  );
}

export function ValueRow({ type, ...row }: RowProps<Json> & { type: ValueType }) {
  const { value, mixed, set } = row.binding;
  return (
    <BoundRow {...row}>
      <ValueField label={row.label} type={type} value={value} mixed={mixed} onChange={(next) => set(next)} />
    </BoundRow>
  );
}
