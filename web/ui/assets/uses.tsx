import { useSignal, useSignalEffect } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { isGraph } from '../graph';
import { labelOfId } from '../inspector/part-link';
import { Section } from '../kit';
import { project, sameRef } from '../project';
import { current, kinds, openAsset } from '../shell';
import type { NamesTarget, NamesUse } from '../wire';

const maxListed = 50;
const refreshDelayMs = 300;

/** Where a name stands, its own declaration aside. */
export async function usesOf(target: NamesTarget): Promise<NamesUse[]> {
  return (await project.call('refactor.uses', target)).filter(({ access }) => access !== 'declare');
}

export function UseList({ uses, onOpen }: { uses: readonly NamesUse[]; onOpen?: () => void }) {
  const distinct = [...new Map(uses.map((use) => [`${use.asset.kind} ${use.asset.name} ${use.part}`, use]))];
  return (
    <ul class="uses">
      {distinct.slice(0, maxListed).map(([key, { asset, part, label }]) => {
        const Glyph = kinds[asset.kind].icon;
        const holder = project.asset(asset).value;
        const open = () => {
          onOpen?.();
          openAsset(asset, part);
        };
        return (
          <li key={key} class="row">
            <Glyph aria-hidden="true" />
            <button type="button" class="link ellipsis" onClick={open}>
              {part ? (isGraph(holder) && labelOfId(holder, part)) || label : asset.name}
            </button>
            {part && !sameRef(asset, current.value) && <span class="muted ellipsis">in {asset.name}</span>}
          </li>
        );
      })}
      {distinct.length > maxListed && <li class="muted">and {distinct.length - maxListed} more</li>}
    </ul>
  );
}

function LiveUses({ target }: { target: NamesTarget }) {
  const uses = useSignal<NamesUse[]>();
  const asked = useRef(0);
  useSignalEffect(() => {
    void project.assets.value;
    const turn = ++asked.current;
    const ask = async () => {
      // A name that has just been renamed or deleted has no answer, and this view is about to go.
      const found = await usesOf(target).catch(() => undefined);
      if (found && turn === asked.current) uses.value = found;
    };
    const timer = setTimeout(ask, turn === 1 ? 0 : refreshDelayMs);
    return () => clearTimeout(timer);
  });
  const all = uses.value;
  if (!all) return null;
  const groups: [string, NamesUse[]][] =
    target.kind === 'key'
      ? [
          ['Written by', all.filter(({ access }) => access !== 'read')],
          ['Read by', all.filter(({ access }) => access !== 'write')],
        ]
      : [['Used by', all]];
  return (
    <>
      {groups.map(([title, listed]) => (
        <Section key={title} title={title}>
          {listed.length > 0 ? <UseList uses={listed} /> : <p class="note">Nothing.</p>}
        </Section>
      ))}
    </>
  );
}

/** Who uses a name, kept up to date. */
export const Uses = ({ target }: { target: NamesTarget }) => <LiveUses key={JSON.stringify(target)} target={target} />;
