import { signal } from '@preact/signals';
import { ArrowUpRight, Pencil, Plus } from 'lucide-preact';
import { keysInScope } from '../inspector';
import { KeyList } from '../inspector/key-list';
import { addKey } from '../inspector/keys';
import { Button, Empty, IconButton } from '../kit';
import { currentGraph, liveKeys, openAsset } from '../shell';

/** During a run the panel shows values, unless the designer asks for the keys themselves. */
const editing = signal(false);

export function BlackboardActions() {
  const graph = currentGraph.value;
  const name = graph?.blackboard;
  const live = liveKeys.value;
  const toggle = () => {
    editing.value = !editing.value;
  };
  return (
    <>
      {live && !editing.value && <span class="list-note ellipsis">{live.note}</span>}
      {live && <IconButton small icon={Pencil} label="Edit the keys" aria-pressed={editing.value} onClick={toggle} />}
      {!live && name && (
        <IconButton
          small
          icon={ArrowUpRight}
          label={`Open the blackboard ${name}`}
          onClick={() => openAsset({ kind: 'blackboard', name })}
        />
      )}
      {graph && (!live || editing.value) && (
        <IconButton small icon={Plus} label="Add a key" onClick={() => addKey(graph, 'keys')} />
      )}
    </>
  );
}

export function Blackboard() {
  const live = liveKeys.value;
  if (live && !editing.value) return <live.component />;
  const graph = currentGraph.value;
  const keys = keysInScope(graph);
  if (keys.length > 0) return <KeyList keys={keys} />;
  return (
    <Empty>
      Keys hold what an agent knows.
      {graph && (
        <Button small onClick={() => addKey(graph, 'keys')}>
          Add the first key
        </Button>
      )}
    </Empty>
  );
}
