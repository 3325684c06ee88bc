// What the other areas of the client use of the canvas.
export { reveal } from './camera';
export { accept } from './commands/building';
export { listOffers } from './commands/offers';
export { addStateToSelection, addToSelection } from './commands/search';
export { dragFromPalette } from './gestures/palette';
export { type Overlay, overlaysOf, type PartOverlay, type PartState, pastVersion, registerOverlay } from './overlay';
export { marks, shownGraph } from './state';
export { type Crumb, nestedIn, openNested, trail } from './trail';
