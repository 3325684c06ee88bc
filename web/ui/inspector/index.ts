// Controls for keys, values and expressions, which other areas' forms use too.
import './inspector.css';

export { AssetRow, BoundRow, ChoiceRow, CommentRow, FlagRow, NumberRow, Problems, TextRow, ValueRow } from './bound';
export { ExpressionField } from './expression-field';
export { allSettings, blackboardKeys, type DeclaredKey, keysInScope } from './scope';
export { type Binding, ListBinding, Subject } from './subject';
export { defaultOf, knownEntities, ValueField, valueText } from './value-field';
