import type { Viewport } from './viewport';

const NOTCH = 120;
const LINE_PIXELS = 32;
/** A swipe goes on being one for this long, since some of its events look like a wheel's. */
const SWIPE_MS = 250;

/** A wheel turns in whole notches along one axis. A trackpad does not. */
function isNotched(event: WheelEvent & { wheelDeltaY?: number }): boolean {
  if (event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL) return true;
  if (event.deltaX !== 0) return false;
  return (
    Math.abs(event.deltaY) >= 50 || (event.deltaY % 1 !== 0 && !!event.wheelDeltaY && event.wheelDeltaY % NOTCH === 0)
  );
}

/** A wheel or a pinch zooms at the pointer. Two fingers pan, and so does Shift with the wheel. */
export function followWheel(element: HTMLElement, viewport: Viewport, signal: AbortSignal) {
  let lastSwipe = -Infinity;
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
    const [x, y] = [event.deltaX * unit, event.deltaY * unit];
    const notched = isNotched(event) && event.timeStamp - lastSwipe > SWIPE_MS;
    if (event.ctrlKey || event.metaKey || (notched && !event.shiftKey)) {
      const factor = 2 ** (-y / (isNotched(event) ? 400 : 80));
      viewport.zoomTo(viewport.zoom * factor, viewport.fromClient({ x: event.clientX, y: event.clientY }));
    } else if (event.shiftKey) viewport.panBy({ x: -(x || y), y: 0 });
    else {
      lastSwipe = event.timeStamp;
      viewport.panBy({ x: -x, y: -y });
    }
  };
  element.addEventListener('wheel', onWheel, { passive: false, signal });
}
