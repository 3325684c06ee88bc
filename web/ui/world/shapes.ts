// A picture's types, by short names.
import type { PictureShape } from '../wire';

export type {
  PictureBody as Body,
  PictureControl as Control,
  PictureCrowd as Crowd,
  PictureInput as Input,
  PicturePicture as Picture,
  PicturePoint as Point,
  PictureRect as Rect,
  PictureScenery as Scenery,
} from '../wire';

/** A colour may also be "#rrggbb". */
export type Shape = Omit<PictureShape, 'color'> & { color?: string };
