import { History } from 'lucide-preact';
import { Button, Empty, Section, toastError } from '../kit';
import { project, refKey, urlOf } from '../project';
import { allKinds, inPage, kinds, openPage, page } from '../shell';
import type { Ref } from '../wire';
import { AssetHistory } from './asset-history';
import { useLoaded } from './loaded';
import { restore, whenOf } from './revisions';

export const openHistory = (ref: Ref) => openPage('history', ref.kind, ref.name);

function HistoryLink({ of: ref }: { of: Ref }) {
  const { icon: Glyph, noun } = kinds[ref.kind];
  return (
    <>
      <Glyph aria-hidden="true" />
      <a
        class="ellipsis"
        href={urlOf(`history/${ref.kind}/${encodeURIComponent(ref.name)}`)}
        onClick={inPage(() => openHistory(ref))}
      >
        {ref.name}
      </a>
      <span class="muted grow">{noun}</span>
    </>
  );
}

function Overview() {
  const refs = project.refs.value;
  const { data: deleted, error } = useLoaded(() => project.call('history.deleted', {}), [refs]);
  return (
    <div class="history-overview column">
      <h1>History</h1>
      <Section title="Deleted assets">
        {(error || deleted?.length === 0) && <Empty>{error ?? 'Nothing has been deleted.'}</Empty>}
        <ul>
          {deleted?.map((revision) => (
            <li key={revision.id} class="row">
              <HistoryLink of={revision.asset} />
              <span class="muted">last edited {whenOf(revision)}</span>
              <Button
                small
                icon={History}
                aria-label={`Restore ${revision.asset.name}`}
                onClick={() => restore(revision).catch(toastError)}
              >
                Restore
              </Button>
            </li>
          ))}
        </ul>
      </Section>
      <Section title="Revisions of">
        <ul>
          {allKinds
            .flatMap((kind) => refs.filter((ref) => ref.kind === kind))
            .map((ref) => (
              <li key={refKey(ref)} class="row">
                <HistoryLink of={ref} />
              </li>
            ))}
        </ul>
      </Section>
    </div>
  );
}

/** `history` lists the assets, and `history/KIND/NAME` shows one's revisions. */
export function HistoryPage() {
  const [, step, name] = page.value;
  const kind = allKinds.find((one) => one === step);
  return kind && name ? <AssetHistory key={refKey({ kind, name })} of={{ kind, name }} /> : <Overview />;
}
