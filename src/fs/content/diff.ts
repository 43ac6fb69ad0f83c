// A change as a short diff, for the person who is asked about it. Whatever is left out is counted.
import { escapeHidden } from '../../text/internal.js';
import { sharedStart, withLf } from './line-ends.js';

export interface DiffLimits {
  maxLines: number;
  maxLineChars: number;
  maxChars: number;
}

export const SHORT_DIFF: DiffLimits = { maxLines: 40, maxLineChars: 200, maxChars: 1600 };
/** For a file that runs or steers something, where every line matters. */
export const LONG_DIFF: DiffLimits = { maxLines: 200, maxLineChars: 2000, maxChars: 10_000 };

/** Beyond this much work, the change is shown as all lines replaced. */
const DIFF_EFFORT = { context: 2, maxEditLength: 2000, timeout: 200 };
const LEAD_CHARS = 40;

export async function formatDiff(before: string, after: string, limits: DiffLimits): Promise<string> {
  if (before === after) return 'The text stays the same.';
  const [old, next] = [withLf(before), withLf(after)];
  if (old === next) return 'Only the line ends change.';
  const { structuredPatch } = await import('diff/lib/patch/create.js');
  const hunks = structuredPatch('', '', old, next, '', '', DIFF_EFFORT)?.hunks ?? [
    { newStart: 1, lines: [...linesOf(old, '-'), ...linesOf(next, '+')] },
  ];
  const lines = hunks.flatMap((hunk) => [`@@ line ${Math.max(1, hunk.newStart)}`, ...hunk.lines]);
  const count = (sign: string): number => lines.filter((line) => line[0] === sign).length;

  const shown = [`Lines: ${count('+')} added, ${count('-')} removed.`];
  const entries = foldRemovals(lines, limits.maxLines / 4);
  let room = limits.maxChars;
  for (const [i, { line, partner }] of entries.entries()) {
    const text = escapeHidden(clip(line, partner, limits.maxLineChars));
    room -= text.length + 1;
    if (i >= limits.maxLines || room < 0) {
      shown.push(`[${entries.length - i} more lines of the diff are not shown.]`);
      break;
    }
    shown.push(text);
  }
  return shown.join('\n');
}

function linesOf(text: string, sign: string): string[] {
  return text === ''
    ? []
    : text
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => sign + line);
}

/** Pairs each removed line with the one that replaces it, and keeps a long removal from crowding out what is added. */
function foldRemovals(lines: readonly string[], maxRemoved: number): { line: string; partner: string | undefined }[] {
  const entries: { line: string; partner: string | undefined }[] = [];
  const take = (from: number, sign: string): string[] => {
    let end = from;
    while (lines[end]?.[0] === sign) end++;
    return lines.slice(from, end);
  };
  for (let i = 0; i < lines.length;) {
    const removed = take(i, '-');
    const marks = take(i + removed.length, '\\');
    const added = take(i + removed.length + marks.length, '+');
    const length = removed.length + marks.length + added.length;
    if (length === 0) entries.push({ line: lines[i]!, partner: undefined });
    for (const [k, line] of removed.slice(0, maxRemoved).entries()) entries.push({ line, partner: added[k] });
    const more = removed.length - maxRemoved;
    if (more > 0) entries.push({ line: `[${more} more lines are removed.]`, partner: undefined });
    for (const [k, line] of added.entries()) entries.push({ line, partner: removed[k] });
    i += length || 1;
  }
  return entries;
}

/** A long line is shown from a little before its first difference. A carriage return must not hide its start. */
function clip(line: string, partner: string | undefined, maxChars: number): string {
  const body = line.slice(1);
  const difference = partner === undefined || body.length <= maxChars ? 0 : sharedStart(body, partner.slice(1));
  const start = Math.max(0, difference - LEAD_CHARS);
  const more = body.length - start - maxChars;
  const part = body
    .slice(start, start + maxChars)
    .replace(/\p{Surrogate}/gu, '')
    .replaceAll('\r', '␍');
  return `${line[0]}${start > 0 ? '…' : ''}${part}${more > 0 ? `… [${more} more characters]` : ''}`;
}
