import { ClipboardPaste, Copy, CopyPlus, Scissors } from 'lucide-preact';
import { type Clip, copy, deleteParts, isClip, LEVEL_GAP, paste, Refusal, reachOf, topOf } from '../../graph';
import { formatKeys } from '../../kit';
import { parseJson, stringifyJson } from '../../project';
import { type Command, isTyping, selection } from '../../shell';
import { pointOfInterest } from '../camera';
import { extentOf } from '../scene';
import { change, editableGraph, scene, selectedRows, shownGraph, types } from '../state';

/** As much as an asset's file may hold. */
const MAX_PASTE_LENGTH = 32 << 20;

function copiedText(): string | undefined {
  const clip = shownGraph.value && copy(shownGraph.value, selection.value);
  return clip && stringifyJson({ format: 1, ...clip });
}

function removeCopied() {
  change('Cut', (graph) => ({ ops: deleteParts(graph, reachOf(graph, selection.value)), select: [] }));
}

function readClip(text: string): Clip {
  if (text.length > MAX_PASTE_LENGTH)
    throw new Refusal('The clipboard holds more than 32 MiB, which is the most that can be pasted.');
  try {
    const value = parseJson(text.trim());
    if (isClip(value)) return value;
  } catch {
    // Any other text is no more use than JSON of another shape.
  }
  throw new Refusal('The clipboard holds no nodes or states. Copy some first.');
}

function pasteText(text: string) {
  change('Paste', (graph) => paste(graph, types.value, readClip(text), selection.value, pointOfInterest()));
}

function duplicate() {
  change('Duplicate', (graph) => {
    const clip = copy(graph, selection.value);
    const rect = scene.value && extentOf(scene.value, [...reachOf(graph, selection.value)]);
    if (!clip || !rect)
      throw new Refusal('Select nodes, states or what sits on them to duplicate. A tree has one Root.');
    return paste(graph, types.value, clip, selection.value, topOf({ ...rect, x: rect.x + rect.width + LEVEL_GAP }));
  });
}

/** Copying text that is selected in a panel, or in a field, is the browser's business. */
function isOurs(event: ClipboardEvent) {
  const onCanvas = document.activeElement instanceof HTMLCanvasElement;
  const overText = !onCanvas && event.type !== 'paste' && getSelection()?.isCollapsed === false;
  return (
    shownGraph.value &&
    !event.defaultPrevented &&
    !isTyping(event) &&
    !overText &&
    !document.querySelector('dialog[open]')
  );
}

/** The keys reach us as the browser's own events, which need no permission and work on any address. */
export function listenToClipboard() {
  for (const type of ['copy', 'cut'] as const) {
    document.addEventListener(type, (event) => {
      const text = isOurs(event) && copiedText();
      if (!text) return;
      event.preventDefault();
      event.clipboardData?.setData('text/plain', text);
      if (type === 'cut') removeCopied();
    });
  }
  // On Linux the middle button pastes as well, but here it pans.
  let afterMiddleButton = false;
  for (const type of ['pointerup', 'keydown'] as const) {
    const note = (event: Event) => {
      afterMiddleButton = event instanceof PointerEvent && event.button === 1;
    };
    addEventListener(type, note, true);
  }
  document.addEventListener('paste', (event) => {
    if (afterMiddleButton || !isOurs(event)) return;
    event.preventDefault();
    pasteText(event.clipboardData?.getData('text/plain') ?? '');
  });
}

async function pasteFromMenu() {
  const text = await navigator.clipboard?.readText().catch(() => undefined);
  if (text === undefined)
    throw new Error(`The browser would not let the page read the clipboard. Press ${formatKeys('$mod+v')} instead.`);
  pasteText(text);
}

const canCopy = () => selectedRows.value.length > 0;
const canCut = () => canCopy() && editableGraph.value !== undefined;

export const clipboardCommands: Command[] = [
  {
    id: 'graph.cut',
    title: 'Cut',
    icon: Scissors,
    keys: '$mod+x',
    unbound: true,
    when: canCut,
    run: () => document.execCommand('cut'),
  },
  {
    id: 'graph.copy',
    title: 'Copy',
    icon: Copy,
    keys: '$mod+c',
    unbound: true,
    when: canCopy,
    run: () => document.execCommand('copy'),
  },
  {
    id: 'graph.paste',
    title: 'Paste',
    icon: ClipboardPaste,
    keys: '$mod+v',
    unbound: true,
    when: () => editableGraph.value !== undefined,
    run: pasteFromMenu,
  },
  { id: 'graph.duplicate', title: 'Duplicate', icon: CopyPlus, keys: '$mod+d', when: canCut, run: duplicate },
];
