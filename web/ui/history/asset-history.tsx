import { ArrowLeft, History, Tag } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Button, Empty, Select, toastError } from '../kit';
import { project } from '../project';
import { kinds, openAsset, openPage } from '../shell';
import type { Ref, Revision } from '../wire';
import { Comparison } from './comparison';
import { useLoaded } from './loaded';
import { nameRevision, namings, restore, titleOf, whenOf } from './revisions';

async function compare(earlier: Revision, later: Revision) {
  const [before, after] = await Promise.all([earlier, later].map(({ id }) => project.call('history.get', { id })));
  if (!before || !after) throw new Error('Those revisions could not be read.');
  return { before, after, changes: await project.call('diff.compare', { before, after }) };
}

interface HeadProps {
  title: string;
  revision: Revision;
  revisions: Revision[];
  isPresent: boolean;
  onChoose: (id: number) => void;
}

function Head({ title, revision, revisions, isPresent, onChoose }: HeadProps) {
  const options = revisions.map((one) => ({ value: String(one.id), label: `${titleOf(one)} · ${whenOf(one)}` }));
  return (
    <>
      <h2>{title}</h2>
      <Select
        label={`Revision ${title.toLowerCase()}`}
        value={String(revision.id)}
        options={options}
        onChange={(id) => onChoose(Number(id))}
      />
      <span class="grow" />
      <Button icon={Tag} onClick={() => nameRevision(revision).catch(toastError)}>
        Name…
      </Button>
      <Button
        icon={History}
        disabled={isPresent}
        title={isPresent ? 'This is how it is now.' : undefined}
        onClick={() => restore(revision).catch(toastError)}
      >
        Restore
      </Button>
    </>
  );
}

function Revisions({ revisions, exists }: { revisions: [Revision, ...Revision[]]; exists: boolean }) {
  const [chosen, setChosen] = useState<{ before?: number; after?: number }>({});
  const after = revisions.find(({ id }) => id === chosen.after) ?? revisions[0];
  const before = revisions.find(({ id }) => id === chosen.before) ?? revisions[revisions.indexOf(after) + 1] ?? after;
  // The newest revision grows while its sitting lasts.
  const { data: compared, error } = useLoaded(
    () => compare(before, after),
    [before.id, before.edits, after.id, after.edits],
  );
  const head = (side: 'before' | 'after', title: string, revision: Revision) => (
    <Head
      {...{ title, revision, revisions }}
      isPresent={exists && revision === revisions[0]}
      onChoose={(id) => setChosen({ before: before.id, after: after.id, [side]: id })}
    />
  );
  return (
    <div class="history-body">
      <ol class="history-revisions" aria-label="Revisions">
        {revisions.map((revision) => (
          <li key={revision.id}>
            <button type="button" aria-current={revision === after} onClick={() => setChosen({ after: revision.id })}>
              <span class="row">
                {revision.name && <Tag aria-hidden="true" />}
                <strong class="grow">{titleOf(revision)}</strong>
                {(revision === after || revision === before) && (
                  <span class="history-side">{revision === after ? 'after' : 'before'}</span>
                )}
              </span>
              <span class="muted">{whenOf(revision)}</span>
            </button>
          </li>
        ))}
      </ol>
      {error && <Empty>{error}</Empty>}
      {compared && (
        <Comparison
          compared={compared}
          heads={{ before: head('before', 'Before', before), after: head('after', 'After', after) }}
        />
      )}
    </div>
  );
}

export function AssetHistory({ of: ref }: { of: Ref }) {
  const asset = project.asset(ref).value;
  const { data, error } = useLoaded(() => project.call('history.list', ref), [asset, namings.value]);
  const [newest, ...older] = data ?? [];
  return (
    <div class="history">
      <div class="history-head row">
        <Button kind="quiet" icon={ArrowLeft} onClick={() => (asset ? openAsset(ref) : openPage('history'))}>
          {asset ? 'Back to the editor' : 'All history'}
        </Button>
        <h1>History of {ref.name}</h1>
        <span class="muted">{asset ? kinds[ref.kind].noun : newest && `deleted ${kinds[ref.kind].noun}`}</span>
      </div>
      {newest && <Revisions revisions={[newest, ...older]} exists={asset !== undefined} />}
      {(error || data?.length === 0) && (
        <Empty>{error ?? `There has never been a ${kinds[ref.kind].noun} named “${ref.name}”.`}</Empty>
      )}
    </div>
  );
}
