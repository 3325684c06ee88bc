// What the areas of the client use of the workbench.
export { sameRef } from '../project';
export { assetUrl, inPage } from './address';
export { type Command, commandItem, isTyping, registerCommand, runCommand } from './commands';
export { allKinds, kinds, partIcon, roleOf, typeIcon } from './kinds';
export {
  current,
  currentAsset,
  currentGraph,
  openAsset,
  openPage,
  page,
  selection,
  showsOtherVersion,
} from './navigation';
export {
  assetSections,
  type Dock,
  liveKeys,
  type MenuContext,
  menuItemsFor,
  registerAssetSection,
  registerEditor,
  registerMenuItems,
  registerPage,
  registerPanel,
  registerSlotItem,
  showPanel,
} from './registry';
export { closeTab } from './tabs';
