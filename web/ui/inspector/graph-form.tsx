import { Ellipsis, Plus } from 'lucide-preact';
import { Uses } from '../assets/uses';
import type { Graph } from '../graph';
import { IconButton, MenuButton, Section } from '../kit';
import { project } from '../project';
import { kinds, menuItemsFor } from '../shell';
import type { Machine, Tree } from '../wire';
import { AssetRow, ChoiceRow, CommentRow, FlagRow, Problems } from './bound';
import { KeyList } from './key-list';
import { addKey } from './keys';
import { stateChoices } from './machine-parts';
import { keysInScope } from './scope';
import { Subject } from './subject';

function Ports({ tree, list, title, note }: { tree: Tree; list: 'inputs' | 'outputs'; title: string; note: string }) {
  const keys = keysInScope(tree).filter((key) => key.list === list);
  return (
    <Section
      title={title}
      actions={<IconButton small icon={Plus} label={`Add to ${title}`} onClick={() => addKey(tree, list)} />}
    >
      {keys.length > 0 ? <KeyList keys={keys} /> : <p class="note">{note}</p>}
    </Section>
  );
}

function MachineFields({ machine }: { machine: Machine }) {
  const subject = Subject.of(machine);
  return (
    <>
      <ChoiceRow required label="Begins in" binding={subject.field('initial')} options={stateChoices(machine)} />
      <FlagRow
        label="Remember the last state"
        help="After an abort it begins where it was."
        binding={subject.field('remember')}
      />
    </>
  );
}

/** Edits a tree or a machine as a whole. */
export function GraphForm({ graph }: { graph: Graph }) {
  const subject = Subject.of(graph);
  const { icon: Glyph, noun } = kinds[graph.kind];
  const problems = project.problems.value.filter(
    (p) => subject.owns(p) && p.field !== 'blackboard' && p.field !== 'initial',
  );
  return (
    <>
      <div class="column">
        <div class="part-head">
          <div class="row">
            <Glyph aria-hidden="true" />
            <h2 class="grow ellipsis">{graph.name}</h2>
            <MenuButton
              small
              kind="quiet"
              class="icon-only"
              icon={Ellipsis}
              aria-label="More actions"
              items={() => menuItemsFor({ target: 'asset', ref: graph })}
            />
          </div>
          <p>Select a part of this {noun} to edit it here.</p>
        </div>
        <Problems problems={problems} />
        <AssetRow label="Blackboard" kind="blackboard" binding={subject.field('blackboard')} />
        {graph.kind === 'machine' && <MachineFields machine={graph} />}
        <CommentRow binding={subject.field('comment')} />
      </div>
      {graph.kind === 'tree' && (
        <>
          <Ports tree={graph} list="inputs" title="Inputs" note="Keys that a caller fills, when this is a subtree." />
          <Ports tree={graph} list="outputs" title="Outputs" note="Keys whose values a caller can take." />
        </>
      )}
      <Uses target={{ kind: graph.kind, name: graph.name }} />
    </>
  );
}
