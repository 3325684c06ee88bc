import { ChevronDown, ChevronUp, X } from 'lucide-preact';
import { deleteParts, type Graph, labelOf, listed, moveToList, partsOf, type Row, rowsOf, typeTable } from '../graph';
import { IconButton } from '../kit';
import { project } from '../project';
import { openAsset, partIcon, roleOf } from '../shell';

export const nodeTypes = () => typeTable(project.nodeTypes.value);

/** A button, in a part's colour, that selects it. */
export function PartLink({ graph, row, suffix = '' }: { graph: Graph; row: Row; suffix?: string }) {
  const types = nodeTypes();
  const Glyph = partIcon(row, types);
  return (
    <button type="button" class={`part-link role-${roleOf(row, types)}`} onClick={() => openAsset(graph, row.id)}>
      <Glyph aria-hidden="true" />
      <span class="ellipsis">{labelOf(row, types) + suffix}</span>
    </button>
  );
}

/** The decorators, services, conditions or actions that one list holds, to open, reorder and remove. */
export function PartList({ graph, list }: { graph: Graph; list: readonly string[] }) {
  const rows = rowsOf(
    graph,
    listed(graph, list).map(({ id }) => id),
  );
  if (rows.length === 0) return null;
  return (
    <div class="column tight">
      {rows.map((row, i) => {
        const label = labelOf(row, nodeTypes());
        const move = (before: number) => project.edit('Reorder', moveToList(graph, row, list, before));
        return (
          <div key={row.id} class="row packed">
            <PartLink graph={graph} row={row} />
            {rows.length > 1 && (
              <>
                <IconButton
                  small
                  icon={ChevronUp}
                  label={`Move ${label} up`}
                  disabled={i === 0}
                  onClick={() => move(i - 1)}
                />
                <IconButton
                  small
                  icon={ChevronDown}
                  label={`Move ${label} down`}
                  disabled={i === rows.length - 1}
                  onClick={() => move(i + 2)}
                />
              </>
            )}
            <IconButton
              small
              icon={X}
              label={`Remove ${label}`}
              onClick={() => project.edit(`Delete ${label}`, deleteParts(graph, [row.id]))}
            />
          </div>
        );
      })}
    </div>
  );
}

export function labelOfId(graph: Graph, id: string): string | undefined {
  const row = partsOf(graph).get(id);
  return row && labelOf(row, nodeTypes());
}
