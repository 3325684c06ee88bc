import { Plus, X } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import { labelOf, type Row, typeTable } from '../graph';
import type { Subject } from '../inspector';
import { Button, FieldError, IconButton, pick, Select } from '../kit';
import { project } from '../project';
import type { Cue, Scenario } from '../wire';
import { type Forceable, forceable } from './forceable';

const label = (row: Row) => labelOf(row, typeTable(project.nodeTypes.value));

/** Tells apart parts with one label, and the uses of one subtree. */
const placeOf = ({ graph, via, row }: Forceable) =>
  [...via.map(label), row.index === undefined ? graph.name : `${graph.name} · ${row.index}`].join(' › ');

const resultsFor = (part: Forceable | undefined) => [
  { value: 'succeeded', label: part?.isCondition ? 'Always passes' : 'Succeeds at once' },
  { value: 'failed', label: part?.isCondition ? 'Always blocks' : 'Fails at once' },
  { value: '', label: 'Is no longer forced' },
];

/** The results that a cue forces, or stops forcing. */
export function ForcedResults({ scenario, cue, subject }: { scenario: Scenario; cue: Cue; subject: Subject<Cue> }) {
  const forced = Object.entries(cue.force ?? {});
  const parts = useMemo(
    () => (forced.length > 0 ? forceable(scenario, cue) : undefined),
    [project.assets.value, project.nodeTypes.value, cue],
  );
  const force = (title: string, path: string, result: string | undefined) =>
    project.edit(title, subject.at(['force', path]).ops(result));
  const add = async (anchor: Element) => {
    const items = [...forceable(scenario, cue).values()]
      .filter(({ path }) => cue.force?.[path] === undefined)
      .map((part) => ({
        value: part.path,
        label: label(part.row),
        detail: placeOf(part),
        keywords: placeOf(part),
        tag: part.isCondition ? 'condition' : 'task',
      }));
    const path = await pick(anchor, { label: 'Search tasks and conditions', items });
    if (path) force('Force a result', path, 'succeeded');
  };
  return (
    <div class="column tight">
      {forced.map(([path, result]) => {
        const part = parts?.get(path);
        const name = part ? label(part.row) : path;
        return (
          <div key={path} class="entry">
            <div class="two-columns">
              <div class="forced-part" title={part && `${name}, in ${placeOf(part)}`}>
                <span class="field-label">Force</span>
                <span class="ellipsis">
                  {name} {part && <span class="muted">{placeOf(part)}</span>}
                </span>
              </div>
              <div>
                <Select
                  label={`Result of ${name}`}
                  value={result}
                  options={resultsFor(part)}
                  onChange={(next) => force('Change a forced result', path, next)}
                />
                {!part && (
                  <FieldError warning>This cue’s agents run no such part. Remove it, and pick another.</FieldError>
                )}
              </div>
            </div>
            <IconButton
              small
              icon={X}
              label={`Remove ${name}`}
              onClick={() => force('Remove a forced result', path, undefined)}
            />
          </div>
        );
      })}
      <Button small kind="quiet" class="start" icon={Plus} onClick={(event) => add(event.currentTarget)}>
        Force a result
      </Button>
    </div>
  );
}
