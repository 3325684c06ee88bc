import { signal } from '@preact/signals';
import { ArrowUpRight, ChevronDown, Plus, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { typeTitle } from '../graph';
import { Button, Checkbox, IconButton, MenuButton, NumberField, Select, TextField } from '../kit';
import { project } from '../project';
import { openAsset } from '../shell';
import type { Json, Kind, ParamType, Type } from '../wire';
import { itemTypes, typeChoices } from './scope';

/** What a control needs to know of a key, a setting or a parameter. */
export type ValueType = Pick<ParamType, 'type' | 'values' | 'default' | 'unit' | 'min' | 'max' | 'required'>;

export interface ValueFieldProps {
  label: string;
  type: ValueType;
  /** Undefined shows the type's default. */
  value: Json | undefined;
  /** Several things are being edited, and they differ. */
  mixed?: boolean;
  /** An emptied field gives undefined. */
  onChange: (value: Json | undefined) => void;
}

/** The entities of the world in view, which entity fields offer. */
export const knownEntities = signal<readonly string[]>([]);

/** The value that a key of this type has when it is given none. */
export function defaultOf({ type, values, default: given }: ValueType): Json {
  if (given !== undefined) return given;
  const zero: Partial<Record<Type, Json>> = {
    bool: false,
    int: 0,
    float: 0,
    string: '',
    entityList: [],
    vectorList: [],
  };
  return type === 'enum' ? (values?.[0] ?? '') : (zero[type] ?? null);
}

/** A value in a few words. */
export function valueText(value: Json): string {
  if (value === null) return 'unset';
  if (value === '') return 'empty';
  if (!Array.isArray(value)) return typeof value === 'object' ? Object.keys(value).join(', ') : String(value);
  if (value.length === 0) return 'empty';
  return value.map((item) => (Array.isArray(item) ? `(${valueText(item)})` : valueText(item))).join(', ');
}

/** The right control for a constant of any type. */
export function ValueField(props: ValueFieldProps) {
  const { label, type, value, mixed, onChange } = props;
  const shown = value === undefined ? defaultOf(type) : value;
  const placeholder = mixed ? 'Mixed' : type.required ? undefined : String(defaultOf(type) ?? '');
  switch (type.type) {
    case 'bool':
      return (
        <Checkbox
          hideLabel
          label={label}
          checked={mixed || (value === undefined && type.required) ? undefined : shown === true}
          onChange={onChange}
        />
      );
    case 'int':
      return <IntField {...props} placeholder={placeholder} />;
    case 'float': {
      const number = typeof value === 'number' || typeof value === 'bigint' ? Number(value) : undefined;
      const { unit, min, max } = type;
      return <NumberField {...{ label, placeholder, unit, min, max }} value={number} onCommit={onChange} />;
    }
    case 'string':
      return (
        <TextField multiline label={label} placeholder={placeholder} value={String(value ?? '')} onCommit={onChange} />
      );
    case 'enum': {
      const chosen = mixed || (value === undefined && type.required) ? undefined : String(shown);
      return (
        <Select
          label={label}
          value={chosen}
          placeholder={placeholder}
          options={type.values ?? []}
          onChange={onChange}
        />
      );
    }
    case 'vector':
      return <VectorField {...props} value={shown} />;
    case 'entity':
      return <EntityField {...props} value={shown} />;
    case 'entityList':
    case 'vectorList':
      return <ListField {...props} value={shown} />;
    case 'tree':
    case 'machine':
      return (
        <AssetField
          label={label}
          kind={type.type}
          mixed={mixed}
          value={typeof shown === 'string' ? shown : undefined}
          onChange={onChange}
        />
      );
    case 'place':
    case 'any':
      return <AnyField {...props} />;
  }
}

/** An int has 64 bits, which is more than a JavaScript number holds. */
function IntField({ label, type, value, onChange, placeholder }: ValueFieldProps & { placeholder?: string }) {
  const parse = (text: string) => {
    const plain = text.normalize('NFKC').trim();
    return /^[-+]?\d+$/.test(plain) ? BigInt(plain) : undefined;
  };
  const validate = (text: string) => {
    const number = parse(text);
    if (number === undefined) return text.trim() ? 'Enter a whole number.' : undefined;
    if (number !== BigInt.asIntN(64, number)) return 'That number is too large.';
    if (type.min !== undefined && number < type.min) return `Enter ${type.min} or more.`;
    return type.max !== undefined && number > type.max ? `Enter ${type.max} or less.` : undefined;
  };
  const step = (text: string, by: number) => {
    const next = String((parse(text || (placeholder ?? '')) ?? 0n) + BigInt(by));
    return validate(next) ? text : next;
  };
  const onCommit = (text: string) => {
    const number = parse(text);
    onChange(Number.isSafeInteger(Number(number)) ? Number(number) : number);
  };
  return (
    <TextField {...{ label, placeholder, validate, step, onCommit }} unit={type.unit} value={String(value ?? '')} />
  );
}

function VectorField({ label, value, mixed, onChange }: ValueFieldProps) {
  const vector = Array.isArray(value) ? value.map(Number) : undefined;
  const setAxis = (axis: number, to = 0) => onChange([0, 1, 2].map((i) => (i === axis ? to : (vector?.[i] ?? 0))));
  return (
    <div class="row vector grow">
      {['x', 'y', 'z'].map((axis, i) => (
        <NumberField
          key={axis}
          label={`${label} ${axis}`}
          placeholder={mixed ? '…' : axis}
          value={vector?.[i]}
          onCommit={(to) => setAxis(i, to)}
        />
      ))}
      {vector && <IconButton small icon={X} label={`Unset ${label}`} onClick={() => onChange(null)} />}
    </div>
  );
}

function EntityField({ label, value, mixed, onChange }: ValueFieldProps) {
  const choices = () => [
    { label: 'Unset', run: () => onChange(null) },
    ...knownEntities.value.map((name) => ({ label: name, run: () => onChange(name) })),
  ];
  return (
    <div class="row grow">
      <TextField
        label={label}
        placeholder={mixed ? 'Mixed' : 'unset'}
        value={String(value ?? '')}
        onCommit={(name) => onChange(name.trim() || null)}
      />
      {knownEntities.value.length > 0 && (
        <MenuButton
          small
          kind="quiet"
          class="icon-only"
          icon={ChevronDown}
          aria-label={`Choose ${label}`}
          items={choices}
        />
      )}
    </div>
  );
}

function ListField({ label, type, value, onChange }: ValueFieldProps) {
  const items = Array.isArray(value) ? value : [];
  const itemType = itemTypes[type.type] ?? 'any';
  const fresh = itemType === 'vector' ? [0, 0, 0] : (knownEntities.value[0] ?? 'entity');
  const change = (index: number, to: Json | undefined) =>
    onChange(to == null ? items.toSpliced(index, 1) : items.with(index, to));
  return (
    <div class="column tight grow">
      {items.map((item, i) => (
        <div key={i} class="row">
          <ValueField
            label={`${label} ${i + 1}`}
            type={{ type: itemType }}
            value={item}
            onChange={(to) => change(i, to)}
          />
          {itemType === 'entity' && (
            <IconButton small icon={X} label={`Remove ${label} ${i + 1}`} onClick={() => change(i, null)} />
          )}
        </div>
      ))}
      <Button
        small
        kind="quiet"
        class="start"
        icon={Plus}
        aria-label={`Add to ${label}`}
        onClick={() => onChange([...items, fresh])}
      >
        Add
      </Button>
    </div>
  );
}

interface AssetFieldProps {
  label: string;
  kind: Kind;
  value: string | undefined;
  mixed?: boolean;
  /** What having none is called. */
  none?: string;
  /** Names that would make a cycle. */
  except?: (name: string) => boolean;
  onChange: (name: string | undefined) => void;
}

/** Chooses an asset by name, with a button that opens it. */
export function AssetField({ label, kind, value, mixed, none = 'None', except, onChange }: AssetFieldProps) {
  const names = project.refs.value.filter((ref) => ref.kind === kind).map(({ name }) => name);
  const options = [{ value: '', label: none }, ...names.filter((name) => !except?.(name))];
  return (
    <div class="row grow">
      <Select
        label={label}
        value={mixed ? undefined : (value ?? '')}
        placeholder="Mixed"
        options={options}
        onChange={(name) => onChange(name || undefined)}
      />
      {value && names.includes(value) && (
        <IconButton
          small
          icon={ArrowUpRight}
          label={`Open ${value}`}
          onClick={() => openAsset({ kind, name: value })}
        />
      )}
    </div>
  );
}

function typeOfValue(value: Json | undefined, place: boolean): Type | undefined {
  if (Array.isArray(value)) return 'vector';
  if (typeof value === 'string') return place ? 'entity' : 'string';
  if (typeof value === 'boolean') return 'bool';
  return typeof value === 'number' || typeof value === 'bigint' ? 'float' : undefined;
}

/** A constant whose type is open: first the type is chosen, then the value. */
function AnyField(props: ValueFieldProps) {
  const place = props.type.type === 'place';
  const [wanted, setWanted] = useState<Type>(place ? 'vector' : 'string');
  const type = typeOfValue(props.value ?? props.type.default, place) ?? wanted;
  const choose = (next: Type) => {
    setWanted(next);
    props.onChange(defaultOf({ type: next }));
  };
  return (
    <div class="column tight grow">
      <Select
        label={`Type of ${typeTitle(props.label).toLowerCase()}`}
        value={type}
        options={typeChoices(place ? ['vector', 'entity'] : ['string', 'float', 'bool', 'vector'])}
        onChange={choose}
      />
      <ValueField {...props} type={{ ...props.type, type }} />
    </div>
  );
}
