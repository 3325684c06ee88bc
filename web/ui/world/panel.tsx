import { Map as MapIcon, Maximize2, Minimize2 } from 'lucide-preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { classes, Empty, IconButton } from '../kit';
import { LiveView } from './live';
import { MapEditor } from './map/editor';
import { editing } from './map/tools';
import { enlarged, hasRun, prefersMap, runId, showsMap } from './mode';

/** Keeps an element over the editor, which leaves the blackboard, the timeline and the explanations in sight. */
function coverEditor(element: HTMLElement) {
  const editor = document.querySelector('.stage > .editor') ?? document.body;
  const cover = () => {
    const { left, top, width, height } = editor.getBoundingClientRect();
    Object.assign(element.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  };
  cover();
  const observer = new ResizeObserver(cover);
  observer.observe(editor);
  return () => {
    observer.disconnect();
    element.removeAttribute('style');
  };
}

/** The panel also goes away for a moment between one run and the next, and should come back as it was. */
function shrink() {
  if (!runId.peek()) enlarged.value = false;
}

export function WorldPanel() {
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => shrink, []);
  const large = enlarged.value;
  useLayoutEffect(() => (large && root.current ? coverEditor(root.current) : undefined), [large]);
  const edits = editing.value;
  const buttons = (
    <>
      {edits && hasRun.value && (
        <IconButton
          small
          icon={MapIcon}
          label="Edit the map"
          aria-pressed={showsMap.value}
          onClick={() => (prefersMap.value = !prefersMap.value)}
        />
      )}
      <IconButton
        small
        icon={large ? Minimize2 : Maximize2}
        label={large ? 'Shrink the world' : 'Enlarge the world'}
        onClick={() => (enlarged.value = !large)}
      />
    </>
  );
  return (
    <>
      <div class={classes('world', large && 'enlarged')} ref={root}>
        {edits && showsMap.value ? (
          <MapEditor edits={edits} roomy={large}>
            {buttons}
          </MapEditor>
        ) : (
          <LiveView>{buttons}</LiveView>
        )}
      </div>
      {large && <Empty>The world is shown in place of the editor.</Empty>}
    </>
  );
}
