import { minus } from '../../graph';
import type { Viewport } from '../viewport';
import type { Drag, Pointer } from './track';

export function pan(viewport: Viewport, start: Pointer): Drag {
  let last = start.client;
  return {
    move({ client }) {
      viewport.panBy(minus(client, last));
      last = client;
    },
  };
}
