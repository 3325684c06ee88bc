// Making an expectation from a right-click.

import { ListChecks } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { run, runs } from '../debug';
import { newId, outline, partsOf } from '../graph';
import { keysInScope } from '../inspector';
import { Button, DialogActions, Field, type MenuItem, openDialog, Select, toast } from '../kit';
import { project } from '../project';
import { currentGraph, type MenuContext, selection } from '../shell';
import type { DebuggerEntry, Expectation, Ref, Scenario } from '../wire';
import { freeName } from '../words';
import { ExpectationForm } from './form';
import { canBeEntered, graphOf } from './parts';
import { addExpectation, runOnTestsPage, scenarioRef } from './section';

type Draft = Omit<Expectation, 'id'>;

/** A name that no scenario has yet. */
export const freeScenarioName = (base: string) => freeName(base, project.all('scenario'));

function ExpectDialog({ about, draft, close }: { about: Ref; draft: Draft; close: () => void }) {
  const [value, setValue] = useState<Expectation>({ ...draft, id: newId() });
  const [fresh] = useState<Scenario>(() => ({
    kind: 'scenario',
    name: freeScenarioName(`${about.name}-test`),
    frames: 600,
    agents: [{ [about.kind]: about.name }],
  }));
  const existing = project.all('scenario').filter((scenario) => runs(scenario, about));
  const [chosen, choose] = useState(run.peek()?.source?.name);
  const scenario = [...existing, fresh].find(({ name }) => name === chosen) ?? existing[0] ?? fresh;
  const add = () => {
    if (scenario !== fresh) addExpectation(scenario.name, value);
    else
      project.edit('Add a test', [
        { op: 'create', asset: scenarioRef(fresh.name), value: { ...fresh, expect: [value] } },
      ]);
    toast(`Added an expectation to ${scenario.name}.`, {
      action: { label: 'Run the test', run: () => runOnTestsPage(scenario.name) },
    });
    close();
  };
  const options = [...existing.map(({ name }) => name), { value: fresh.name, label: `A new scenario, ${fresh.name}` }];
  return (
    <>
      <ExpectationForm
        scenario={scenario}
        value={value}
        onChange={(fields) => setValue((now) => ({ ...now, ...fields }))}
      />
      <Field label="In the scenario">
        <Select label="In the scenario" value={scenario.name} options={options} onChange={choose} />
      </Field>
      <DialogActions>
        <Button onClick={close}>Cancel</Button>
        <Button kind="primary" data-autofocus onClick={add}>
          Add
        </Button>
      </DialogActions>
    </>
  );
}

const offer = (label: string, about: Ref, draft: Draft): MenuItem => ({
  label,
  run: () =>
    openDialog({ title: 'Add an expectation', wide: true }, (close) => (
      <ExpectDialog about={about} draft={draft} close={() => close()} />
    )),
});

function forPart({ kind, name }: Ref, id: string): MenuItem[] {
  const about = { kind, name };
  const graph = graphOf(about);
  const clicked = graph && partsOf(graph).get(id);
  const row =
    clicked &&
    (clicked.kind === 'decorator' || clicked.kind === 'condition' ? partsOf(graph).get(clicked.owner) : clicked);
  if (!graph || !row || !canBeEntered(row)) return [];
  const parts = [{ ...about, id: row.id }];
  const selected = outline(graph).filter((other) => selection.peek().includes(other.id) && canBeEntered(other));
  const inOrder = selected.length > 1 ? selected.map((other) => ({ ...about, id: other.id })) : parts;
  return [
    offer('It is entered…', about, { type: 'entered', parts }),
    offer('It is never entered…', about, { type: 'never', parts }),
    (row.kind === 'node' || row.kind === 'action') &&
      offer('It ends with a result…', about, { type: 'result', parts, result: 'succeeded' }),
    offer(selected.length > 1 ? 'These are entered in order…' : 'It comes before another…', about, {
      type: 'order',
      parts: inOrder,
    }),
  ];
}

function forKey(name: string): MenuItem[] {
  const graph = currentGraph.peek();
  const key = keysInScope(graph).find((other) => other.name === name && other.list === 'keys');
  if (!graph || !key) return [];
  const tests: Record<string, string> = {
    bool: '',
    int: ' > 0',
    float: ' > 0',
    string: ' != ""',
    enum: ` == "${key.values?.[0]}"`,
  };
  const expr = key.type.endsWith('List') ? `len(${name}) > 0` : name + (tests[key.type] ?? ' != nil');
  const about = { kind: graph.kind, name: graph.name };
  return [
    offer('This is always true…', about, { type: 'always', expr }),
    offer('This becomes true…', about, { type: 'eventually', expr }),
  ];
}

/** What happened at a step, with half as long again and a second to happen in. */
function forStep(step: DebuggerEntry): MenuItem[] {
  if (!step.part || !graphOf(step.part.asset)) return [];
  const about = step.part.asset;
  const parts = [{ ...about, id: step.part.id }];
  const timing = { agent: step.agent, within: Math.ceil(step.time * 1.5 + 1) };
  if (step.kind === 'exit') {
    const result = /succeeded|failed|aborted/.exec(step.text.replace(step.part.label, ''))?.[0] ?? 'succeeded';
    return [offer('This happens…', about, { type: 'result', parts, result, ...timing })];
  }
  if (!['enter', 'service', 'transition'].includes(step.kind)) return forPart(about, step.part.id);
  return [
    offer('This happens…', about, { type: 'entered', parts, ...timing }),
    offer('This never happens…', about, { type: 'never', parts, agent: step.agent }),
  ];
}

export function expectMenu({ target, ref, id, step }: MenuContext): MenuItem[] {
  const items = step
    ? forStep(step)
    : id === undefined
      ? []
      : target === 'part'
        ? forPart(ref, id)
        : target === 'key'
          ? forKey(id)
          : [];
  return [items.length > 0 && { label: 'Expect', icon: ListChecks, items }];
}
