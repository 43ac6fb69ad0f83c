// Finds the part of a file that a failed edit most likely meant, in time that grows only with the file.
import { escapeHidden } from '../../text/internal.js';
import { plainSpelling } from '../paths/as-typed.js';
import { sharedStart } from './line-ends.js';

const MAX_LINES_COMPARED = 50;
const MAX_LINES_SHOWN = 8;
const MAX_LINE_CHARS = 200;
/** The share of a line's pairs of letters that another must have to be worth showing. */
const MIN_LIKENESS = 0.5;

/** Sentences for the model. The file's lines in them are a stranger's text, shown as `read_file` shows it. */
export function describeNearest(text: string, wanted: string): string {
  const lines = text.split('\n');
  const wantedLines = wanted.replace(/\n$/, '').split('\n');
  const [have, want] = [lines.map(simplify), wantedLines.slice(0, MAX_LINES_COMPARED).map(simplify)];
  const start = alignByEqualLines(have, want) ?? alignByLikeness(have, want);
  if (start === undefined) return 'Nothing in the file is close to it. Read the file again.';

  const differing = Math.max(
    0,
    wantedLines.findIndex((line, i) => !fits(lines[start + i], line, i === 0, i === wantedLines.length - 1)),
  );
  const first = Math.min(lines.length - 1, Math.max(0, start + Math.max(0, differing - 2)));
  const last = Math.max(first, Math.min(lines.length, start + wantedLines.length, first + MAX_LINES_SHOWN) - 1);
  const shown = lines.slice(first, last + 1).map((line, i) => clip(line, wantedLines[first + i - start] ?? ''));
  const isAlike = want.every((line, i) => have[start + i]?.includes(line));
  const how = isAlike ? 'differs only in spacing, letter case, quotes or hidden characters' : 'differs';
  const where = first === last ? `line ${first + 1}` : `lines ${first + 1} to ${last + 1}`;
  const from = Math.min(last, Math.max(first, start + differing)) + 1;
  return `The nearest text ${how}, first on line ${from}. The file has at ${where}:\n${escapeHidden(shown.join('\n'))}`;
}

function simplify(line: string): string {
  return plainSpelling(line.replace(/[\s\p{Cf}]+/gu, '')).toLowerCase();
}

/** The old text may start and end in the middle of a line. */
function fits(line: string | undefined, wanted: string, isFirst: boolean, isLast: boolean): boolean {
  if (line === undefined) return false;
  if (isFirst) return isLast ? line.includes(wanted) : line.endsWith(wanted);
  return isLast ? line.startsWith(wanted) : line === wanted;
}

/** The line at which the wanted lines would start if most of their text is to line up. */
function alignByEqualLines(have: readonly string[], want: readonly string[]): number | undefined {
  const positions = new Map(want.map((line, i) => [line, i] as const).filter(([line]) => line !== ''));
  const scores = new Map<number, number>();
  let best: number | undefined;
  // A closing bracket alone is no evidence.
  let bestScore = Math.min(20, want.join('').length / 4);
  for (const [i, line] of have.entries()) {
    const position = positions.get(line);
    if (position === undefined) continue;
    const score = (scores.get(i - position) ?? 0) + line.length;
    scores.set(i - position, score);
    if (score > bestScore) [best, bestScore] = [i - position, score];
  }
  return best;
}

/** The same, by the line that shares the most pairs of letters with the longest wanted one. */
function alignByLikeness(have: readonly string[], want: readonly string[]): number | undefined {
  const longest = want.reduce((one, other) => (other.length > one.length ? other : one));
  const pairAt = (line: string, i: number): number => (line.charCodeAt(i) << 16) | line.charCodeAt(i + 1);
  /** The last line in which each wanted pair was seen, so that it counts once a line. */
  const seenIn = new Map<number, number>();
  for (let i = 0; i + 1 < longest.length; i++) seenIn.set(pairAt(longest, i), -1);
  let best: number | undefined;
  let bestScore = seenIn.size * MIN_LIKENESS;
  for (const [index, line] of have.entries()) {
    // Of lines that share as much, the one that is closest in length wins.
    let score = 1 / (2 + Math.abs(line.length - longest.length));
    for (let i = 0; i + 1 < line.length; i++) {
      if ((seenIn.get(pairAt(line, i)) ?? index) === index) continue;
      seenIn.set(pairAt(line, i), index);
      score++;
    }
    if (score > Math.max(1, bestScore)) [best, bestScore] = [index, score];
  }
  return best === undefined ? undefined : best - want.indexOf(longest);
}

/** A long line is shown from a little before the place where it stops matching. */
function clip(line: string, wanted: string): string {
  if (line.length <= MAX_LINE_CHARS) return line;
  const found = Math.max(0, line.indexOf(wanted.trimStart().slice(0, 16)));
  const start = Math.max(0, found + sharedStart(wanted.trimStart(), line.slice(found)) - MAX_LINE_CHARS / 2);
  const end = start + MAX_LINE_CHARS;
  return `${start > 0 ? '…' : ''}${line.slice(start, end)}${end < line.length ? '…' : ''}`.replace(
    /\p{Surrogate}/gu,
    '',
  );
}
