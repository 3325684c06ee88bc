import './editors.css';
import type { ComponentType } from 'preact';
import { currentAsset, registerEditor } from '../shell';
import type { AssetOfKind, Kind } from '../wire';
import { BlackboardEditor } from './blackboard';
import { ScenarioEditor } from './scenario';
import { SettingsEditor } from './settings';
import { TypesEditor } from './types';
import { followWorlds } from './worlds';

function register<K extends Kind>(kind: K, Editor: ComponentType<{ asset: AssetOfKind[K] }>) {
  registerEditor(kind, () => {
    const asset = currentAsset.value;
    return asset?.kind === kind ? <Editor asset={asset as AssetOfKind[K]} /> : null;
  });
}

register('blackboard', BlackboardEditor);
register('settings', SettingsEditor);
register('types', TypesEditor);
register('scenario', ScenarioEditor);
followWorlds();
