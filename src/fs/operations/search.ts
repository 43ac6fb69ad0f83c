import fs from 'node:fs';
import { CordonError } from '../../core/errors.js';
import { isTurnDue, nextTurn } from '../../core/turns.js';
import { detach, splitsPair } from '../../text/internal.js';
import type { Call } from '../calls/run.js';
import { decodeLeniently } from '../content/encoding.js';
import { countOf, withLf } from '../content/line-ends.js';
import { compileQuery, endOfLine, type Query } from '../content/query.js';
import type { TreeEntry } from '../paths/tree.js';
import type { Scope } from '../scope.js';
import type { SearchMatch, SearchResult, SkippedCounts } from '../types.js';
import { ResultPage, visitFiles, type FileSelection } from './glob.js';
import { LOADING, openFile, scan } from './open-file.js';

const MAX_LINE_CHARS = 300;
/** How much of a long line is shown before the match. */
const LEAD_CHARS = 100;

const REASON_OF_CODE: Readonly<Record<string, keyof SkippedCounts>> = {
  path_denied: 'denied',
  hard_link: 'links',
  file_too_large: 'tooLarge',
};

export interface SearchRequest extends FileSelection {
  query: string;
  regex: boolean;
  ignoreCase: boolean;
  encoding: string;
}

export async function search(call: Call, request: SearchRequest): Promise<SearchResult> {
  const query = await compileQuery(request.query, request.regex, request.ignoreCase);
  const page = new ResultPage<SearchMatch>(call, request.offset);
  const { skipped } = page;
  const skip = (reason: keyof SkippedCounts): void => {
    skipped[reason]++;
  };
  let misdecoded = 0;
  await visitFiles(call, request, page, async (entry) => {
    if (entry.type !== 'file') return skip(entry.type === 'symlink' ? 'links' : 'unreadable');
    try {
      const text = await loadText(call.scope, entry, request.encoding);
      if (text === undefined) return skip('binary');
      if (text.includes('\uFFFD')) misdecoded++;
      await findMatches(entry.relative, withLf(text), query, page);
    } catch (error) {
      call.signal?.throwIfAborted();
      skip((error instanceof CordonError ? REASON_OF_CODE[error.code] : undefined) ?? 'unreadable');
    }
  });
  return { matches: page.items, nextOffset: page.nextOffset, skipped, misdecoded, timedOut: page.timedOut };
}

/** A file is refused for its content before it is searched, so that not even a count of matches tells of a secret. */
async function loadText(scope: Scope, entry: TreeEntry, encoding: string): Promise<string | undefined> {
  const file = openFile(scope, entry);
  const chunks: Buffer[] = [];
  let text: string | undefined;
  try {
    await scan(file, LOADING, (chunk, last) => {
      if (last) text = decodeLeniently(chunks.length > 0 ? Buffer.concat([...chunks, chunk]) : chunk, encoding);
      else chunks.push(Buffer.from(chunk));
      return true;
    });
    return text;
  } finally {
    fs.closeSync(file.fd);
  }
}

async function findMatches(path: string, text: string, query: Query, page: ResultPage<SearchMatch>): Promise<void> {
  let line = 1;
  let counted = 0;
  for (const index of query(text)) {
    if (index !== undefined) {
      page.add(() => {
        line += countOf(text, '\n', counted, index);
        counted = index;
        return { path, line, ...lineAround(text, index) };
      });
    }
    if (isTurnDue()) await nextTurn();
    if (page.isDone) return;
  }
}

function lineAround(text: string, index: number): Pick<SearchMatch, 'text' | 'truncated'> {
  const lineStart = index === 0 ? 0 : text.lastIndexOf('\n', index - 1) + 1;
  const lineEnd = endOfLine(text, index);
  if (lineEnd - lineStart <= MAX_LINE_CHARS) return { text: detach(text.slice(lineStart, lineEnd)), truncated: false };
  const whole = (at: number): number => at - Number(splitsPair(text, at));
  const start = whole(Math.max(lineStart, index - LEAD_CHARS));
  return { text: detach(text.slice(start, whole(Math.min(lineEnd, start + MAX_LINE_CHARS)))), truncated: true };
}
