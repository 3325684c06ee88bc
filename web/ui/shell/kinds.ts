import {
  ArrowRight,
  Blocks,
  CircleDot,
  CircleHelp,
  Clapperboard,
  Columns2,
  CornerDownRight,
  Diamond,
  Dot,
  GitFork,
  Layers,
  MessageSquare,
  Network,
  RotateCw,
  SlidersHorizontal,
  Table2,
  Workflow,
} from 'lucide-preact';
import type { Row, TypeTable } from '../graph';
import type { Icon } from '../kit';
import type { Kind, Role } from '../wire';

/** How each kind of asset is called and drawn, in the order in which lists show them. */
export const kinds: Record<Kind, { noun: string; plural: string; icon: Icon }> = {
  tree: { noun: 'tree', plural: 'Trees', icon: Network },
  machine: { noun: 'state machine', plural: 'State machines', icon: Workflow },
  blackboard: { noun: 'blackboard', plural: 'Blackboards', icon: Table2 },
  scenario: { noun: 'scenario', plural: 'Scenarios', icon: Clapperboard },
  types: { noun: 'set of node types', plural: 'Node types', icon: Blocks },
  settings: { noun: 'set of settings', plural: 'Settings', icon: SlidersHorizontal },
};

export const allKinds = Object.keys(kinds) as Kind[];

const roleIcons: Record<Role, Icon> = {
  root: CircleDot,
  composite: GitFork,
  task: Dot,
  condition: Diamond,
  decorator: Layers,
  service: RotateCw,
};

/** The role that a part plays where it stands, which gives its colour. */
export function roleOf(row: Row, types: TypeTable): Role {
  if (row.kind === 'service') return 'service';
  if (!('type' in row.part)) return row.kind === 'transition' ? 'condition' : 'composite';
  const role = types.get(row.part.type)?.role;
  if (row.kind === 'decorator' || row.kind === 'condition') return role ?? 'decorator';
  return role === 'root' || role === 'composite' || (role === 'condition' && row.kind === 'node') ? role : 'task';
}

const familyIcons: [RegExp, Icon][] = [
  [/^\w*Sequence/, ArrowRight],
  [/^\w*Selector/, CircleHelp],
  [/^\w*Parallel|^EachFrame/, Columns2],
  [/^RunBehavior/, Network],
  [/^RunMachine/, Workflow],
];

export function typeIcon({ name, role }: { name: string; role: Role }): Icon {
  return familyIcons.find(([family]) => family.test(name))?.[1] ?? roleIcons[role] ?? Dot;
}

export function partIcon(row: Row, types: TypeTable): Icon {
  if (row.kind === 'state') return Workflow;
  if (row.kind === 'transition') return CornerDownRight;
  if (row.kind === 'box') return MessageSquare;
  return typeIcon({ name: row.part.type, role: roleOf(row, types) });
}
