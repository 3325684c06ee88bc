import { around, encloses, overlaps, type Point } from '../../graph';
import { selectInPlace } from '../camera';
import type { Scene } from '../scene';
import { preview } from '../state';
import type { Drag, Pointer } from './track';

/** Selects the cards that a rectangle touches and the comment boxes that it encloses, besides those in `kept`. */
export function marquee(scene: Scene, start: Pointer, kept: readonly string[]): Drag {
  const caught = (at: Point) => {
    const rect = around([start.at, at]);
    const cards = [...scene.cards.values()].filter((card) => overlaps(card, rect));
    const boxes = scene.boxes.filter((box) => encloses(rect, box));
    return { rect, ids: new Set([...kept, ...[...cards, ...boxes].map(({ id }) => id)]) };
  };
  return {
    scrolls: true,
    move({ at }) {
      const { rect, ids } = caught(at);
      preview.value = { selected: ids, guides: [{ shape: 'marquee', rect }] };
    },
    drop: ({ at }) => selectInPlace([...caught(at).ids]),
  };
}
