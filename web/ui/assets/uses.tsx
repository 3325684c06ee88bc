import { useSignal, useSignalEffect } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { isGraph } from '../graph';
import { labelOfId } from '../inspector/part-link';
import { classes, Section } from '../kit';
import { project, refKey } from '../project';
import { kinds, openAsset } from '../shell';
import type { NamesTarget, NamesUse } from '../wire';

const maxListed = 50;
const refreshDelayMs = 300;

/** Where a name stands, its own declaration aside. */
export async function usesOf(target: NamesTarget): Promise<NamesUse[]> {
  return (await project.call('refactor.uses', target)).filter(({ access }) => access !== 'declare');
}

function UseLink({ use: { asset, part, label }, onOpen }: { use: NamesUse; onOpen?: () => void }) {
  const holder = project.asset(asset).value;
  const text = part ? (isGraph(holder) && labelOfId(holder, part)) || label : asset.name;
  const open = () => {
    onOpen?.();
    openAsset(asset, part);
  };
  return (
    <button type="button" class="link ellipsis" title={text} onClick={open}>
      {text}
    </button>
  );
}

/** Each asset that has a use, and under it the parts where the uses stand. */
export function UseList({ uses, onOpen }: { uses: readonly NamesUse[]; onOpen?: () => void }) {
  const withAssets = uses.flatMap((use) => [{ ...use, part: undefined }, use]);
  const distinct = [...new Map(withAssets.map((use) => [`${refKey(use.asset)} ${use.part ?? ''}`, use]))];
  return (
    <ul class="uses">
      {distinct.slice(0, maxListed).map(([key, use]) => {
        const Glyph = kinds[use.asset.kind].icon;
        return (
          <li key={key} class={classes('row', use.part && 'use-part')}>
            {!use.part && <Glyph aria-hidden="true" />}
            <UseLink use={use} onOpen={onOpen} />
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
