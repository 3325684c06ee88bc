import { Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { listOffers } from '../canvas';
import { type Graph, isGraph, type Slot, withRoom } from '../graph';
import { IconButton, pick, Section } from '../kit';
import { project } from '../project';
import { openAsset } from '../shell';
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
    const chosen = await pick(anchor, {
      label: `Add a${slot === 'action' ? 'n' : ''} ${slot}`,
      items: listOffers(slot, list),
    });
    const latest = project.asset(graph).peek();
    if (!chosen || !isGraph(latest)) return;
    const change = chosen.build(latest);
    project.edit(chosen.label, withRoom(latest, change));
    openAsset(graph, change.select?.[0]);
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
