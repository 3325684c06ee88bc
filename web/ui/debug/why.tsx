import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { ComponentType } from 'preact';
import { Empty, FieldError } from '../kit';
import type { DebuggerExplanation, DebuggerPhrase } from '../wire';
import { seek } from './actions';
import { rowOf } from './breakpoints';
import { showHistory } from './key-history';
import { partRef, pathIn, selectedPart, showPart } from './places';
import { type Answer, query } from './query';
import { agent, cursorStep, playing, run, state, view } from './session';

/** Buttons that other areas add at the foot of the panel, for acting on the step under the cursor. */
export const stepActions = signal<ComponentType[]>([]);

const decisions = ['enter', 'exit', 'blocked', 'abort', 'aborting', 'transition', 'error', 'budget'];

/** The part that the cursor's step decides about, or else the innermost one that is running. */
const activePath = computed(() => {
  const entry = playing.value ? undefined : view.value?.entry;
  const stepped = entry && decisions.includes(entry.kind) ? entry.part?.path : undefined;
  const running = state.value?.parts.filter(({ status }) => status === 'running' || status === 'aborting');
  const latest = running?.sort((a, b) => a.step - b.step).at(-1);
  return stepped || latest?.path || state.value?.at?.path;
});

const selectedPath = computed(() => {
  const part = selectedPart();
  const path = part && pathIn(part, part.id);
  return path === activePath.value ? undefined : path;
});

const explain = (path: ReadonlySignal<string | undefined>) =>
  query('run.why', () => (path.value ? { agent: agent.value, step: cursorStep.value, path: path.value } : undefined), {
    pace: 400,
  });

const [ofActive, ofSelected] = [explain(activePath), explain(selectedPath)];

function question({ part, status }: DebuggerExplanation): string {
  const kind = rowOf(partRef(part.asset, part.id))?.kind;
  if (kind === 'service') return `When does ${part.label} run?`;
  if (kind === 'decorator' || kind === 'condition') return `What is ${part.label} doing?`;
  if (kind === 'transition') return `Does ${part.label} fire?`;
  const asked: Record<string, string> = {
    running: `Why is ${part.label} running?`,
    aborting: `Why is ${part.label} being aborted?`,
    aborted: `Why was ${part.label} aborted?`,
    succeeded: `Why did ${part.label} run?`,
    failed: `Why did ${part.label} run and fail?`,
  };
  return asked[status ?? ''] ?? `Why not ${part.label}?`;
}

export function WhyPanel() {
  if (!run.value) return <Empty>Run a tree, then select any node to learn why it is running, or why it is not.</Empty>;
  return (
    <>
      <div class="column padded why-cards">
        <Card answer={ofSelected.value} />
        <Card answer={ofActive.value} />
        {!selectedPath.value && <p class="muted why-hint">Select another node to learn why it is not running.</p>}
      </div>
      <div class="row wrap why-actions">
        {stepActions.value.map((Action, i) => (
          <Action key={i} />
        ))}
      </div>
    </>
  );
}

function Card({ answer: { data, error } }: { answer: Answer<'run.why'> }) {
  if (error) return <FieldError warning>{error}</FieldError>;
  if (!data) return null;
  return (
    <section class="card why" data-path={data.part.path}>
      <h3>{question(data)}</h3>
      <Sentences explanation={data} />
    </section>
  );
}

export function Sentences({ explanation }: { explanation: DebuggerExplanation }) {
  return (
    <>
      {explanation.sentences.map(({ cause, phrases }, i) => (
        <p key={i} data-cause={cause}>
          {phrases.map((phrase, j) => (
            <Phrase key={j} phrase={phrase} />
          ))}
        </p>
      ))}
    </>
  );
}

async function follow({ part, key, step, agent: other }: DebuggerPhrase) {
  if (step !== undefined || other !== undefined) await seek({ step, agent: other });
  if (part) showPart(part);
  else if (key && step === undefined) showHistory(key);
}

function Phrase({ phrase }: { phrase: DebuggerPhrase }) {
  if (!phrase.part && !phrase.key && phrase.step === undefined && phrase.agent === undefined) return <>{phrase.text}</>;
  // A button would not wrap with the sentence around it.
  const onClick = (event: Event) => {
    event.preventDefault();
    void follow(phrase);
  };
  return (
    <a href={location.href} class={phrase.key ? 'why-link key' : 'why-link'} onClick={onClick}>
      {phrase.text}
    </a>
  );
}
