/** No key here writes or erases text, and there are no modifiers, so neither shortcuts nor the clipboard can be reached. */
export const KEYS = [
  'Enter',
  'Space',
  'Escape',
  'Tab',
  'ArrowUp',
  'ArrowDown',
  'ArrowLeft',
  'ArrowRight',
  'Home',
  'End',
  'PageUp',
  'PageDown',
] as const satisfies readonly BrowserKey[];

/** A key that `press` takes. */
export type BrowserKey =
  | 'Enter'
  | 'Space'
  | 'Escape'
  | 'Tab'
  | `Arrow${'Up' | 'Down' | 'Left' | 'Right'}`
  | 'Home'
  | 'End'
  | 'PageUp'
  | 'PageDown';
