import { Ellipsis } from 'lucide-preact';
import { descriptionOf, type Graph, inertReasons, partsOf, pathOf, type Row, textOf, typeTitle } from '../graph';
import { MenuButton, Section } from '../kit';
import { project } from '../project';
import { menuItemsFor, openAsset, partIcon, roleOf } from '../shell';
import type { Box, Part } from '../wire';
import { CommentRow, FlagRow, Problems, TextRow } from './bound';
import { StateFields, TransitionFields } from './machine-parts';
import { Params } from './params';
import { nodeTypes, PartLink } from './part-link';
import { Subject } from './subject';
import { DecoratorFields, NodeFields, ServiceFields } from './tree-parts';

const kindTitles: Partial<Record<Row['kind'], string>> = {
  state: 'State',
  transition: 'Transition',
  box: 'Comment box',
};

/** Leads to the asset that declares a type, if one does. */
function DeclarationLink({ typeName }: { typeName: string }) {
  const asset = project.all('types').find(({ types }) => types.some(({ name }) => name === typeName));
  if (!asset) return null;
  return (
    <p>
      Declared in{' '}
      <button type="button" class="link" onClick={() => openAsset(asset, typeName)}>
        {asset.name}
      </button>
    </p>
  );
}

function Head({ graph, rows }: { graph: Graph; rows: Row[] }) {
  const [row, another] = rows;
  if (!row) return null;
  const types = nodeTypes();
  const Glyph = partIcon(row, types);
  const typeName = 'type' in row.part ? row.part.type : undefined;
  const menu = () => menuItemsFor({ target: 'part', ref: graph, id: row.id });
  return (
    <div class={another ? 'part-head' : `part-head role-${roleOf(row, types)}`}>
      <div class="row">
        {!another && <Glyph aria-hidden="true" />}
        <h2 class="grow ellipsis" title={typeName}>
          {another ? `${rows.length} selected` : (kindTitles[row.kind] ?? typeTitle(typeName ?? ''))}
        </h2>
        {!another && row.index !== undefined && (
          <span class="part-index" title="Priority: a smaller number is more important">
            {row.index}
          </span>
        )}
        <MenuButton small kind="quiet" class="icon-only" icon={Ellipsis} aria-label="More actions" items={menu} />
      </div>
      {another ? (
        <p>What they have in common is edited together.</p>
      ) : (
        typeName && <p>{types.get(typeName)?.comment}</p>
      )}
      {!another && typeName && <DeclarationLink typeName={typeName} />}
      {!another && row.inert && <p>{inertReasons[row.inert]}</p>}
    </div>
  );
}

/** The fields that belong to one kind of part, if all the rows are of that kind. */
function OwnFields({ graph, rows, subjectOf }: { graph: Graph; rows: Row[]; subjectOf: <T>() => Subject<T> }) {
  const all = (...kinds: Row['kind'][]) => rows.every((row) => kinds.includes(row.kind));
  if (graph.kind === 'machine') {
    if (all('state')) return <StateFields machine={graph} subject={subjectOf()} />;
    return all('transition') ? <TransitionFields machine={graph} subject={subjectOf()} /> : null;
  }
  if (all('node')) return <NodeFields tree={graph} subject={subjectOf()} />;
  if (all('decorator', 'condition')) return <DecoratorFields tree={graph} rows={rows} subject={subjectOf()} />;
  return all('service') ? <ServiceFields graph={graph} subject={subjectOf()} /> : null;
}

/** Fields whose rows show their own problems. */
const shownInPlace: Partial<Record<Row['kind'], RegExp>> = {
  node: /^(weight|score|map\..*)$/,
  decorator: /^aborts$/,
  service: /^(interval|deviation)$/,
  state: /^(tree|machine|final|map\..*)$/,
  transition: /^(from|to|expr|event|after|result)$/,
};

/** Edits one part of a tree or a machine, or what several have in common. */
export function PartForm({ graph, rows: selected }: { graph: Graph; rows: Row[] }) {
  const parts = selected.filter((row) => row.kind !== 'box');
  const rows = parts.length > 0 ? parts : selected;
  const subjectOf = <T,>() =>
    new Subject(
      graph,
      rows.map((row) => ({ path: pathOf(row), value: row.part as T, part: row.id })),
    );
  const subject = subjectOf<Part>();
  const [row, another] = rows;
  if (!row) return null;
  const declared = nodeTypes().get(subject.field('type').value ?? '')?.params ?? [];
  const problems = project.problems.value.filter(
    (problem) =>
      !another &&
      subject.owns(problem) &&
      !shownInPlace[row.kind]?.test(problem.field ?? '') &&
      !declared.some(({ name }) => name === problem.field),
  );
  const holder = !another && row.owner !== row.id ? partsOf(graph).get(row.owner) : undefined;
  return (
    <>
      <div class="column">
        <Head graph={graph} rows={rows} />
        <Problems problems={problems} />
        {row.kind === 'box' ? (
          <TextRow multiline label="Text" binding={subjectOf<Box>().field('text')} />
        ) : (
          <TextRow
            label="Name"
            placeholder={row.part.name ? undefined : textOf(descriptionOf(row, nodeTypes()).title)}
            binding={subject.field('name')}
          />
        )}
      </div>
      {rows.every(({ part }) => 'type' in part) && (
        <Params key={subject.field('type').value} graph={graph} subject={subject} />
      )}
      <OwnFields graph={graph} rows={rows} subjectOf={subjectOf} />
      {row.kind !== 'box' && (
        <Section title="Notes">
          <CommentRow binding={subject.field('comment')} />
          {subject.items.every(({ value }) => value.type !== 'Root') && (
            <FlagRow label="Disabled" binding={subject.field('disabled')} />
          )}
        </Section>
      )}
      {holder && (
        <Section title={row.kind === 'transition' ? 'Leaves' : 'Belongs to'}>
          <div class="row">
            <PartLink graph={graph} row={holder} />
          </div>
        </Section>
      )}
    </>
  );
}
