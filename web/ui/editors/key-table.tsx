import { Trash2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type DeclaredKey, Problems, ValueField } from '../inspector';
import { KeyNameField, KeyTypeField } from '../inspector/key-form';
import { deleteKey, keySubject, selectedKey, selectKey } from '../inspector/keys';
import { IconButton } from '../kit';
import { project } from '../project';
import type { Json } from '../wire';

export interface KeyColumn {
  id: string;
  title: ComponentChildren;
  narrow?: boolean;
  cell: (key: DeclaredKey) => ComponentChildren;
}

function KeyRow({ declared, columns }: { declared: DeclaredKey; columns: KeyColumn[] }) {
  const { name } = declared;
  const subject = keySubject(declared);
  const value = subject.at<Json>(['default']);
  const selected = selectedKey.value?.name === name;
  const row = useRef<HTMLTableRowElement>(null);
  useLayoutEffect(() => {
    if (selected && !row.current?.matches(':focus-within')) row.current?.scrollIntoView({ block: 'nearest' });
  }, [selected]);
  return (
    <tr ref={row} data-key={name} aria-current={selected} onFocusIn={() => selectKey(name)}>
      <td>
        <KeyNameField label={`Name of ${name}`} declared={declared} />
        <Problems problems={project.problems.value.filter((problem) => subject.owns(problem))} />
      </td>
      <td>
        <KeyTypeField label={`Type of ${name}`} declared={declared} />
      </td>
      <td>
        <ValueField
          label={`Value of ${name}`}
          type={{ ...declared, default: undefined }}
          value={value.value}
          onChange={(to) => value.set(to)}
        />
      </td>
      {columns.map(({ id, cell }) => (
        <td key={id}>{cell(declared)}</td>
      ))}
      <td>
        <IconButton small icon={Trash2} label={`Delete ${name}`} onClick={() => deleteKey(declared)} />
      </td>
    </tr>
  );
}

/** Keys or settings, a row each. The inspector shows the rest of the one in focus. */
export function KeyTable({
  keys,
  valueTitle,
  columns,
}: {
  keys: DeclaredKey[];
  valueTitle: string;
  columns: KeyColumn[];
}) {
  if (keys.length === 0) return null;
  return (
    <table class="grid">
      <thead>
        <tr>
          <th>Name</th>
          <th>Type</th>
          <th>{valueTitle}</th>
          {columns.map(({ id, title, narrow }) => (
            <th key={id} class={narrow ? 'narrow' : undefined}>
              {title}
            </th>
          ))}
          <th class="narrow">
            <span class="visually-hidden">Actions</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {/* By position, so that a rename does not take the focus away. */}
        {keys.map((declared, i) => (
          <KeyRow key={i} declared={declared} columns={columns} />
        ))}
      </tbody>
    </table>
  );
}
