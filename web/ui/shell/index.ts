// What the areas of the client use of the workbench.
export { type Command, commandItem, isTyping, registerCommand, runCommand } from './commands';
export { assetUrl, current, openAsset, sameRef, selection } from './navigation';
export {
  type Dock,
  liveKeys,
  type MenuContext,
  menuItemsFor,
  registerAssetSection,
  registerEditor,
  registerMenuItems,
  registerPanel,
  registerSlotItem,
  showPanel,
} from './registry';
