import fs from 'node:fs';
import os from 'node:os';
import { errnoOf, refusal } from '../refusals.js';
import type { FileType, Guarantee } from '../types.js';
import { childPath, contains } from './request.js';

/** macOS 11 (Darwin 20) and later: fails on a link anywhere in the path. It takes the place of O_NOFOLLOW. */
const O_NOFOLLOW_ANY = 0x20000000;

/** Always with big integers: a file's number on Windows does not fit in a double. */
export type Stats = fs.BigIntStats;

/** A folder that names are looked up in. No method follows a link. */
export interface Folder {
  readonly guarantee: Guarantee;
  /** Its canonical path when it was entered. */
  readonly path: string;
  /** The path to give the system for a name in this folder. It is good until `release`. */
  pathOf(name: string): string;
  /** The folder of that name, which the caller must release. Undefined if the name is missing, or is no folder. */
  tryEnter(name: string): Folder | undefined;
  /** The same for several names in one step. Undefined unless it is certain that none of them is a link. */
  tryEnterAll?(names: readonly string[]): Folder | undefined;
  /** A descriptor for the file of that name, which the caller must close. */
  open(name: string, flags: number, mode?: number): number;
  /** Sets the mode of a file that is open as `fd`. */
  setMode(name: string, fd: number, mode: number): void;
  /** Keeps the folder held until one more `release`. */
  retain(): Folder;
  release(): void;
}

/** A name in a held folder. */
export interface Entry {
  folder: Folder;
  name: string;
}

/** A folder that is only a path, checked as late as can be. It serves outside the root, and where none can be pinned. */
export class NamedFolder implements Folder {
  readonly guarantee = 'best-effort';
  readonly path: string;
  readonly #root: string;

  constructor(root: string, path: string) {
    this.#root = root;
    this.path = path;
  }

  pathOf(name: string): string {
    return childPath(this.path, name);
  }

  tryEnter(name: string): Folder | undefined {
    const path = this.pathOf(name);
    if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) return undefined;
    return new NamedFolder(this.#root, spellAsOnDisk(path));
  }

  open(name: string, flags: number, mode?: number): number {
    const path = this.pathOf(name);
    const hasNoFollowAny = process.platform === 'darwin' && Number.parseInt(os.release(), 10) >= 20;
    const fd = fs.openSync(path, flags | (hasNoFollowAny ? O_NOFOLLOW_ANY : fs.constants.O_NOFOLLOW), mode);
    try {
      // A swap must now be timed twice over to pass.
      const isInside = contains(this.#root, fs.realpathSync.native(path));
      if (isInside && isSameFile(statOpen(fd), fs.lstatSync(path, { bigint: true }))) return fd;
      throw refusal('path_changed');
    } catch (error) {
      fs.closeSync(fd);
      throw error;
    }
  }

  setMode(name: string, fd: number, mode: number): void {
    if ('permission' in process) fs.chmodSync(this.pathOf(name), mode);
    else fs.fchmodSync(fd, mode);
  }

  retain(): Folder {
    return this;
  }

  release(): void {}
}

/** Systems other than Linux know one file by several spellings. The path must exist, and hold no link. */
export function spellAsOnDisk(path: string): string {
  return process.platform === 'linux' ? path : fs.realpathSync.native(path);
}

/** For system calls that do not follow a final link. */
export function pathOf({ folder, name }: Entry): string {
  return folder.pathOf(name);
}

/** What has that name, if anything. A link is not followed. */
export function lookAt(entry: Entry): Stats | undefined {
  return fs.lstatSync(pathOf(entry), { bigint: true, throwIfNoEntry: false });
}

export function statOpen(fd: number): Stats {
  return fs.fstatSync(fd, { bigint: true });
}

export function isSameFile(one: Stats, other: Stats): boolean {
  // Windows gives a volume's number in 32 bits for an open file, and in 64 for a path (libuv issue 4698).
  const bits = process.platform === 'win32' ? 32 : 64;
  return one.ino === other.ino && BigInt.asUintN(bits, one.dev) === BigInt.asUintN(bits, other.dev);
}

export function typeOf(entry: Stats | fs.Dirent): FileType {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'directory';
  return entry.isSymbolicLink() ? 'symlink' : 'other';
}

/** The folder that an entry is, which the caller must release. */
export function enter(entry: Entry): Folder {
  const folder = entry.name === '.' ? entry.folder.retain() : entry.folder.tryEnter(entry.name);
  if (folder) return folder;
  const stats = lookAt(entry);
  if (!stats) throw refusal('not_found');
  throw refusal(stats.isSymbolicLink() || stats.isDirectory() ? 'path_changed' : 'not_a_directory');
}

/** The same, after making the folder if it is missing. */
export function enterOrMake(entry: Entry): Folder {
  try {
    if (!lookAt(entry)) fs.mkdirSync(pathOf(entry));
  } catch (error) {
    if (errnoOf(error) !== 'EEXIST') throw error;
  }
  return enter(entry);
}

/** Runs `use`, then releases the folder. */
export async function holding<Result>(
  folder: Folder,
  use: (folder: Folder) => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await use(folder);
  } finally {
    folder.release();
  }
}
