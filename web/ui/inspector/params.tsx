import { X } from 'lucide-preact';
import { type Graph, typeTitle } from '../graph';
import { Field, FieldError, IconButton, Section } from '../kit';
import { project } from '../project';
import type { NodeType, Param, ParamType, Part } from '../wire';
import { ChoiceRow } from './bound';
import { ParamRow, wrappedKey } from './param-field';
import { ParamLinks } from './param-links';
import { nodeTypes } from './part-link';
import type { Subject } from './subject';

const labels: Record<string, string> = { expr: 'Expression', a: 'Key', b: 'Other key' };

/** The parameters that all the types declare alike. */
function commonParams(types: (NodeType | undefined)[]): ParamType[] {
  const [first, ...others] = types;
  const alike = (a: ParamType, b: ParamType) =>
    a.name === b.name && a.type === b.type && a.key === b.key && a.expr === b.expr;
  return (first?.params ?? []).filter((param) => others.every((type) => type?.params?.some((p) => alike(p, param))));
}

interface ParamsProps {
  graph: Graph;
  subject: Subject<Part>;
}

/** The parameters of one part, or those that several have in common. */
export function Params({ graph, subject }: ParamsProps) {
  const types = subject.items.map(({ value }) => nodeTypes().get(value.type));
  const params = commonParams(types);
  const links = new ParamLinks(graph, subject, params);
  const { bind } = links;

  const row = (param: ParamType) => {
    const { name } = param;
    const tests = links.tests(param);
    if (tests) {
      const binding = subject.at<string>(['params', name], name);
      return <ChoiceRow key={name} label="Test" options={tests} binding={binding} />;
    }
    if (!links.matters(param)) return null;
    const label = labels[name] ?? typeTitle(name);
    return (
      <ParamRow
        key={name}
        label={label}
        binding={links.binding(param)}
        param={links.shape(param)}
        graph={graph}
        locals={links.locals()}
      />
    );
  };

  const [only, another] = subject.items;
  const undeclared = another
    ? []
    : Object.keys(only?.value.params ?? {}).filter((name) => !params.some((p) => p.name === name));
  if (params.length + undeclared.length === 0) return null;
  return (
    <Section title="Parameters">
      {params.map(row)}
      {undeclared.map((name) =>
        types[0] ? (
          <Stray
            key={name}
            name={name}
            note="This type has no such parameter."
            remove={() => bind(name).set(undefined)}
          />
        ) : (
          <ParamRow key={name} label={name} binding={bind(name)} param={{ type: 'any' }} graph={graph} />
        ),
      )}
    </Section>
  );
}

function Stray({ name, note, remove }: { name: string; note: string; remove: () => void }) {
  return (
    <Field label={name}>
      <div class="row">
        <div class="grow">
          <FieldError warning>{note}</FieldError>
        </div>
        <IconButton small icon={X} label={`Remove ${name}`} onClick={remove} />
      </div>
    </Field>
  );
}

interface MappingProps<T> {
  graph: Graph;
  subject: Subject<T>;
  /** The tree that is run. */
  tree: string | undefined;
}

/** Fills a subtree's inputs, and says which of the caller's keys take its outputs. */
export function Mapping<T extends { map?: Record<string, Param> }>({ graph, subject, tree }: MappingProps<T>) {
  const { inputs = [], outputs = [] } = (tree && project.asset({ kind: 'tree', name: tree }).value) || {};
  const bind = (name: string) => subject.at<Param>(['map', name]);
  const stray = Object.keys(subject.field('map').value ?? {}).filter(
    (name) => ![...inputs, ...outputs].some((key) => key.name === name),
  );
  return (
    <>
      {inputs.length + stray.length > 0 && (
        <Section title="Inputs">
          {inputs.map((key) => (
            <ParamRow key={key.name} label={key.name} binding={bind(key.name)} param={key} graph={graph} />
          ))}
          {stray.map((name) => (
            <Stray
              key={name}
              name={name}
              note="The subtree has no such input or output."
              remove={() => bind(name).set(undefined)}
            />
          ))}
        </Section>
      )}
      {outputs.length > 0 && (
        <Section title="Outputs">
          {outputs.map((key) => (
            <ParamRow
              key={key.name}
              label={key.name}
              binding={wrappedKey(bind(key.name))}
              param={{ ...key, key: 'write' }}
              graph={graph}
            />
          ))}
        </Section>
      )}
    </>
  );
}
