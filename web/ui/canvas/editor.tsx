import { computed } from '@preact/signals';
import { ChevronRight, Ellipsis, Maximize, PanelsTopLeft, WandSparkles, ZoomIn, ZoomOut } from 'lucide-preact';
import { useLayoutEffect } from 'preact/hooks';
import { labelOf } from '../graph';
import { Button, type Icon, IconButton, openMenu } from '../kit';
import { assetUrl, commandItem, current, inPage, runCommand } from '../shell';
import { followOpenGraph } from './camera';
import { onDoubleClick, onPointerDown, onPointerLeave, onPointerMove, pressed, space } from './gestures/idle';
import { listenToSpace, onCanvasKey } from './keyboard';
import { Minimap } from './minimap';
import { RenameField } from './rename';
import { Stage } from './stage';
import { editableGraph, hover, overlays, past, picture, restingPicture, selectedRows, types, viewport } from './state';
import { DropHint, PartTip, TintLegend } from './tips';
import { climbTo, trail } from './trail';

const cursors = {
  in: 'crosshair',
  out: 'crosshair',
  corner: 'nwse-resize',
  fold: 'pointer',
  wire: 'pointer',
  box: 'move',
  band: 'default',
};

const cursor = computed(() => {
  if (pressed.value === 'pan') return 'grabbing';
  return space.value ? 'grab' : hover.value && editableGraph.value ? cursors[hover.value.on] : 'default';
});

const canvasProps = { onPointerDown, onPointerMove, onPointerLeave, onDblClick: onDoubleClick, onKeyDown: onCanvasKey };

function Breadcrumbs() {
  const subject = overlays.value.findLast((overlay) => overlay.subject)?.subject;
  return (
    <nav class="graph-crumbs row" aria-label="Breadcrumbs">
      {trail.value.flatMap(({ ref, via }, depth) => [
        <a key={depth} href={assetUrl(ref, via).href} onClick={inPage(() => climbTo(depth))}>
          {ref.name}
        </a>,
        <ChevronRight key={`after ${depth}`} aria-hidden="true" />,
      ])}
      <strong aria-current="page">{current.value?.name}</strong>
      {subject && <span class="muted">· {subject}</span>}
    </nav>
  );
}

function PastNotice() {
  if (!past.value) return null;
  const { note, leave } = past.value;
  return (
    <div class="graph-notice row" role="status">
      {note}
      {leave && (
        <Button small onClick={leave}>
          Edit the present one
        </Button>
      )}
    </div>
  );
}

const advice = computed(() => {
  const graph = editableGraph.value;
  if (graph?.kind === 'machine')
    return graph.states.length === 0 ? 'Right-click or press Space to add the first state.' : undefined;
  return graph && graph.nodes.length <= 1
    ? 'Drag a wire down from the Root, or press Space, to add a Selector or a Sequence.'
    : undefined;
});

const Advice = () => (advice.value ? <p class="graph-advice">{advice.value}</p> : null);

/** Tells a screen reader where the arrow keys have led. */
function Announcer() {
  const [row, ...others] = selectedRows.value;
  const said =
    row && `${labelOf(row, types.value)}, ${row.kind}${row.index === undefined ? '' : `, priority ${row.index}`}`;
  return (
    <span class="visually-hidden" aria-live="polite">
      {others.length > 0 ? `${others.length + 1} selected` : said}
    </span>
  );
}

function CommandButton({ id, icon }: { id: string; icon: Icon }) {
  const { label, disabled } = commandItem(id);
  return (
    <IconButton
      icon={icon}
      label={label}
      disabled={disabled}
      onClick={() => runCommand(id).then(() => viewport.element?.focus())}
    />
  );
}

const percent = computed(
  () => `${viewport.zoom < 0.01 ? (viewport.zoom * 100).toFixed(1) : Math.round(viewport.zoom * 100)}%`,
);
const moreIds = [
  'graph.frameSelection',
  'graph.paste',
  'graph.comment',
  'graph.unfoldAll',
  'graph.exportPng',
  'history.open',
];

function Tools() {
  return (
    <div class="graph-tools" role="toolbar" aria-label="Canvas">
      <CommandButton id="graph.zoomOut" icon={ZoomOut} />
      <Button kind="quiet" class="graph-zoom" title="Zoom to 100%" onClick={() => runCommand('graph.zoomReset')}>
        {percent}
      </Button>
      <CommandButton id="graph.zoomIn" icon={ZoomIn} />
      <CommandButton id="graph.frameAll" icon={Maximize} />
      <CommandButton id="graph.tidy" icon={WandSparkles} />
      <CommandButton id="dock.all" icon={PanelsTopLeft} />
      <IconButton
        icon={Ellipsis}
        label="More for the canvas"
        aria-haspopup="menu"
        onClick={(event) => openMenu(event.currentTarget, moreIds.map(commandItem))}
      />
    </div>
  );
}

/** The editor of the open tree or machine. */
export function GraphEditor() {
  useLayoutEffect(() => {
    const closed = new AbortController();
    listenToSpace(closed.signal);
    const stops = [followOpenGraph(), cursor.subscribe((name) => viewport.element?.style.setProperty('cursor', name))];
    return () => {
      closed.abort();
      onPointerLeave();
      for (const stop of stops) stop();
    };
  }, []);
  return (
    <Stage
      viewport={viewport}
      picture={picture}
      label="Canvas. Arrow keys move the selection, and Space adds."
      canvas={canvasProps}
    >
      <div class="graph-top">
        <Breadcrumbs />
        <PastNotice />
        <TintLegend />
      </div>
      <Advice />
      <Tools />
      <Minimap viewport={viewport} picture={restingPicture} />
      <RenameField />
      <PartTip />
      <DropHint />
      <Announcer />
    </Stage>
  );
}
