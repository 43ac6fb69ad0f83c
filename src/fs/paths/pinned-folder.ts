// How a checked path is used without a gap. JavaScript has no openat(), but on Linux `/proc/self/fd/7/name` is the
// same thing: the name is looked up in the folder that descriptor 7 holds, whatever has become of that folder's path.
import fs from 'node:fs';
import { errnoOf, refusal } from '../refusals.js';
import { isSameFile, NamedFolder, type Folder } from './folder.js';
import { childPath } from './request.js';

/** Holds a place without opening it, so it needs no permission to read. */
const O_PATH = 0o10000000;
/** How open() says that a name is a link, or some other thing than a folder. */
const NOT_A_FOLDER = ['ENOTDIR', 'ELOOP'];

/** Holds a canonical root in the strongest way that works here. */
export function holdRoot(root: string): Folder {
  if (!fs.statSync(root).isDirectory()) throw refusal('not_a_directory');
  return pinRoot(root) ?? new NamedFolder(root, root);
}

/** Descriptor paths are tried, not assumed: /proc may be missing, or barred by the runtime's permissions. */
function pinRoot(root: string): Folder | undefined {
  if (process.platform !== 'linux') return undefined;
  let folder: PinnedFolder | undefined;
  try {
    folder = new PinnedFolder(root, root);
    const isRoot = isSameFile(fs.statSync(folder.pathOf('.'), { bigint: true }), fs.statSync(root, { bigint: true }));
    if (isRoot && honoursNoFollow(folder)) return folder;
  } catch {
    // The caller reports the weaker guarantee.
  }
  folder?.release();
  return undefined;
}

/** A runtime that resolves paths itself, to check permissions, follows links in spite of the flag. */
function honoursNoFollow(folder: PinnedFolder): boolean {
  try {
    // With no name after it, the descriptor's path is itself a link.
    new PinnedFolder(folder.descriptorPath, '').release();
    return false;
  } catch (error) {
    return NOT_A_FOLDER.includes(errnoOf(error));
  }
}

class PinnedFolder implements Folder {
  readonly guarantee = 'race-free';
  readonly path: string;
  readonly descriptorPath: string;
  readonly #fd: number;
  /** Were the descriptor closed under a running call, its number could come to mean any other folder. */
  #holders = 1;

  constructor(pathToOpen: string, canonicalPath: string) {
    this.path = canonicalPath;
    this.#fd = fs.openSync(pathToOpen, O_PATH | fs.constants.O_DIRECTORY | fs.constants.O_NOFOLLOW);
    this.descriptorPath = `/proc/self/fd/${this.#fd}`;
  }

  pathOf(name: string): string {
    return `${this.descriptorPath}/${name}`;
  }

  tryEnter(name: string): Folder | undefined {
    try {
      return new PinnedFolder(this.pathOf(name), childPath(this.path, name));
    } catch (error) {
      if (errnoOf(error) === 'ENOENT' || NOT_A_FOLDER.includes(errnoOf(error))) return undefined;
      throw error;
    }
  }

  tryEnterAll(names: readonly string[]): Folder | undefined {
    const relative = names.join('/');
    let folder: PinnedFolder | undefined;
    try {
      folder = new PinnedFolder(this.pathOf(relative), childPath(this.path, relative));
      // O_NOFOLLOW guards only the last name. Had an earlier one been a link, the kernel would report another path.
      if (fs.readlinkSync(folder.descriptorPath) === folder.path) return folder;
    } catch {
      // The caller goes name by name, and finds out why.
    }
    folder?.release();
    return undefined;
  }

  open(name: string, flags: number, mode?: number): number {
    return fs.openSync(this.pathOf(name), flags | fs.constants.O_NOFOLLOW, mode);
  }

  setMode(_name: string, fd: number, mode: number): void {
    // The same as fchmod, which Node's permission model switches off.
    fs.chmodSync(`/proc/self/fd/${fd}`, mode);
  }

  retain(): Folder {
    this.#holders++;
    return this;
  }

  release(): void {
    if (--this.#holders === 0) fs.closeSync(this.#fd);
  }
}
