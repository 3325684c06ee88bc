import { rowsOf } from '../graph';
import { Empty } from '../kit';
import { refKey } from '../project';
import { currentAsset, currentGraph, selection } from '../shell';
import { GraphForm } from './graph-form';
import { KeyForm } from './key-form';
import { selectedKey } from './keys';
import { PartForm } from './part-form';

/** Edits whatever is selected; with nothing selected, the tree or the machine itself. */
export function Inspector() {
  const asset = currentAsset.value;
  const graph = currentGraph.value;
  if (!asset) return null;
  const rows = graph ? rowsOf(graph, selection.value) : [];
  const key = rows.length === 0 ? selectedKey.value : undefined;
  if (!graph && !key) return <Empty>Select a row to see its details, and who uses it.</Empty>;
  // A new form for each selection, so that half-typed text goes to what it was typed for.
  return (
    <div
      key={`${refKey(asset)} ${selection.value.join(' ')}`}
      class="form padded"
      data-shows={selection.value.join(' ')}
    >
      {key ? (
        <KeyForm declared={key} />
      ) : (
        graph && (rows.length > 0 ? <PartForm graph={graph} rows={rows} /> : <GraphForm graph={graph} />)
      )}
    </div>
  );
}
