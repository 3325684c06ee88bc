// How a scenario fared over many seeds, alone or beside an earlier revision.
import { useState } from 'preact/hooks';
import { Button } from '../kit';
import type { LabComparison, LabMeasure, LabSpread, SeedRange } from '../wire';
import { openFailure } from './session';

const bins = 24;
const failuresAtFirst = 5;

const short = (value: number) => Number(value.toPrecision(4)).toLocaleString('en');

function Histogram({ values, low, high }: { values: number[]; low: number; high: number }) {
  const counts = new Array<number>(bins).fill(0);
  for (const value of values) {
    const bin = high > low ? Math.min(bins - 1, Math.floor(((value - low) / (high - low)) * bins)) : bins / 2;
    counts[bin] = (counts[bin] ?? 0) + 1;
  }
  const tallest = Math.max(...counts);
  return (
    <svg
      class="histogram"
      viewBox={`0 0 ${bins * 6} 22`}
      role="img"
      aria-label={`The spread from ${short(low)} to ${short(high)}`}
    >
      {counts.map((count, bin) => {
        const height = count && 2 + (20 * count) / tallest;
        return <rect key={bin} x={bin * 6} y={22 - height} width={5} height={height} />;
      })}
    </svg>
  );
}

function MeasureRows({ name, sides }: { name: string; sides: [string, LabMeasure | undefined][] }) {
  const ends = sides.flatMap(([, measure]) => (measure ? [measure.values[0] ?? 0, measure.values.at(-1) ?? 0] : []));
  const unit = sides.find(([, measure]) => measure?.unit)?.[1]?.unit;
  return sides.map(([side, measure], i) => {
    const values = measure?.values ?? [];
    const numbers = [values[0], values[values.length >> 1], measure?.mean, values.at(-1)];
    return (
      <tr key={side} class={side.toLowerCase()}>
        {i === 0 && (
          <th scope="row" rowSpan={sides.length}>
            {name} {unit && <span class="muted">({unit})</span>}
          </th>
        )}
        <td>
          <span class="row">
            {side && <span class="side-name">{side}</span>}
            <Histogram values={values} low={Math.min(...ends)} high={Math.max(...ends)} />
          </span>
        </td>
        {numbers.map((value, column) => (
          <td key={column} class="number">
            {value === undefined ? '–' : short(value)}
          </td>
        ))}
      </tr>
    );
  });
}

function Failures({ spread, range, broken }: { spread: LabSpread; range: SeedRange; broken: readonly number[] }) {
  const [all, setAll] = useState(false);
  const failures = spread.failures.toSorted(
    (a, b) => Number(broken.includes(b.seed)) - Number(broken.includes(a.seed)),
  );
  if (failures.length === 0) return null;
  return (
    <ul class="plain-list" aria-label="Seeds that fail">
      {failures.slice(0, all ? undefined : failuresAtFirst).map((failure) => (
        <li key={failure.seed} class="verdict row">
          <strong class="seed">Seed {failure.seed}</strong>
          <span class="grow">
            {broken.includes(failure.seed) && <span class="bad">Passed before. </span>}
            {failure.message}
          </span>
          <Button
            small
            onClick={() =>
              openFailure({ scenario: range.scenario, seed: failure.seed, revision: range.after }, failure)
            }
          >
            Open in the debugger
          </Button>
        </li>
      ))}
      {!all && failures.length > failuresAtFirst && (
        <li>
          <button type="button" class="link" onClick={() => setAll(true)}>
            Show all {failures.length}
          </button>
        </li>
      )}
    </ul>
  );
}

export function SpreadView({ before, after, fixed, broken, range }: LabComparison & { range: SeedRange }) {
  if (!after) return null;
  const sides = (
    before
      ? [
          ['Before', before],
          ['After', after],
        ]
      : [['', after]]
  ) satisfies [string, LabSpread][];
  const names = new Set(sides.flatMap(([, spread]) => spread.measures.map(({ name }) => name)));
  const passed = (spread: LabSpread) => spread.seeds - spread.failures.length;
  const summary = before
    ? `${passed(before)} of ${before.seeds} seeds passed before, and ${passed(after)} after: ${fixed.length} fixed, ${broken.length} broken`
    : `${passed(after)} of ${after.seeds} seeds passed`;
  return (
    <div class="spread column" role="group" aria-label="Many seeds">
      <h3>{after.expectations.length > 0 ? summary : `${after.seeds} seeds`}</h3>
      {after.expectations.length > 0 && (
        <table class="figures">
          <thead>
            <tr>
              <th>Expectation</th>
              {sides.map(([side]) => (
                <th key={side}>Held {side.toLowerCase()}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {after.expectations.map(({ id, text }, i) => (
              <tr key={id}>
                <th scope="row">{text}</th>
                {sides.map(([side, spread]) => (
                  <td key={side}>
                    <span class="row">
                      <progress
                        class="share"
                        aria-label={`Held ${side}`}
                        value={spread.expectations[i]?.passed}
                        max={spread.seeds}
                      />
                      {spread.expectations[i]?.passed} of {spread.seeds}
                    </span>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {names.size > 0 && (
        <table class="figures">
          <thead>
            <tr>
              <th>Measure</th>
              <th>Spread</th>
              {['Least', 'Median', 'Mean', 'Greatest'].map((title) => (
                <th key={title} class="number">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {[...names].map((name) => (
              <MeasureRows
                key={name}
                name={name}
                sides={sides.map(([side, spread]) => [side, spread.measures.find((one) => one.name === name)])}
              />
            ))}
          </tbody>
        </table>
      )}
      <Failures spread={after} range={range} broken={broken} />
    </div>
  );
}
