// Making, renaming and deleting assets, with their dialogs.
export { checkAssetName, createAsset, deleteAsset, duplicateAsset, newAssetItems, renameAsset } from './actions';
