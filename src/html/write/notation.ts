// The marks that stand for what a page shows without words. Both formats use them.

export const PICTURE_MARK = '[image]';
export const STRIKE_MARK = '~~';
/** Stands in the rows under a cell that spans them, when its text is too long to repeat. */
export const DITTO_MARK = '(as above)';

export function choiceMark(isRadio: boolean, isChecked: boolean): string {
  const state = isChecked ? 'x' : ' ';
  return isRadio ? `(${state})` : `[${state}]`;
}

/** A number or a word needs no brackets to show where it ends. */
const ONE_TERM = /^[-+−]?(?:\d+(?:\.\d+)?|\p{L}+)$|^\d*[-+−]$|^[^\p{L}\p{N}]$|^\([^()]*\)$/u;
const MAX_TERM_CHARS = 40;

/** Raised text as `^2` or `^(n+1)`, and lowered text likewise after `_`. */
export function script(sign: '^' | '_', text: string): string {
  if (text === '') return '';
  return text.length <= MAX_TERM_CHARS && ONE_TERM.test(text) ? sign + text : `${sign}(${text})`;
}

/** Whether text that follows a script would be read as part of it. `H_2O` is not. */
export function continuesScript(before: string, after: string): boolean {
  return /\d$/.test(before.slice(-1))
    ? /^\d/.test(after)
    : /\p{L}$/u.test(before.slice(-2)) && /^[\p{L}\p{N}]/u.test(after);
}

/** Raised text that reads the same on the line: ordinals, signs such as ® and $, and notes in brackets. */
const READS_UNRAISED = /^(?:st|nd|rd|th|\[[^]*\]|[^\p{L}\p{N}+−-]+)$/u;

export function raise(text: string): string {
  return text.length <= MAX_TERM_CHARS * 4 && READS_UNRAISED.test(text) ? text : script('^', text);
}

/**
 * Until a line is printed as Markdown, control characters stand for its markup. A page cannot forge them, since its own
 * control characters are stripped first.
 */
export const Markup = {
  strong: ['\x01', '\x02'],
  emphasis: ['\x03', '\x04'],
  strike: ['\x05', '\x06'],
  code: ['\x0e', '\x0f'],
  /** Before the text, before the target and after it. */
  link: ['\x10', '\x11', '\x12'],
} as const;

/** A line as it reads, without its markup and link targets. */
export function withoutMarkup(line: string): string {
  // oxlint-disable-next-line no-control-regex
  return line.replace(/\x11[^\x12]*|[\x01-\x06\x0e-\x12]/g, '');
}
