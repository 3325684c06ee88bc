import { grown } from '../graph';
import { download } from '../kit';
import { paintFrame } from './paint/frame';
import type { Picture } from './paint/picture';
import { boundsOf } from './scene';

// What every browser can still make an image of.
const MAX_SIDE = 16_000;
const MAX_PIXELS = 48_000_000;
const SHARP = 2;

/** Downloads the whole graph, with what a run says of it but without the selection. */
export async function exportPng({ scene, marks }: Picture) {
  const { x, y, width, height } = grown(boundsOf(scene), 56);
  const scale = Math.min(SHARP, MAX_SIDE / width, MAX_SIDE / height, Math.sqrt(MAX_PIXELS / (width * height)));
  const canvas = Object.assign(document.createElement('canvas'), {
    width: Math.ceil(width * scale),
    height: Math.ceil(height * scale),
  });
  const zoom = Math.min(1, scale);
  paintFrame(
    canvas.getContext('2d') as CanvasRenderingContext2D,
    { scene, marks },
    { x: -x * zoom, y: -y * zoom, zoom },
    scale / zoom,
    false,
  );
  const image = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!image) throw new Error('The browser could not make a picture this large. Fold some branches and try again.');
  download(`${scene.graph.name}.png`, image);
}
