import { Hash, KeyRound, SlidersHorizontal, SquareFunction } from 'lucide-preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Graph } from '../graph';
import { Field, type Icon, MenuButton, Select } from '../kit';
import type { Json, Key, Param, ParamType, Type } from '../wire';
import { FixButton, Problems, type RowProps } from './bound';
import { ExpressionField } from './expression-field';
import { type Declaration, declareKey, declareSetting } from './new-key';
import { allSettings, assignable, type DeclaredKey, keysInScope, keyTypes } from './scope';
import type { Binding } from './subject';
import { defaultOf, ValueField } from './value-field';

type Mode = 'constant' | 'key' | 'expr' | 'setting';

const modes: Record<Mode, { label: string; icon: Icon }> = {
  constant: { label: 'Constant', icon: Hash },
  key: { label: 'Key', icon: KeyRound },
  expr: { label: 'Expression', icon: SquareFunction },
  setting: { label: 'Setting', icon: SlidersHorizontal },
};

/** Takes a parameter's file form apart. `text` is the key, the setting or the expression. */
function readParam(param: Param | undefined): { mode: Mode; text?: string; constant?: Json } {
  if (typeof param !== 'object' || param === null || Array.isArray(param)) return { mode: 'constant', constant: param };
  if ('key' in param) return { mode: 'key', text: param.key };
  if ('expr' in param) return { mode: 'expr', text: param.expr };
  if ('setting' in param) return { mode: 'setting', text: param.setting };
  return { mode: 'constant', constant: param.value };
}

/** The key, or the expression, that a parameter gives either bare or wrapped. */
export function paramText(param: Param | undefined): string | undefined {
  return typeof param === 'string' ? param : readParam(param).text;
}

/** An expression that means what a parameter does now. */
function asExpression(param: Param | undefined): string | undefined {
  const { mode, text, constant } = readParam(param);
  if (mode !== 'constant') return mode === 'setting' ? `settings.${text}` : text;
  if (typeof constant === 'string') return JSON.stringify(constant);
  return constant === undefined || typeof constant === 'object' ? undefined : String(constant);
}

export interface ParamShape extends Omit<ParamType, 'name'> {
  /** Narrows the keys on offer further than `type` can. */
  keyTypes?: Type[];
}

function fitsType(keyType: Type, { type, key: access = 'read', keyTypes: only }: ParamShape) {
  if (only) return only.includes(keyType);
  return (access === 'write' || assignable(keyType, type)) && (access === 'read' || assignable(type, keyType));
}

function fitsParam(key: DeclaredKey, param: ParamShape) {
  const access = param.key ?? 'read';
  if (access !== 'read' && key.list === 'inputs') return false;
  const foreign = param.type === 'enum' && param.values && key.values?.some((value) => !param.values?.includes(value));
  return fitsType(key.type, param) && !foreign;
}

const newName = '\n';

interface NameSelectProps {
  label: string;
  noun: 'key' | 'setting';
  value: string | undefined;
  mixed: boolean;
  param: ParamShape;
  graph: Graph | undefined;
  onChange: (name: string | undefined, declaration?: Declaration) => void;
}

/** Chooses among the keys, or the settings, that fit a parameter; or makes a new one. */
function NameSelect({ label, noun, value, mixed, param, graph, onChange }: NameSelectProps) {
  const names = (noun === 'key' ? keysInScope(graph) : allSettings()).filter((key) => fitsParam(key, param));
  const types = keyTypes
    .filter((type) => fitsType(type, param))
    .sort((a, b) => Number(b === param.type) - Number(a === param.type));
  const declare = async () => {
    const made = await (noun === 'key' && graph
      ? declareKey(graph, types, param.values)
      : declareSetting(types, param.values));
    if (made) onChange(made.name, made);
  };
  const options = [
    ...(param.key && !param.required ? [{ value: '', label: 'None' }] : []),
    ...names.map(({ name }) => name),
    ...(types.length > 0 && (graph || noun === 'setting') ? [{ value: newName, label: `New ${noun}…` }] : []),
  ];
  return (
    <Select
      label={label}
      value={mixed ? undefined : (value ?? '')}
      placeholder={mixed ? 'Mixed' : `Choose a ${noun}…`}
      options={options}
      onChange={(name) => (name === newName ? declare() : onChange(name || undefined))}
    />
  );
}

interface ParamRowProps extends RowProps<Param> {
  param: ParamShape;
  /** Whose keys can be named. */
  graph: Graph | undefined;
  /** Names that only this parameter's expression knows. */
  locals?: Key[];
}

