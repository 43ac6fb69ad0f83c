// The system calls that make a change. They run in line, so that no cancellation can come between the last check and
// the change. Only a large file, which takes long to free, goes through the thread pool.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathOf, type Entry } from '../paths/folder.js';
import { errnoOf } from '../refusals.js';

const INLINE_FREE_BYTES = 16 * 1024 * 1024;

/** How link() says that this disk, or this user, cannot make hard links. */
const NO_HARD_LINKS = ['EPERM', 'ENOTSUP', 'EOPNOTSUPP', 'ENOSYS', 'EMLINK', 'EISDIR'];

/** On Windows, a virus scanner or an indexer that has a file open for a moment makes a rename fail like this. */
const BUSY_ON_WINDOWS = ['EPERM', 'EACCES', 'EBUSY'];
const BUSY_PAUSES_MS = [10, 20, 50, 100, 200, 500];

/**
 * Renames, and replaces a file that has the name. `bytes` is the size of the larger of the two. `check` runs just
 * before each try.
 */
export async function renameOver(from: Entry, to: Entry, bytes: bigint | number, check: () => void): Promise<void> {
  for (let tries = 0; ; tries++) {
    check();
    try {
      if (bytes <= INLINE_FREE_BYTES) return fs.renameSync(pathOf(from), pathOf(to));
      return await fs.promises.rename(pathOf(from), pathOf(to));
    } catch (error) {
      const isBusy = process.platform === 'win32' && BUSY_ON_WINDOWS.includes(errnoOf(error));
      if (!isBusy || tries === BUSY_PAUSES_MS.length) throw error;
      await sleep(BUSY_PAUSES_MS[tries]);
    }
  }
}

export function unlink(entry: Entry, bytes: bigint): void | Promise<void> {
  return bytes <= INLINE_FREE_BYTES ? fs.unlinkSync(pathOf(entry)) : fs.promises.unlink(pathOf(entry));
}

/** Renames a file, and fails with EEXIST where rename() would replace what has just taken the name. */
export function renameFileIfFree(from: Entry, to: Entry): void {
  try {
    fs.linkSync(pathOf(from), pathOf(to));
  } catch (error) {
    if (!NO_HARD_LINKS.includes(errnoOf(error))) throw error;
    return renameOverPlaceholder(from, to);
  }
  removingOnFailure(to, () => fs.unlinkSync(pathOf(from)));
}

/** The same without a hard link: the name is first taken with an empty file, which a reader may glimpse. */
export function renameOverPlaceholder(from: Entry, to: Entry): void {
  fs.closeSync(createFile(to, 0o600));
  removingOnFailure(to, () => fs.renameSync(pathOf(from), pathOf(to)));
}

/** A descriptor for a file that did not exist. */
export function createFile({ folder, name }: Entry, mode: number): number {
  return folder.open(name, fs.constants.O_WRONLY | fs.constants.O_CREAT | fs.constants.O_EXCL, mode);
}

function removingOnFailure(made: Entry, step: () => void): void {
  try {
    step();
  } catch (error) {
    fs.unlinkSync(pathOf(made));
    throw error;
  }
}
