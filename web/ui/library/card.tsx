import { CircleAlert, Ellipsis } from 'lucide-preact';
import { isGraph } from '../graph';
import { classes, IconButton, openMenu } from '../kit';
import { project, sameRef } from '../project';
import { assetUrl, inPage, kinds, menuItemsFor, openAsset } from '../shell';
import type { Asset } from '../wire';
import { counted } from '../words';
import { summaryOf } from './contents';
import { Thumbnail } from './thumbnail';

export function Card({ asset }: { asset: Asset }) {
  const ref = { kind: asset.kind, name: asset.name };
  const { icon: Glyph, noun } = kinds[asset.kind];
  const errors = project.problems.value.filter((p) => p.severity === 'error' && sameRef(p.asset, ref)).length;
  const visitors = project.peers.value.filter((peer) => sameRef(peer.asset, ref));
  const items = () => menuItemsFor({ target: 'asset', ref });
  return (
    <li
      class={classes('library-card', isGraph(asset) && 'pictured')}
      data-kind={asset.kind}
      data-name={asset.name}
      onContextMenu={(event) => {
        event.preventDefault();
        openMenu({ x: event.clientX, y: event.clientY }, items());
      }}
    >
      {isGraph(asset) && <Thumbnail graph={asset} />}
      <div class="library-caption">
        <Glyph aria-hidden="true" />
        <div class="grow">
          <a class="ellipsis" href={assetUrl(ref).href} title={asset.comment} onClick={inPage(() => openAsset(ref))}>
            {asset.name}
          </a>
          <div class="row muted">
            <span class="ellipsis">{summaryOf(asset)}</span>
            {errors > 0 && (
              <span class="row library-errors">
                <CircleAlert aria-hidden="true" />
                {counted(errors, 'error')}
              </span>
            )}
            {visitors.map(({ id, name, color }) => (
              <span
                key={id}
                class="peer-dot"
                role="img"
                aria-label={`${name} has it open`}
                style={{ background: color }}
              />
            ))}
          </div>
        </div>
        <IconButton
          icon={Ellipsis}
          label={`More for the ${noun} ${asset.name}`}
          aria-haspopup="menu"
          onClick={(event) => openMenu(event.currentTarget, items())}
        />
      </div>
    </li>
  );
}
