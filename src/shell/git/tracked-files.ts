// Reads the list of tracked files from git's index, whose layout is in gitformat-index(5).
import fs from 'node:fs';
import path from 'node:path';
import { readSettings } from '../disk/paths.js';
import { doubt, type Scope } from '../findings.js';
import { HASH_BYTES } from './objects.js';
import type { Repository } from './repository.js';

/** One version of a file or folder, in the index or in a commit. */
export interface FileVersion {
  /** Relative to the top of the working tree, with slashes. */
  name: string;
  type: 'file' | 'folder' | 'symlink' | 'submodule';
  hash: string;
}

/** With the size and the times, in nanoseconds, that the file had when it was staged. */
export interface TrackedFile extends FileVersion {
  size: number;
  mtime: bigint;
  ctime: bigint;
  /** It is as new as the index, so git does not trust those times. */
  racy: boolean;
}

const HEADER_BYTES = 12;
/** Ten numbers of four bytes, the hash and the flags. */
const ENTRY_BYTES = 62;
const SECOND = 1_000_000_000n;
const EXTENDED_FLAG = 0x4000;
const TYPES: Readonly<Record<number, FileVersion['type']>> = {
  0o04: 'folder',
  0o10: 'file',
  0o12: 'symlink',
  0o16: 'submodule',
};

export const fileType = (mode: number): FileVersion['type'] | undefined => TYPES[mode >> 12];

export function trackedFiles(scope: Scope, { gitDir }: Repository): TrackedFile[] {
  const file = path.join(gitDir, 'index');
  const index = readSettings(scope, file);
  if (!index) return [];
  const written = (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) / 1000;
  const timeAt = (at: number): bigint => BigInt(index.readUInt32BE(at)) * SECOND + BigInt(index.readUInt32BE(at + 4));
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
      type: fileType(index.readUInt32BE(at + 24)) ?? unknownFormat(),
      hash: index.toString('hex', at + 40, at + 40 + HASH_BYTES),
      size: index.readUInt32BE(at + 36),
      ctime: timeAt(at),
      mtime: timeAt(at + 8),
      racy: index.readUInt32BE(at + 8) >= Math.floor(written),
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

/** A `touched` file is the same, but git compares it again, and its attributes can then make it show as changed. */
export function stateOnDisk(absolute: string, file: TrackedFile): 'same' | 'touched' | 'changed' {
  try {
    const { size, mtimeNs, ctimeNs } = fs.lstatSync(absolute, { bigint: true });
    // Archives and container images keep only whole seconds.
    const hasSameTime = mtimeNs === file.mtime || mtimeNs === file.mtime - (file.mtime % SECOND);
    if (Number(size) !== file.size || !hasSameTime) return 'changed';
    return ctimeNs === file.ctime && !file.racy ? 'same' : 'touched';
  } catch {
    return 'changed';
  }
}

function unknownFormat(): never {
  return doubt("The repository's index has a format that is not understood.");
}
