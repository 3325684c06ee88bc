// What the server knows of the built-in worlds, for the controls that offer it.
import { computed, effect, signal } from '@preact/signals';
import { typeTitle } from '../graph';
import { knownEntities } from '../inspector';
import { project } from '../project';
import { currentAsset } from '../shell';
import type { ParamType, SimWorld } from '../wire';

export const worlds = signal<readonly SimWorld[]>([]);

export const worldRow = (field: ParamType) => ({ label: typeTitle(field.name), help: field.comment, type: field });

const openScenario = computed(() => (currentAsset.value?.kind === 'scenario' ? currentAsset.value : undefined));

export function followWorlds() {
  effect(() => {
    const scenario = openScenario.value;
    if (!scenario) return;
    // A scenario that cannot be read offers no entities; its problems say why.
    project.call('world.entities', { kind: 'scenario', name: scenario.name }).then(
      (names) => {
        knownEntities.value = names;
      },
      () => {},
    );
  });
  project.onReconnect(async () => {
    worlds.value = await project.call('world.list', {}).catch(() => worlds.peek());
  });
}
