// A canvas to look at and not to edit, for pages other than the workbench.
import type { ReadonlySignal } from '@preact/signals';
import { pan } from './gestures/pan';
import { track } from './gestures/track';
import { arrows } from './keyboard';
import type { Picture } from './paint/picture';
import { boundsOf } from './scene';
import { Stage } from './stage';
import type { Viewport } from './viewport';

export type { PartOverlay } from './overlay';
export { boundsOf, buildScene, extentOf } from './scene';
export { Viewport } from './viewport';

const KEY_PAN = 80;
const keyZooms: Record<string, number> = { '+': Math.SQRT2, '=': Math.SQRT2, '-': Math.SQRT1_2 };

export function Viewer(props: { viewport: Viewport; picture: ReadonlySignal<Picture | undefined>; label: string }) {
  const { viewport, picture } = props;
  const onPointerDown = (event: PointerEvent) => track(event, viewport, { drag: (start) => pan(viewport, start) });
  const onKeyDown = (event: KeyboardEvent) => {
    const [way, factor] = [arrows[event.key], keyZooms[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (way) viewport.panBy({ x: -way.x * KEY_PAN, y: -way.y * KEY_PAN });
    else if (factor) viewport.zoomTo(viewport.zoom * factor);
    else if (event.key === 'Home' && picture.value) viewport.frame(boundsOf(picture.value.scene));
    else return;
    event.preventDefault();
  };
  return <Stage {...props} canvas={{ class: 'draggable', onPointerDown, onKeyDown }} />;
}
