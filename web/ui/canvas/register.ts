import { registerCommand, registerEditor, registerMenuItems } from '../shell';
import { arrangingCommands } from './commands/arranging';
import { buildingCommands } from './commands/building';
import { clipboardCommands, listenToClipboard } from './commands/clipboard';
import { lookingCommands } from './commands/looking';
import { partMenu } from './commands/menu';
import { GraphEditor } from './editor';

const groups = {
  Building: [...buildingCommands, ...clipboardCommands],
  Arranging: arrangingCommands,
  'Getting around': lookingCommands,
};
for (const [group, commands] of Object.entries(groups))
  for (const command of commands) registerCommand({ ...command, group });

registerEditor('tree', GraphEditor);
registerEditor('machine', GraphEditor);
registerMenuItems(partMenu, 10);
listenToClipboard();
