// What this page has run, and the one long call that may be under way.
import { batch, signal } from '@preact/signals';
import { graphsOf, openRun } from '../debug';
import { toastError } from '../kit';
import { project } from '../project';
import { openAsset, showPanel } from '../shell';
import type { Asset, FailureChoice, LabComparison, LabCoverage, LabResult, LabVerdict, SeedRange } from '../wire';

/** Something worked out from the project as it was. */
export interface Dated<T> {
  value: T;
  assets: readonly Asset[];
}

export const results = signal<ReadonlyMap<string, Dated<LabResult>>>(new Map());
export const spreads = signal<ReadonlyMap<string, LabComparison & { range: SeedRange }>>(new Map());
/** Of the latest run of tests. */
export const coverage = signal<readonly LabCoverage[]>([]);
export const job = signal<{ title: string; done: number } | undefined>(undefined);

let latest = 0;

/** Shows a long call's progress. It gives undefined if the call failed, was cancelled or was overtaken. */
export async function during<T>(title: string, call: () => Promise<T>): Promise<T | undefined> {
  const mine = ++latest;
  const overtakes = job.peek() !== undefined;
  job.value = { title, done: 0 };
  try {
    if (overtakes) await project.call('tests.cancel', {});
    const result = await call();
    return mine === latest ? result : undefined;
  } catch (error) {
    return mine === latest ? toastError(error) : undefined;
  } finally {
    if (mine === latest) job.value = undefined;
  }
}

export function cancel() {
  latest++;
  job.value = undefined;
  project.call('tests.cancel', {}).catch(toastError);
}

export function listen() {
  project.on('tests.progress', (done) => {
    if (job.value) job.value = { ...job.value, done };
  });
}

/** Runs some scenarios, or all that have expectations. */
export async function runTests(scenarios: string[] = []) {
  const assets = project.assets.peek();
  const report = await during(`Running ${scenarios.join(', ') || 'the tests'}`, () =>
    project.call('tests.run', scenarios),
  );
  if (!report) return;
  batch(() => {
    results.value = new Map([
      ...results.peek(),
      ...report.results.map((value) => [value.scenario, { value, assets }] as const),
    ]);
    coverage.value = report.coverage;
  });
}

export async function runSeeds(range: SeedRange) {
  const comparison = await during(`Running ${range.scenario} with ${range.count} seeds`, () =>
    project.call('tests.seeds', range),
  );
  if (comparison) spreads.value = new Map([...spreads.peek(), [range.scenario, { ...comparison, range }]]);
}

/** Opens the debugger at the step where an expectation failed. */
export async function openFailure(choice: Omit<FailureChoice, 'expectation'>, verdict: LabVerdict) {
  const cursor = await during('Recording the failure', () =>
    project.call('tests.open', { ...choice, expectation: verdict.id }),
  );
  if (!cursor) return;
  const scenario = project.asset({ kind: 'scenario', name: choice.scenario }).peek();
  const shown = verdict.part ?? (scenario && graphsOf(scenario)[0]);
  await openRun(cursor.run, cursor);
  if (shown) openAsset(shown, verdict.part?.id);
  showPanel('why');
}
