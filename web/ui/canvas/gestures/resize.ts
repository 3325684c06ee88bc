import { set } from '../../graph';
import type { Box } from '../../wire';
import type { Scene } from '../scene';
import { change, preview } from '../state';
import type { Drag, Pointer } from './track';

const MIN_WIDTH = 96;
const MIN_HEIGHT = 48;

/** Drags a comment box's corner. */
export function resize(scene: Scene, box: Box, start: Pointer): Drag {
  const sizeAt = ({ at }: Pointer) => ({
    width: Math.max(MIN_WIDTH, Math.round(box.width + at.x - start.at.x)),
    height: Math.max(MIN_HEIGHT, Math.round(box.height + at.y - start.at.y)),
  });
  return {
    scrolls: true,
    move(pointer) {
      preview.value = {
        scene: { ...scene, boxes: scene.boxes.map((one) => (one === box ? { ...box, ...sizeAt(pointer) } : one)) },
      };
    },
    drop: (pointer) =>
      change('Resize comment box', (graph) =>
        Object.entries(sizeAt(pointer)).map(([side, length]) => set(graph, ['boxes', box.id, side], length)),
      ),
  };
}
