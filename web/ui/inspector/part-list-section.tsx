import { Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { fits, type Graph, insert, newId, type Slot, typeTitle } from '../graph';
import { IconButton, pick, Section } from '../kit';
import { project } from '../project';
import { openAsset, typeIcon } from '../shell';
import { PartList } from './part-link';

interface PartListSectionProps {
  title: string;
  graph: Graph;
  list: readonly string[];
  slot: Slot;
  children?: ComponentChildren;
}

/** A list of parts under a heading, with a button that adds one. */
export function PartListSection({ title, graph, list, slot, children }: PartListSectionProps) {
  const add = async (anchor: Element) => {
    const items = project.nodeTypes.value
      .filter((type) => fits(type, slot))
      .map(({ name, comment, role }) => ({
        value: name,
        label: typeTitle(name),
        detail: comment,
        keywords: name,
        icon: typeIcon({ name, role }),
      }));
    const type = await pick(anchor, { label: `Search ${slot}s`, items });
    if (!type) return;
    const id = newId();
    project.edit(`Add ${typeTitle(type)}`, [insert(graph, list, { id, type })]);
    openAsset(graph, id);
  };
  return (
    <Section
      title={title}
      actions={<IconButton small icon={Plus} label={`Add to ${title}`} onClick={(event) => add(event.currentTarget)} />}
    >
      {children}
      <PartList graph={graph} list={list} />
    </Section>
  );
}
