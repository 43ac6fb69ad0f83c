// Reads the list of tracked files from git's index, whose layout is in gitformat-index(5).
import path from 'node:path';
import { readSettings } from '../disk/paths.js';
import { doubt, type Scope } from '../findings.js';
import type { Repository } from './repository.js';

export interface TrackedFile {
  /** Relative to the top of the working tree, with slashes. */
  name: string;
  type: 'file' | 'symlink' | 'submodule';
  /** The size and the whole seconds of the modification time that the file had when it was staged. */
  size: number;
  modified: number;
}

const HEADER_BYTES = 12;
const HASH_BYTES = 20;
/** Ten numbers of four bytes, the hash and the flags. */
const ENTRY_BYTES = 62;
const EXTENDED_FLAG = 0x4000;
const TYPES: Readonly<Record<number, TrackedFile['type']>> = { 0b1000: 'file', 0b1010: 'symlink', 0b1110: 'submodule' };

export function trackedFiles(scope: Scope, { gitDir }: Repository): TrackedFile[] {
  const index = readSettings(scope, path.join(gitDir, 'index'));
  if (!index) return [];
  const end = index.length - HASH_BYTES;
  if (end < HEADER_BYTES || ![2, 3].includes(index.readUInt32BE(4))) unknownFormat();
  const files: TrackedFile[] = [];
  let at = HEADER_BYTES;
  for (let left = index.readUInt32BE(8); left > 0; left--) {
    if (at + ENTRY_BYTES > end) unknownFormat();
    const nameStart = at + ENTRY_BYTES + (index.readUInt16BE(at + ENTRY_BYTES - 2) & EXTENDED_FLAG ? 2 : 0);
    const nameEnd = index.indexOf(0, nameStart);
    if (nameEnd < 0) unknownFormat();
    files.push({
      name: index.toString('utf8', nameStart, nameEnd),
      type: TYPES[index.readUInt32BE(at + 24) >> 12] ?? unknownFormat(),
      size: index.readUInt32BE(at + 36),
      modified: index.readUInt32BE(at + 8),
    });
    // One to eight zero bytes fill the entry up to a multiple of eight.
    at += (nameEnd - at + 8) & ~7;
  }
  // An extension whose name starts with a capital is optional. The others, as in a split index, hold more entries.
  for (; at + 8 <= end; at += 8 + index.readUInt32BE(at + 4)) {
    if (!/[A-Z]/.test(index.toString('latin1', at, at + 1))) unknownFormat();
  }
  return files;
}

function unknownFormat(): never {
  return doubt("The repository's index has a format that is not understood.");
}
