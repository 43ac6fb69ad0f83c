// What one conversation has seen of each file, so that a model never replaces text that it has not seen.
import { createHash } from 'node:crypto';
import { CordonError } from '../../core/errors.js';
import { setLatest } from '../../core/maps.js';
import { withLf } from '../content/line-ends.js';
import { readStart, type OpenFile } from '../operations/open-file.js';
import type { Stats } from '../paths/folder.js';
import type { Location } from '../paths/locate.js';
import { MAX_PAGE_CHARS } from './pages.js';

const MAX_FILES = 1000;
const MAX_RANGES = 200;
/** Up to here a file is known by its content, so that neither `touch` nor a coarse clock misleads. */
const MAX_HASHED_BYTES = 128 * 1024;
/** How much of a text is enough to know it again. */
const SAMPLE_CHARS = 200;

type Range = readonly [start: number, end: number];

interface SeenFile {
  version: string;
  encoding: string | undefined;
  /** The parts of its text that were shown, in order and apart from each other. */
  ranges: Range[];
  /** The length of its text, once a read has come to the end. */
  length: number | undefined;
}

export interface ShownPart extends Omit<SeenFile, 'ranges'> {
  range: Range;
}

/** A string that changes when the file does. */
export function versionOf({ fd, stats }: OpenFile): string {
  if (stats.size > MAX_HASHED_BYTES) return stampOf(stats);
  return createHash('sha256')
    .update(readStart(fd, Number(stats.size) + 1))
    .digest('base64');
}

function stampOf(stats: Stats): string {
  return `${stats.ino}:${stats.size}:${stats.mtimeNs}`;
}

/** Files are named by their paths below the root, with links resolved. */
export class SeenFiles {
  readonly #files = new Map<string, SeenFile>();
  /** A line of each file that only a search has shown. */
  readonly #foundLines = new Map<string, string>();
  /** The state of each file when a person was asked whether it may be lost. */
  readonly #askedAbout = new Map<string, string>();

  has(path: string): boolean {
    return this.#files.has(path);
  }

  /** The encoding in which the file was last read, so that it is written in the same one. */
  encodingOf(path: string): string | undefined {
    return this.#files.get(path)?.encoding;
  }

  noteRead(path: string, { version, encoding, range, length }: ShownPart): void {
    const known = this.#files.get(path);
    const earlier = known?.version === version && known.encoding === encoding ? known : undefined;
    const ranges = merge([...(earlier?.ranges ?? []), range]).slice(0, MAX_RANGES);
    setLatest(this.#files, path, { version, encoding, ranges, length: length ?? earlier?.length }, MAX_FILES);
  }

  noteAsked({ relative, stats }: Location): void {
    if (stats?.isFile()) setLatest(this.#askedAbout, relative, stampOf(stats), MAX_FILES);
    else this.#askedAbout.delete(relative);
  }

  /** A person may take minutes, and agreed to lose only what the file held then. */
  checkAsAsked({ relative, stats }: Location): void {
    const asked = this.#askedAbout.get(relative);
    this.#askedAbout.delete(relative);
    if (asked === undefined || !stats || asked === stampOf(stats)) return;
    const message = 'That file has changed since a person was asked about it, so nothing was changed. Read it first.';
    throw new CordonError('file_changed', message);
  }

  noteFound(path: string, line: string): void {
    if (line.trim() !== '') setLatest(this.#foundLines, path, line.trim(), MAX_FILES);
  }

  /** The model knows all of a file that it wrote. */
  noteWritten(path: string, version: string, encoding: string | undefined): void {
    setLatest(this.#files, path, { version, encoding, ranges: [], length: 0 }, MAX_FILES);
  }

  /** After its own edit the model knows all of a file only if it did before. */
  noteEdited(path: string, version: string): void {
    this.#askedAbout.delete(path);
    const known = this.#files.get(path);
    if (known) this.#files.set(path, { ...known, version, ranges: [], length: isWhole(known) ? 0 : undefined });
  }

  /** Follows a move of a file or folder, or a deletion if there is no `to`. */
  noteMoved(from: string, to?: string): void {
    if (from === to) return;
    for (const records of [this.#files, this.#foundLines, this.#askedAbout] as Map<string, unknown>[]) {
      if (to !== undefined) records.delete(to);
      const moved = [...records].filter(([path]) => path === from || path.startsWith(`${from}/`));
      for (const [path, record] of moved) {
        records.delete(path);
        if (to !== undefined) records.set(to + path.slice(from.length), record);
      }
    }
  }

  checkCurrent(path: string, version: string): void {
    if ((this.#files.get(path)?.version ?? version) === version) return;
    const message = 'That file has changed since you last read it, so nothing was changed. Read it again first.';
    throw new CordonError('file_changed', message);
  }

  /** Refuses to replace a file of which only a part was shown. The texts are needed only if it was never read. */
  checkSeenWhole(path: string, before?: string, after?: string): void {
    const known = this.#files.get(path);
    if (known ? isWhole(known) : !this.#isPartOf(path, withLf(before ?? ''), withLf(after ?? ''))) return;
    const message = 'You have seen only a part of that file, and replacing it would lose the rest.';
    throw new CordonError('partial_content', `${message} Edit it instead, or read all of it first.`);
  }

  /** Whether new text looks like what a search showed, or like a first page that was read before a restart. */
  #isPartOf(path: string, before: string, after: string): boolean {
    if (after.length >= before.length) return false;
    const found = this.#foundLines.get(path);
    if (found !== undefined && after.includes(found)) return true;
    if (before.length <= MAX_PAGE_CHARS || !after.includes(before.slice(0, SAMPLE_CHARS))) return false;
    return after.length < before.length / 2 || !after.includes(before.slice(-SAMPLE_CHARS).trimEnd());
  }
}

function isWhole({ ranges: [first], length }: SeenFile): boolean {
  return length === 0 || (length !== undefined && first?.[0] === 0 && first[1] >= length);
}

function merge(ranges: Range[]): Range[] {
  const merged: Range[] = [];
  for (const [start, end] of ranges.sort((one, other) => one[0] - other[0])) {
    const last = merged.at(-1);
    if (last && start <= last[1]) merged[merged.length - 1] = [last[0], Math.max(last[1], end)];
    else merged.push([start, end]);
  }
  return merged;
}
