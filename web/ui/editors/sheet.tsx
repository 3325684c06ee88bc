import { Ellipsis } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { CommentRow, Problems, Subject } from '../inspector';
import { MenuButton } from '../kit';
import { project, refKey } from '../project';
import { assetSections, kinds, menuItemsFor } from '../shell';
import type { Asset } from '../wire';

/** The frame of an asset that is edited as a form: its name, its comment, and what other areas add below. */
export function Sheet({ asset, about, children }: { asset: Asset; about: string; children: ComponentChildren }) {
  const subject = Subject.of(asset);
  const Glyph = kinds[asset.kind].icon;
  return (
    <div key={refKey(asset)} class="sheet" tabIndex={0}>
      <div class="form">
        <div class="column">
          <div class="row sheet-head">
            <Glyph aria-hidden="true" />
            <h1 class="ellipsis">{asset.name}</h1>
            <MenuButton
              kind="quiet"
              class="icon-only"
              icon={Ellipsis}
              aria-label="More actions"
              items={() => menuItemsFor({ target: 'asset', ref: asset })}
            />
          </div>
          <p class="note">{about}</p>
          <Problems problems={project.problems.value.filter((problem) => subject.owns(problem) && !problem.field)} />
          <CommentRow binding={subject.field('comment')} />
        </div>
        {children}
        {assetSections.value.map((section) => section.kind === asset.kind && <section.component key={section.id} />)}
      </div>
    </div>
  );
}
