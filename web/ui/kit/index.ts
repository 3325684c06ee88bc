// Controls that know nothing of trees. Icons come straight from lucide-preact.
export { Button, classes, type Icon, IconButton } from './button';
export { confirmDialog, DialogActions, openDialog, promptDialog } from './dialog';
export { download } from './download';
export {
  Checkbox,
  type Choice,
  Empty,
  Field,
  FieldError,
  isComposing,
  NumberField,
  SearchField,
  Section,
  Select,
  TextField,
  useDraft,
} from './fields';
export { formatKeys } from './keys';
export { type MenuAction, MenuButton, type MenuItem, openMenu } from './menu';
export { fuzzyFilter, Options, type PickerItem, pick } from './picker';
export { type Anchor, openPopup, place } from './popup';
export { storedSignal } from './stored';
export { type Column, Table } from './table';
export { theme, themeChoice, themeColor } from './theme';
export { toast, toastError } from './toast';
export { rowHeight, VirtualList } from './virtual-list';
