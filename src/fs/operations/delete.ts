import fs from 'node:fs';
import { CordonError } from '../../core/errors.js';
import type { Call } from '../calls/run.js';
import { expandPath } from '../paths/as-typed.js';
import { enter, holding, lookAt, pathOf, type Entry } from '../paths/folder.js';
import { checkExists, checkVerdict, withLocation, type Location } from '../paths/locate.js';
import { NOT_UTF8, parseRequest } from '../paths/request.js';
import { walkTree, type TreeEntry } from '../paths/tree.js';
import { notUtf8, refusal } from '../refusals.js';
import type { Scope } from '../scope.js';
import { checkApproved, checkSwitchedOn, confirm } from './consent.js';
import { clearAbandonedDrafts } from './drafts.js';
import { checkContent, withFileIfReadable } from './open-file.js';
import { unlink } from './rename.js';

/** Holds what is to be deleted while `use` runs. */
export function withDeletion<Result>(
  scope: Scope,
  path: string,
  use: (location: Location) => Result | Promise<Result>,
): Promise<Result> {
  checkSwitchedOn(scope, 'delete');
  // The text is searched, since on Windows a request's names have already lost their `..`.
  const climbs = typeof path === 'string' && path.split(/[\\/]/).includes('..');
  if (climbs || parseRequest(scope.root, typeof path === 'string' ? expandPath(path) : path).names.length === 0) {
    const message = 'The workspace root, and any path with "..", cannot be deleted. Name the file or folder directly.';
    throw new CordonError('delete_refused', message);
  }
  return withLocation(scope, path, 'entry', use);
}

/** Refuses unless all of it may be deleted, and counts the entries below it. It changes nothing. */
export async function planDeletion(
  { scope, signal }: Pick<Call, 'scope' | 'signal'>,
  location: Location,
  recursive: boolean,
): Promise<number> {
  const stats = checkExists(scope, location);
  if (location.wantsFolder && stats.isFile()) throw refusal('not_a_directory');
  if (stats.isFile()) await withFileIfReadable(location, checkContent);
  let count = 0;
  if (!recursive || !stats.isDirectory()) return count;
  await walkTree(scope.rules, location, undefined, {
    async visit(entry) {
      signal?.throwIfAborted();
      await checkDeletable(entry);
      count++;
      return 'enter' as const;
    },
  });
  return count;
}

/** Whether a deletion changes what steers an agent, as that of `.github` does. */
export function deletionSteers(scope: Scope, { verdict, stats }: Location): boolean {
  return verdict.steers || (stats?.isFile() === false && !verdict.steeringLifted && !scope.rules.steersAlike(verdict));
}

export async function deletePath(call: Call, location: Location, recursive: boolean): Promise<void> {
  // A dry run first, so that one denied file leaves the whole folder as it was.
  await planDeletion(call, location, recursive);
  checkApproved(call, deletionSteers(call.scope, location));
  const isFolder = location.stats?.isDirectory() === true;
  await confirm(call, location, { action: 'delete', recursive: recursive && isFolder });
  await call.beforeChange();
  if (isFolder) await (recursive ? emptyFolder(call, location) : holding(enter(location), clearAbandonedDrafts));
  await remove(location, isFolder);
}

async function emptyFolder({ scope, signal }: Call, location: Location): Promise<void> {
  let removed = 0;
  const checkGoingOn = (): void => {
    if (removed === 0 || !signal?.aborted) return signal?.throwIfAborted();
    const message = `The deletion was stopped after ${removed} entries had been removed. The rest are still there.`;
    throw new CordonError('partly_deleted', message, { cause: signal.reason });
  };
  const removeCounting = async (entry: TreeEntry): Promise<void> => {
    checkGoingOn();
    await remove(entry, entry.type === 'directory');
    removed++;
  };
  await walkTree(scope.rules, location, undefined, {
    async visit(entry) {
      // Again, since a person may have taken minutes to agree.
      await checkDeletable(entry);
      if (entry.type !== 'directory') await removeCounting(entry);
      return 'enter' as const;
    },
    leave: removeCounting,
  });
  checkGoingOn();
}

async function checkDeletable(entry: TreeEntry): Promise<void> {
  checkVerdict(entry.verdict);
  if (entry.name.includes(NOT_UTF8) && !lookAt(entry)) throw notUtf8();
  if (entry.type === 'file') await withFileIfReadable(entry, checkContent);
}

function remove(entry: Entry, isFolder: boolean): void | Promise<void> {
  return isFolder ? fs.rmdirSync(pathOf(entry)) : unlink(entry, lookAt(entry)?.size ?? 0n);
}
