// The words that float over the canvas: what a drop will do, and what the pointer rests on.
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { descriptionOf, inertReasons, type Point, textOf } from '../graph';
import { classes, place } from '../kit';
import { partRect } from './scene';
import { hover, marks, preview, problems, renaming, scene, tints, viewport } from './state';
import { nestedIn } from './trail';

function Floating({
  at,
  class: extra,
  role,
  children,
}: {
  at: Point;
  class: string;
  role: 'status' | 'tooltip';
  children: ComponentChildren;
}) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (element.current) void place(element.current, at);
  });
  return (
    <div ref={element} class={classes('graph-tip', extra)} role={role}>
      {children}
    </div>
  );
}

export function DropHint() {
  const hint = preview.value?.hint;
  if (!hint) return null;
  return (
    <Floating at={{ x: hint.at.x + 14, y: hint.at.y + 18 }} class={hint.refused ? 'refused' : ''} role="status">
      {hint.text}
    </Floating>
  );
}

/** Says in full what the card may have cut short, and why the part is dimmed or marked. */
export function PartTip() {
  const [hit, shown] = [hover.value, scene.value];
  const isOnPart = hit?.on === 'band' || (hit?.on === 'wire' && hit.wire.label);
  const row = isOnPart && !renaming.value ? shown?.parts.get(hit.id) : undefined;
  const rect = shown && row && partRect(shown, row.id);
  if (!shown || !row || !rect || row.kind === 'box') return null;
  const { title, detail } = descriptionOf(row, shown.types);
  const mark = marks.value?.get(row.id);
  const nested = nestedIn(row);
  const lines = [
    textOf(detail),
    mark?.caption,
    row.part.comment,
    row.inert && !mark?.state && inertReasons[row.inert],
    shown.unclear.has(row.id) &&
      'It stands so close to a sibling that their order cannot be seen. The one further left runs first.',
    nested && `Double-click to open ${nested.name}.`,
  ];
  return (
    <Floating
      key={row.id}
      at={viewport.toClient({ x: rect.x + rect.width + 10, y: rect.y - 3 })}
      class="delayed"
      role="tooltip"
    >
      <strong>{textOf(title)}</strong>
      {lines.map((line) => line && <p key={line}>{line}</p>)}
      {problems.value.get(row.id)?.map(({ severity, message }) => (
        <p key={message} class={severity}>
          {message}
        </p>
      ))}
    </Floating>
  );
}

/** Says what the tints of the selected observer mean. */
export function TintLegend() {
  const { self, lowerPriority } = tints.value ?? {};
  if (!self?.size && !lowerPriority?.size) return null;
  return (
    <div class="graph-legend row">
      It can abort
      {!!self?.size && <span class="own">its own branch</span>}
      {!!lowerPriority?.size && <span class="lower">lower priority</span>}
    </div>
  );
}
