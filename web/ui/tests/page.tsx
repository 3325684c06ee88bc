import { Check, Circle, Dices, Play, X } from 'lucide-preact';
import { Button, classes, FieldError } from '../kit';
import { project } from '../project';
import { openAsset } from '../shell';
import type { LabResult, LabVerdict, Scenario } from '../wire';
import { counted } from '../words';
import { CoverageTable } from './coverage';
import { askForSeeds } from './seeds';
import { cancel, job, openFailure, results, runTests, spreads } from './session';
import { SpreadView } from './spread';

const passed = (result: LabResult) => !result.error && result.verdicts.every((verdict) => verdict.passed);

export function Mark({ good }: { good: boolean | undefined }) {
  const [Glyph, label, tone] =
    good === undefined ? [Circle, 'Not run', 'muted'] : good ? [Check, 'Passed', 'good'] : [X, 'Failed', 'bad'];
  return <Glyph class={tone} role="img" aria-label={label} />;
}

export function Progress() {
  const now = job.value;
  if (!now) return null;
  return (
    <div class="test-progress row" role="group" aria-label="Progress">
      <span class="ellipsis">{now.title}…</span>
      <progress aria-label={now.title} value={now.done} max={1} />
      <Button small onClick={cancel}>
        Cancel
      </Button>
    </div>
  );
}

function Verdict({ scenario, verdict }: { scenario: string; verdict: LabVerdict }) {
  return (
    <li class={classes('verdict row', !verdict.passed && 'failed')}>
      <Mark good={verdict.passed} />
      <div class="grow">
        {verdict.text}
        {!verdict.passed && <div class="bad">{verdict.message}</div>}
      </div>
      {!verdict.passed && (
        <Button small onClick={() => openFailure({ scenario }, verdict)}>
          Open in the debugger
        </Button>
      )}
    </li>
  );
}

function ScenarioCard({ scenario }: { scenario: Scenario }) {
  const { name } = scenario;
  const count = scenario.expect?.length ?? 0;
  const dated = count > 0 ? results.value.get(name) : undefined;
  const spread = spreads.value.get(name);
  const stale = dated && dated.assets !== project.assets.value;
  return (
    <section class="test card column" aria-label={name}>
      <div class="row">
        {count > 0 && <Mark good={dated && passed(dated.value)} />}
        <h2>
          <button type="button" class="link" title="Edit the scenario" onClick={() => openAsset(scenario)}>
            {name}
          </button>
        </h2>
        <span class="muted grow ellipsis">
          {count > 0 ? counted(count, 'expectation') : 'No expectations yet'}
          {stale && ' · the project has changed since this ran'}
        </span>
        {count > 0 && (
          <Button small icon={Play} onClick={() => runTests([name])}>
            Run
          </Button>
        )}
        <Button small icon={Dices} onClick={() => askForSeeds(scenario)}>
          Many seeds…
        </Button>
      </div>
      {dated?.value.error && <FieldError>{dated.value.error}</FieldError>}
      {dated && (
        <ul class="plain-list">
          {dated.value.verdicts.map((verdict) => (
            <Verdict key={verdict.id} scenario={name} verdict={verdict} />
          ))}
        </ul>
      )}
      {spread && <SpreadView {...spread} />}
    </section>
  );
}

export function TestsPage() {
  const scenarios = project.all('scenario');
  const tests = scenarios.filter((scenario) => scenario.expect?.length);
  const ran = tests.flatMap(({ name }) => results.value.get(name)?.value ?? []);
  const good = ran.filter(passed).length;
  return (
    <div class="tests column">
      <div class="tests-head row">
        <h1>Tests</h1>
        <span class={classes('grow', good < ran.length ? 'bad' : 'muted')} role="status" aria-label="Summary">
          {ran.length > 0 ? `${good} passed, ${ran.length - good} failed` : counted(tests.length, 'test')}
        </span>
        <Progress />
        <Button kind="primary" icon={Play} disabled={tests.length === 0} onClick={() => runTests()}>
          Run all
        </Button>
      </div>
      {tests.length === 0 && (
        <p class="muted">
          A test is a scenario with expectations. Right-click a node and choose Expect, or run a tree and choose Save as
          a test.
        </p>
      )}
      {[...tests, ...scenarios.filter((scenario) => !tests.includes(scenario))].map((scenario) => (
        <ScenarioCard key={scenario.name} scenario={scenario} />
      ))}
      <CoverageTable />
    </div>
  );
}
