import { GitFork, TriangleAlert, X } from 'lucide-preact';
import { state } from '../debug';
import { formatNumber, formatValue } from '../debug/format';
import { Sentences } from '../debug/why';
import { Button, classes, IconButton } from '../kit';
import { openAsset, showPanel } from '../shell';
import type { Cue, DebuggerDifference, ForkFigure, ForkView } from '../wire';
import { canFork, closeFork, fork, forkHere, goToDifference, opening, undoChange } from './fork';

export function ForkButton() {
  if (!canFork.value && !opening.value) return null;
  return (
    <Button
      small
      icon={GitFork}
      disabled={opening.value}
      title="Run on from this step, with a change"
      onClick={forkHere}
    >
      {opening.value ? 'Forking…' : 'Fork from here'}
    </Button>
  );
}

function verdict({ busy, problem, difference, edited, cues }: ForkView): string {
  if (busy) return 'Running again…';
  if (problem) return `The last change cannot run, so this is the fork before it. ${problem}`;
  if (difference) return `It first differs in frame ${difference.frame}, for ${difference.name}.`;
  if (edited.length + cues.length > 0) return 'The change makes no difference.';
  return 'It is the same as the original. Edit a tree, change a value or force a result.';
}

export function ForkBar() {
  const open = fork.value;
  if (!open) return null;
  return (
    <div class="fork-bar row" role="group" aria-label="Fork" aria-busy={open.busy ?? false}>
      <GitFork aria-hidden="true" />
      <b>Fork from frame {open.at.frame}.</b>
      <span class={classes('ellipsis', !!open.problem && 'fork-problem')} role="status" title={verdict(open)}>
        {verdict(open)}
      </span>
      {open.difference && (
        <button type="button" class="link" onClick={() => Promise.all([showPanel('fork'), goToDifference()])}>
          Go to the first difference
        </button>
      )}
      <span class="grow" />
      <Button small onClick={closeFork}>
        Back to the original
      </Button>
    </div>
  );
}

export function ForkPanel() {
  const open = fork.value;
  if (!open) return null;
  return (
    <div class="column padded fork-panel">
      {open.divergence && <Divergence at={open.divergence} />}
      <Changes fork={open} />
      <Figures figures={open.figures} />
      {open.difference && <Sides difference={open.difference} titles={['In the original', 'In the fork']} />}
    </div>
  );
}

function Divergence({ at }: { at: DebuggerDifference }) {
  return (
    <section class="column" aria-label="Divergence">
      <p class="fork-problem" role="alert">
        <TriangleAlert aria-hidden="true" /> Even with no change, this fork leaves the recording in frame {at.frame},
        for {at.name}. It may have been recorded on another kind of processor, or with other code.
      </p>
      <Sides difference={at} titles={['As recorded', 'As run here']} />
    </section>
  );
}

const labelAt = (path: string) => state.value?.parts.find((part) => part.path === path)?.label ?? path;

function whose({ agent }: Cue): string {
  if (agent === undefined) return 'every agent';
  return agent === state.value?.agent ? state.value.name : `agent ${agent}`;
}

function describe({ set, force, tune, subtrees, event, start, stop, restart }: Cue): string {
  const each = <T,>(entries: Record<string, T> | undefined, word: (name: string, value: T) => string) =>
    Object.entries(entries ?? {}).map(([name, value]) => word(name, value));
  return [
    ...each(set, (key, value) => `${key} = ${formatValue(value)}`),
    ...each(tune, (name, value) => `settings.${name} = ${formatValue(value)}`),
    ...each(force, (path, result) => (result ? `${labelAt(path)} forced: ${result}` : `${labelAt(path)} not forced`)),
    ...each(subtrees, (tag, tree) => `subtree ${tag}: ${tree || 'the default'}`),
    event && `event ${event}`,
    stop && 'stop',
    start && `start ${start}`,
    restart && 'restart',
  ]
    .filter(Boolean)
    .join(', ');
}

function Changes({ fork: { edited, cues } }: { fork: ForkView }) {
  if (edited.length + cues.length === 0) {
    return <p class="muted">Nothing is changed yet. Each edit, value or forced result runs the fork again.</p>;
  }
  return (
    <ul class="fork-changes" aria-label="Changes">
      {edited.map((ref) => (
        <li key={`${ref.kind} ${ref.name}`} class="row">
          <span class="grow ellipsis">
            Edited the {ref.kind}{' '}
            <button type="button" class="link" onClick={() => openAsset(ref)}>
              {ref.name}
            </button>
          </span>
        </li>
      ))}
      {cues.map((cue, index) => (
        <li key={index} class="row">
          <span class="grow">{describe(cue)}</span>
          <span class="muted">
            {whose(cue)}, frame {cue.frame}
          </span>
          <IconButton small icon={X} label={`Take back ${describe(cue)}`} onClick={() => undoChange(index)} />
        </li>
      ))}
    </ul>
  );
}

function Figures({ figures }: { figures: ForkFigure[] }) {
  const changed = figures.filter(({ original, fork: forked }) => original !== forked);
  if (changed.length === 0) return null;
  return (
    <table class="fork-figures" aria-label="Figures that differ at the end">
      <thead>
        <tr>
          <th>At the end</th>
          <th>Original</th>
          <th>Fork</th>
        </tr>
      </thead>
      <tbody>
        {changed.map(({ name, unit, original, fork: forked }) => (
          <tr key={name}>
            <th scope="row">{unit ? `${name} (${unit})` : name}</th>
            <td>{formatNumber(original)}</td>
            <td>{formatNumber(forked)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Sides({ difference, titles }: { difference: DebuggerDifference; titles: string[] }) {
  return (
    <>
      {difference.sides.map(({ text, why }, i) => (
        <section key={titles[i]} class="card why" aria-label={titles[i]}>
          <h3>
            {titles[i]}: {text || `nothing more in frame ${difference.frame}`}
          </h3>
          <Sentences explanation={why} />
        </section>
      ))}
    </>
  );
}
