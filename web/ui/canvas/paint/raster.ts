import { remembered } from '../../graph';

const swatch = document
  .createElement('canvas')
  .getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
const pixelValues = new Map<string, number>();

function pixelValue(color: string): number {
  let value = pixelValues.get(color);
  if (value === undefined) {
    swatch.fillStyle = color;
    swatch.fillRect(0, 0, 1, 1);
    value = new Uint32Array(swatch.getImageData(0, 0, 1, 1).data.buffer)[0] ?? 0;
    pixelValues.set(color, value);
  }
  return value;
}

const lastImage = remembered((_: CanvasRenderingContext2D): { image?: ImageData } => ({}));

/** Upright blocks, written straight into a canvas's pixels. For thousands, that is many times quicker than `fillRect`. */
export class Raster {
  private readonly image: ImageData;
  private readonly pixels: Uint32Array;
  private readonly width: number;
  private readonly height: number;
  private color = '';
  private value = 0;

  constructor(
    private readonly ctx: CanvasRenderingContext2D,
    background: string,
  ) {
    const { width, height } = ctx.canvas;
    const last = lastImage(ctx);
    this.image =
      last.image?.width === width && last.image.height === height ? last.image : new ImageData(width, height);
    last.image = this.image;
    this.width = width;
    this.height = height;
    this.pixels = new Uint32Array(this.image.data.buffer).fill(pixelValue(background));
  }

  /** Takes whole numbers of device pixels. */
  block(color: string, x: number, y: number, across: number, down: number): void {
    const { pixels, width } = this;
    if (color !== this.color) {
      this.color = color;
      this.value = pixelValue(color);
    }
    const { value } = this;
    const left = Math.max(0, x);
    const right = Math.min(width, x + across);
    const end = Math.min(this.height, y + down) * width;
    for (let row = Math.max(0, y) * width; row < end; row += width) {
      for (let i = row + left; i < row + right; i++) pixels[i] = value;
    }
  }

  show(): void {
    this.ctx.putImageData(this.image, 0, 0);
  }
}
