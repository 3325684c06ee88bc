// The map's part of the scenario editor.
import { Maximize2 } from 'lucide-preact';
import { Button } from '../../kit';
import { enlargeMap } from '../mode';
import { MakeMap } from './editor';
import { GroupForm, HandleForm, MapSize } from './forms';
import { editing, selected } from './tools';

export function MapSection() {
  const edits = editing.value;
  if (!edits) return null;
  if (edits.arena.height === 0) return <MakeMap edits={edits} />;
  const handle = selected.value;
  const isGroup = handle?.kind === 'spawn' || handle?.kind === 'area';
  return (
    <>
      <MapSize edits={edits}>
        <Button small icon={Maximize2} onClick={enlargeMap}>
          Paint the map
        </Button>
      </MapSize>
      {handle && !isGroup && <HandleForm key={handle.id} edits={edits} handle={handle} />}
      {edits.arena.groups.map((_, group) => (
        <GroupForm key={group} edits={edits} group={group} />
      ))}
    </>
  );
}
