// The expectations in the scenario editor.
import { Play, Plus, Trash2 } from 'lucide-preact';
import { newId } from '../graph';
import { Button, FieldError, IconButton, MenuButton, Section } from '../kit';
import { project, sameRef } from '../project';
import { currentAsset, openPage } from '../shell';
import type { Expectation, Ref, Scenario } from '../wire';
import { ExpectationForm, expectationTypes } from './form';
import { runTests } from './session';

export const scenarioRef = (name: string) => ({ kind: 'scenario', name }) satisfies Ref;

export function addExpectation(scenario: string, fields: Omit<Expectation, 'id'>) {
  const value = { ...fields, id: newId() };
  project.edit('Add an expectation', [{ op: 'insert', asset: scenarioRef(scenario), path: ['expect'], value }]);
}

export function runOnTestsPage(scenario: string) {
  openPage('tests');
  void runTests([scenario]);
}

function Entry({ scenario, expectation }: { scenario: Scenario; expectation: Expectation }) {
  const asset = scenarioRef(scenario.name);
  const path = ['expect', expectation.id];
  const change = (fields: Partial<Expectation>) =>
    project.edit(
      'Change an expectation',
      Object.entries(fields).map(([field, value]) => ({ op: 'set', asset, path: [...path, field], value })),
    );
  const problems = project.problems.value.filter(
    (problem) => sameRef(problem.asset, asset) && problem.part === expectation.id,
  );
  return (
    <li class="card entry">
      <div class="column">
        {expectation.comment && <span class="muted">{expectation.comment}</span>}
        <ExpectationForm scenario={scenario} value={expectation} onChange={change} />
        {problems.map(({ message, severity }) => (
          <FieldError key={message} warning={severity === 'warning'}>
            {message}
          </FieldError>
        ))}
      </div>
      <IconButton
        icon={Trash2}
        label="Remove the expectation"
        onClick={() => project.edit('Remove an expectation', [{ op: 'remove', asset, path }])}
      />
    </li>
  );
}

export function ExpectationsSection() {
  const scenario = currentAsset.value;
  if (scenario?.kind !== 'scenario') return null;
  const expectations = scenario.expect ?? [];
  const offers = () =>
    expectationTypes.map(({ value: type, title }) => ({
      label: title,
      run: () => addExpectation(scenario.name, { type, result: type === 'result' ? 'succeeded' : undefined }),
    }));
  const actions = (
    <>
      {expectations.length > 0 && (
        <Button small icon={Play} onClick={() => runOnTestsPage(scenario.name)}>
          Run the test
        </Button>
      )}
      <MenuButton small icon={Plus} items={offers}>
        Add an expectation
      </MenuButton>
    </>
  );
  return (
    <Section title="Expectations" actions={actions}>
      {expectations.length === 0 && (
        <p class="note">
          An expectation makes this scenario a test. You can also add one by right-clicking a node, a key or a step.
        </p>
      )}
      <ul class="plain-list column">
        {expectations.map((expectation) => (
          <Entry key={expectation.id} scenario={scenario} expectation={expectation} />
        ))}
      </ul>
    </Section>
  );
}
