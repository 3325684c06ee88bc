import { Button } from '../kit';
import { project } from '../project';
import { kinds, openAsset, openPage } from '../shell';

/** The other open pages, for the status bar. A click goes to where one is. */
export function Peers() {
  return (
    <>
      {project.peers.value.slice(0, 6).map(({ id, name, color, asset, selection }) => (
        <Button
          key={id}
          kind="quiet"
          small
          title={`Another page, in the ${asset ? `${kinds[asset.kind].noun} ${asset.name}` : 'library'}. Click to go there.`}
          onClick={() => (asset ? openAsset(asset, selection[0]) : openPage())}
        >
          <span class="peer-dot" style={{ background: color }} />
          {name}
        </Button>
      ))}
    </>
  );
}
