const isApple = /Mac|iPhone|iPad/.test(navigator.platform);

const keyNames: Record<string, string> = {
  $mod: isApple ? '⌘' : 'Ctrl',
  Control: 'Ctrl',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
  Delete: 'Del',
  Equal: '=',
  Minus: '-',
  Period: '.',
  Comma: ',',
  Backslash: '\\',
  BracketLeft: '[',
  BracketRight: ']',
};

/** Writes a tinykeys binding as people read it: `$mod+k` is `Ctrl+K`. */
export function formatKeys(binding: string): string {
  return binding
    .split(/\b\+/)
    .map((key) => keyNames[key] ?? key.replace(/^(Key|Digit)/, '').replace(/^.$/, (letter) => letter.toUpperCase()))
    .join('+');
}
