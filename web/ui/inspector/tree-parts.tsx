// What nodes, decorators and services have besides their parameters.
import { type Graph, isGroup, isRoot, legalAborts, nodeOf, pathOf, type Row } from '../graph';
import { Section } from '../kit';
import type { Aborts, Decorator, Node, Service, Tree } from '../wire';
import { ChoiceRow, FlagRow, Problems } from './bound';
import { ParamRow, paramText } from './param-field';
import { Mapping } from './params';
import { nodeTypes } from './part-link';
import { PartListSection } from './part-list-section';
import type { Subject } from './subject';

export function NodeFields({ tree, subject }: { tree: Tree; subject: Subject<Node> }) {
  const nodes = subject.items.map(({ value }) => value);
  const [node, another] = nodes;
  const underA = (pattern: RegExp) => nodes.every(({ parent }) => pattern.test(nodeOf(tree, parent)?.type ?? ''));
  const isTask = nodes.every(({ type }) => nodeTypes().get(type)?.role === 'task');
  const weighed = underA(/^Random/) || subject.field('weight').value !== undefined;
  const scored = underA(/^Utility/) || subject.field('score').value !== undefined;
  const runsTree = nodes.every(({ type }) => type.startsWith('RunBehavior'));
  return (
    <>
      {runsTree && (
        <Mapping graph={tree} subject={subject} tree={paramText(subject.at<string>(['params', 'tree']).value)} />
      )}
      {(weighed || scored) && (
        <Section title="Among its siblings">
          {weighed && (
            <ParamRow
              label="Weight"
              help="A heavier child is more often drawn first."
              binding={subject.field('weight')}
              param={{ type: 'float', default: 1, min: 0 }}
              graph={tree}
            />
          )}
          {scored && (
            <ParamRow
              label="Score"
              help="The child with the highest score is tried first."
              binding={subject.field('score')}
              param={{ type: 'float' }}
              graph={tree}
            />
          )}
        </Section>
      )}
      {node && !another && !isRoot(node) && (
        <>
          <PartListSection title="Decorators" graph={tree} list={['nodes', node.id, 'decorators']} slot="decorator" />
          <PartListSection title="Services" graph={tree} list={['nodes', node.id, 'services']} slot="service" />
        </>
      )}
      {isTask && (
        <Section title="Interruptions">
          <FlagRow
            label="Ignore restart self"
            help="Keeps running when an observer would only lead back to this task."
            binding={subject.field('ignoreRestartSelf')}
          />
        </Section>
      )}
    </>
  );
}

const abortModes: Record<Aborts, { label: string; help: string }> = {
  none: { label: 'Nothing', help: 'It is checked only when its branch is tried.' },
  self: { label: 'Self', help: 'Stops its own branch when it turns false.' },
  lowerPriority: { label: 'Lower priority', help: 'Interrupts branches to the right when it turns true.' },
  both: { label: 'Both', help: 'Stops its own branch when false, and interrupts those to the right when true.' },
};

function ObserverFields({ tree, rows, subject }: { tree: Tree; rows: Row[]; subject: Subject<Decorator> }) {
  const all = Object.keys(abortModes) as Aborts[];
  const legal = all.filter((mode) => rows.every((row) => legalAborts(tree, row.owner).includes(mode)));
  const aborts = subject.field('aborts');
  const mode = aborts.value ?? 'none';
  const limit = legal.length < all.length ? ' Only a Selector’s children can abort lower priorities.' : '';
  const notify = [
    { value: 'result', label: 'The result changes' },
    { value: 'value', label: 'A key it reads changes' },
  ];
  return (
    <>
      <ChoiceRow
        label="Aborts"
        help={(abortModes[mode]?.help ?? '') + limit}
        binding={aborts}
        options={legal.map((value) => ({ value, label: abortModes[value].label }))}
      />
      {mode !== 'none' && <ChoiceRow label="When" binding={subject.field('notify')} options={notify} />}
    </>
  );
}

export function DecoratorFields({ tree, rows, subject }: { tree: Tree; rows: Row[]; subject: Subject<Decorator> }) {
  const [row, another] = rows;
  const isCondition = subject.items.every(
    ({ value }) => (nodeTypes().get(value.type)?.role ?? 'condition') === 'condition',
  );
  return (
    <>
      {row && !another && isGroup(subject.field('type').value ?? '') && (
        <PartListSection title="Conditions" graph={tree} list={[...pathOf(row), 'decorators']} slot="condition" />
      )}
      {!isCondition && <Problems problems={subject.field('aborts').problems} />}
      {isCondition && (
        <Section title="Condition">
          {rows.every(({ kind }) => kind === 'decorator') && (
            <ObserverFields tree={tree} rows={rows} subject={subject} />
          )}
          <FlagRow label="Invert" binding={subject.field('invert')} />
        </Section>
      )}
    </>
  );
}

export function ServiceFields({ graph, subject }: { graph: Graph; subject: Subject<Service> }) {
  const seconds = { type: 'float', unit: 's', min: 0 } as const;
  return (
    <Section title="Timing">
      <ParamRow
        label="Interval"
        binding={subject.field('interval')}
        param={{ ...seconds, default: 0.5 }}
        graph={graph}
      />
      <ParamRow
        label="Deviation"
        help="Varies each interval by up to this much."
        binding={subject.at(['deviation'])}
        param={seconds}
        graph={graph}
      />
      <FlagRow usual label="Run on entry" binding={subject.field('runOnEntry')} />
    </Section>
  );
}