function BoundExpression({
  label,
  binding,
  graph,
  locals = [],
  wrap,
}: ParamRowProps & { wrap: (text: string) => Param }) {
  const check = async (text: string) =>
    (await binding.preview(wrap(text))).find((p) => p.severity === 'error')?.message;
  return (
    <div class="grow">
      <ExpressionField
        label={label}
        value={paramText(binding.value) ?? ''}
        placeholder={binding.mixed ? 'Mixed' : undefined}
        keys={[...locals, ...keysInScope(graph)]}
        error={binding.problems.find(({ severity }) => severity === 'error')?.message}
        check={check}
        onCommit={(text) => binding.set(text.trim() ? wrap(text.trim()) : undefined)}
      />
      {binding.problems.map((problem) =>
        problem.severity === 'error' ? (
          <FixButton key={problem.message} problem={problem} />
        ) : (
          <Problems key={problem.message} problems={[problem]} />
        ),
      )}
    </div>
  );
}

function ConstantField({ label, param, binding }: ParamRowProps) {
  const value = readParam(binding.value).constant;
  return (
    <ValueField
      label={label}
      type={param}
      value={value}
      mixed={binding.mixed}
      onChange={(next) => binding.set(next as Param)}
    />
  );
}

function BoundName({
  noun,
  wrap,
  ...props
}: ParamRowProps & { noun: 'key' | 'setting'; wrap: (name: string) => Param }) {
  const { binding } = props;
  return (
    <NameSelect
      {...props}
      noun={noun}
      value={paramText(binding.value)}
      mixed={binding.mixed}
      onChange={(name, made) => binding.set(name && wrap(name), made?.ops)}
    />
  );
}

/** A value that can be a constant, a key, an expression or a setting. */
function SwitchedField(props: ParamRowProps) {
  const { label, binding, param, graph } = props;
  const saved = readParam(binding.value).mode;
  // A key or a setting has to be chosen before there is anything to save.
  const [wanted, setWanted] = useState<Mode>();
  const mode = wanted ?? saved;
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => setWanted(undefined), [binding.value]);

  const switchTo = (next: Mode) => {
    const expr = asExpression(binding.value);
    setWanted(next === saved ? undefined : next);
    if (next !== saved && next === 'constant') binding.set(param.required ? (defaultOf(param) as Param) : undefined);
    if (next !== saved && next === 'expr' && expr) binding.set({ expr });
    requestAnimationFrame(() => row.current?.querySelector<HTMLElement>('input, select, textarea')?.focus());
  };
  const offered = (Object.keys(modes) as Mode[]).filter((one) => graph || one !== 'key');
  const shown = {
    ...props,
    binding: mode === saved ? binding : { ...binding, value: undefined, mixed: false, problems: [] },
  };

  return (
    <>
      <div ref={row} class="param">
        <div class="row grow">
          {mode === 'constant' && <ConstantField {...shown} />}
          {mode === 'key' && <BoundName {...shown} noun="key" wrap={(key) => ({ key })} />}
          {mode === 'setting' && <BoundName {...shown} noun="setting" wrap={(setting) => ({ setting })} />}
          {mode === 'expr' && <BoundExpression {...shown} wrap={(expr) => ({ expr })} />}
        </div>
        <MenuButton
          small
          class={`icon-only mode ${mode}`}
          icon={modes[mode].icon}
          aria-label={`Source of ${label}`}
          title={`${modes[mode].label}. Click to use a constant, a key, an expression or a setting.`}
          items={() => offered.map((one) => ({ ...modes[one], checked: one === mode, run: () => switchTo(one) }))}
        />
      </div>
      {mode !== 'expr' && <Problems problems={shown.binding.problems} />}
    </>
  );
}

function ParamControl(props: ParamRowProps) {
  const { param, binding } = props;
  if (param.expr) return <BoundExpression {...props} wrap={(text) => text} />;
  const fixed = param.fixed || param.type === 'tree' || param.type === 'machine';
  if (!param.key && !(fixed && readParam(binding.value).mode === 'constant')) return <SwitchedField {...props} />;
  return (
    <>
      {param.key ? <BoundName {...props} noun="key" wrap={(name) => name} /> : <ConstantField {...props} />}
      <Problems problems={binding.problems} />
    </>
  );
}

function rangeText({ min, max }: ParamShape) {
  if (min !== undefined && max !== undefined) return `From ${min} to ${max}.`;
  if (max !== undefined) return `At most ${max}.`;
  return min ? `At least ${min}.` : undefined;
}

/** A parameter's row: its name, the control that its declaration calls for, its problems and its help. */
export function ParamRow(props: ParamRowProps) {
  const help = [props.help ?? props.param.comment, rangeText(props.param)].filter(Boolean).join(' ');
  return (
    <Field label={props.label} help={help}>
      <ParamControl {...props} />
    </Field>
  );
}

/** Lets a key be chosen where the file wraps it, as in the mapping of a subtree's output. */
export function wrappedKey(binding: Binding<Param>): Binding<Param> {
  return {
    ...binding,
    set: (name, also) => binding.set(typeof name === 'string' && name ? { key: name } : undefined, also),
  };
}
