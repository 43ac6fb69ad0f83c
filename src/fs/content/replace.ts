// One exact replacement in a text. It matches as if every line ended in LF, and changes no character that it need not.
import { CordonError } from '../../core/errors.js';
import type { FileEdit } from '../types.js';
import { countOf, sharedStart, withLf } from './line-ends.js';
import { describeNearest } from './nearest.js';

const MAX_LINES_NAMED = 10;

/** `label` names the edit in a refusal. The result may be at most `maxChars` long. */
export function replaceIn(
  text: string,
  edit: FileEdit,
  label: string,
  maxChars: number,
): { text: string; count: number } {
  const plain = withLf(text);
  const [oldText, newText] = withAccentsAsIn(plain, withLfAsIn(text, edit));
  const places = findPlaces(plain, oldText, edit.replaceAll === true, label);
  if (text.length + places.length * (newText.length - oldText.length) > maxChars) {
    throw new CordonError('file_too_large', 'That edit would make the file too large.', { limit: maxChars });
  }

  // What both texts start and end with is left as it is in the file, so that its own line ends stay.
  const head = sharedStart(oldText, newText);
  let tail = 0;
  while (head + tail < Math.min(oldText.length, newText.length) && oldText.at(-1 - tail) === newText.at(-1 - tail))
    tail++;
  const inserted = newText.slice(head, newText.length - tail);

  const indexInText = createIndexMap(text, plain);
  const lineEndAt = createLineEndFinder(text, edit.newText);
  let result = '';
  let copied = 0;
  for (const place of places) {
    const start = indexInText(place + head);
    result += text.slice(copied, start) + inserted.replaceAll('\n', lineEndAt(start));
    copied = indexInText(place + oldText.length - tail);
  }
  return { text: result + text.slice(copied), count: places.length };
}

/** The two texts of an edit, with their line ends treated as `withLf` treats those of the file. */
function withLfAsIn(text: string, { oldText, newText }: FileEdit): [string, string] {
  // A line that is copied from a CRLF file can come with its CR but not its LF.
  const endsInHalf = oldText.endsWith('\r') && text.includes(`${oldText}\n`) && oldText.length > 1;
  const lineEnd = text.includes('\n') ? /\r\n/g : /\r\n?/g;
  const convert = (part: string): string => (endsInHalf ? part.replace(/\r$/, '') : part).replace(lineEnd, '\n');
  return [convert(oldText), convert(newText)];
}

/** An accent may be saved as a part of its letter, or as a character after it, and a model cannot see which. */
function withAccentsAsIn(plain: string, [oldText, newText]: [string, string]): [string, string] {
  const otherForms = ['NFC', 'NFD'].filter((form) => oldText.normalize(form) !== oldText);
  if (otherForms.length === 0 || plain.includes(oldText)) return [oldText, newText];
  const form = otherForms.find((it) => plain.includes(oldText.normalize(it)));
  return form ? [oldText.normalize(form), newText.normalize(form)] : [oldText, newText];
}

function findPlaces(plain: string, oldText: string, replaceAll: boolean, label: string): number[] {
  if (oldText === '') {
    if (plain === '') return [0];
    throw new CordonError('edit_ambiguous', `${label} is empty, so nothing was changed. Give the text to replace.`);
  }
  const places: number[] = [];
  // Matches that overlap still leave in doubt which was meant.
  const step = replaceAll ? oldText.length : 1;
  for (let at = plain.indexOf(oldText); at >= 0; at = plain.indexOf(oldText, at + step)) {
    if (places.push(at) > MAX_LINES_NAMED && !replaceAll) break;
  }
  if (places.length === 0) {
    const message = `${label} is not in the file, so nothing was changed. ${describeNearest(plain, oldText)}`;
    throw new CordonError('edit_no_match', message);
  }
  if (places.length === 1 || replaceAll) return places;
  const lines = places.slice(0, MAX_LINES_NAMED).map((at) => countOf(plain, '\n', 0, at) + 1);
  const times = places.length > MAX_LINES_NAMED ? `more than ${MAX_LINES_NAMED}` : places.length;
  const message =
    `${label} is in the file ${times} times (lines ${lines.join(', ')}), so nothing was changed. ` +
    'Include more of the lines around it, or set replaceAll.';
  throw new CordonError('edit_ambiguous', message);
}

/** Turns rising indexes in `plain` into those in `text`, which is longer by the CR of each CRLF. */
function createIndexMap(text: string, plain: string): (index: number) => number {
  let next = text.length === plain.length ? -1 : text.indexOf('\r\n');
  let shift = 0;
  return (index) => {
    for (; next >= 0 && next < index + shift; shift++) next = text.indexOf('\r\n', next + 2);
    return index + shift;
  };
}

/** For rising indexes, gives the end of the line that each is in. The last line borrows from the one before it. */
function createLineEndFinder(text: string, newText: string): (index: number) => string {
  const lastLf = text.lastIndexOf('\n');
  if (lastLf < 0) {
    // A file of one line has no line end of its own.
    const lineEnd = text.includes('\r') ? '\r' : (/\r\n?/.exec(newText)?.[0] ?? '\n');
    return () => lineEnd;
  }
  let lf = -1;
  return (index) => {
    if (lf < index) lf = index > lastLf ? lastLf : text.indexOf('\n', index);
    return text[lf - 1] === '\r' ? '\r\n' : '\n';
  };
}
