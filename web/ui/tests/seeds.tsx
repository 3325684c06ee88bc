// Asking for a run over many seeds.
import { useEffect, useState } from 'preact/hooks';
import { graphsOf } from '../debug';
import { Button, DialogActions, Field, NumberField, openDialog, Select, toastError } from '../kit';
import { project, refKey } from '../project';
import type { Revision, Scenario } from '../wire';
import { runSeeds, spreads } from './session';

const maxSeeds = 10_000;

function revisionChoice({ id, name, label, ended }: Revision) {
  const when = new Date(ended).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return { value: String(id), label: `${name || label} · ${when}` };
}

function SeedsDialog({ scenario, close }: { scenario: Scenario; close: () => void }) {
  const last = spreads.peek().get(scenario.name)?.range;
  const [count, setCount] = useState(last?.count ?? 100);
  const [first, setFirst] = useState(last?.first ?? 1);
  const [compared, setCompared] = useState('');
  const [history, setHistory] = useState<{ of: string; revisions: Revision[] }>();
  const [pair, setPair] = useState({ before: '', after: '' });
  const graphs = graphsOf(scenario);
  useEffect(() => {
    const graph = graphs.find((one) => refKey(one) === compared);
    if (!graph) return;
    project.call('history.list', { kind: graph.kind, name: graph.name }).then((revisions) => {
      setHistory({ of: compared, revisions });
      setPair({ before: String((revisions[1] ?? revisions[0])?.id ?? ''), after: '' });
    }, toastError);
  }, [compared]);
  const choices = history?.of === compared ? history.revisions.map(revisionChoice) : undefined;
  const start = () => {
    const versions = choices && { before: Number(pair.before), after: Number(pair.after) };
    void runSeeds({ scenario: scenario.name, first, count, ...versions });
    close();
  };
  return (
    <>
      <Field label="Seeds">
        <NumberField
          label="Seeds"
          integer
          min={1}
          max={maxSeeds}
          value={count}
          onCommit={(to) => setCount(to ?? 100)}
        />
      </Field>
      <Field label="First seed">
        <NumberField label="First seed" integer value={first} onCommit={(to) => setFirst(to ?? 1)} />
      </Field>
      <Field label="Compare">
        <Select
          label="Compare"
          value={compared}
          options={[
            { value: '', label: 'Nothing' },
            ...graphs.map((graph) => ({ value: refKey(graph), label: `Two revisions of ${graph.name}` })),
          ]}
          onChange={setCompared}
        />
      </Field>
      {choices && (
        <>
          <Field label="Before">
            <Select
              label="Before"
              value={pair.before}
              options={choices}
              onChange={(before) => setPair({ ...pair, before })}
            />
          </Field>
          <Field label="After">
            <Select
              label="After"
              value={pair.after}
              options={[{ value: '', label: 'As it is now' }, ...choices]}
              onChange={(after) => setPair({ ...pair, after })}
            />
          </Field>
        </>
      )}
      <DialogActions>
        <Button onClick={close}>Cancel</Button>
        <Button kind="primary" data-autofocus disabled={compared !== '' && !choices} onClick={start}>
          Run
        </Button>
      </DialogActions>
    </>
  );
}

export const askForSeeds = (scenario: Scenario) =>
  openDialog({ title: `Run ${scenario.name} with many seeds` }, (close) => (
    <SeedsDialog scenario={scenario} close={() => close()} />
  ));
