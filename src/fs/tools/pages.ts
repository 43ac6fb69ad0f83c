// Text and lists as pages for a model. A page fits its limit, shows hidden characters harmlessly, and ends in a line
// that gives the next offset unless it is the last.
import { CordonError } from '../../core/errors.js';
import { escapeHidden, escapeUnits, splitsPair, unescapeHidden } from '../../text/internal.js';

export const MAX_PAGE_CHARS = 20_000;

/** It holds an escape, which a file's own text never does once it is escaped. So no file can imitate it. */
const ESCAPE_NOTE = '\n[⟦U+200B⟧ and the like stand for hidden characters or token brackets. Copy them as they are.]';
/** Under a tighter limit the note gives way to the text. */
const MIN_CHARS_FOR_NOTE = 300;
const FILE_NOTICE = /^\[The file goes on\. For the next page, call again with offset \d+\.\]\r?$/m;

/** The start of `text` as a page, and how many of its characters that holds. `offset` is where `text` starts. */
export function textPage(text: string, offset: number, maxChars: number): { page: string; length: number } {
  for (let size = Math.min(text.length, maxChars); ;) {
    const length = size < text.length ? cutAt(text, size) : size;
    const part = text.slice(0, length);
    const body = escapeHidden(part);
    let notes = body !== part && maxChars >= MIN_CHARS_FOR_NOTE ? ESCAPE_NOTE : '';
    if (length < text.length)
      notes += `\n[The file goes on. For the next page, call again with offset ${offset + length}.]`;
    if (body.length + notes.length <= maxChars || size <= 2) return { page: body + notes, length };
    // Escapes are longer than what they stand for, so the size is scaled down until the page fits.
    size = Math.max(2, Math.min(length - 1, Math.floor((length * (maxChars - notes.length)) / body.length)));
  }
}

/** After a whole line if that fills half of the page, and never inside a character or a CRLF. */
function cutAt(text: string, size: number): number {
  const afterLine = text.lastIndexOf('\n', size - 1) + 1;
  if (afterLine > size / 2) return afterLine;
  return splitsPair(text, size) || text.startsWith('\r\n', size - 1) ? size - 1 : size;
}

export interface ListPage {
  /** Already escaped. */
  lines: readonly string[];
  /** Where `lines` start in the whole list. */
  offset: number;
  /** How many come after `lines`. Infinity if there are more, but they were not counted. */
  more: number;
  /** The library's own sentences about the list. */
  notes?: readonly string[];
}

/** As many of the lines as fit. */
export function listPage({ lines, offset, more, notes = [] }: ListPage, maxChars: number): string {
  const notice = (shown: number): string => {
    const left = more + lines.length - shown;
    const count = left === Infinity ? 'There are more results' : `${left} more entries`;
    return left === 0 ? '' : `\n[${count}. For the next page, call again with offset ${offset + shown}.]`;
  };
  const hasEscapes = maxChars >= MIN_CHARS_FOR_NOTE && lines.some((line) => line.includes('⟦U+'));
  const ending = (notes.length > 0 ? `\n[${notes.join(' ')}]` : '') + (hasEscapes ? ESCAPE_NOTE : '');
  let room = maxChars - ending.length - notice(0).length - String(lines.length).length;
  const fitting = lines.filter((line) => (room -= line.length + 1) >= 0);
  // Even a line that is too long must go out, or the next page would start with it again.
  const shown = fitting.length > 0 ? fitting : lines.slice(0, 1);
  return (shown.join('\n') + ending + notice(shown.length)).replace(/^\n/, '');
}

/** A name or path for the model. One that could pass for two lines, a mark or a notice is quoted. */
export function showName(name: string): string {
  const shown = escapeHidden(name);
  if (!/[\p{Cc}\u2028\u2029]|^["\s]|[@|\s]$|^\[.* .*\]$/u.test(shown)) return shown;
  return JSON.stringify(shown).replace(/[\p{Cc}\u2028\u2029]/gu, escapeUnits);
}

/** What a model means by text that it may have copied from a page. */
export function restoreHidden(text: string): string {
  return text.includes('⟦U+') ? unescapeHidden(text.replaceAll(ESCAPE_NOTE, '')) : text;
}

/** A page that is written back with its notice would take the place of the whole file. */
export function checkNoNotice(content: string, replaced: string | undefined): void {
  if (!FILE_NOTICE.test(content) || FILE_NOTICE.test(replaced ?? '')) return;
  const message = 'That content holds the notice that ends a page, so it may be only a part of a longer file.';
  throw new CordonError('partial_content', `${message} Edit the file, or write all its pages without the notices.`);
}
