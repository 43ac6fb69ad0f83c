// Looks below a folder for anything that a recursive program would read and the workspace denies.
import path from 'node:path';
import { visitTree, type TreeFacts } from '../../fs/internal.js';
import { doubt, Doubt, quote, type Scope } from '../findings.js';
import { checkObjectSearch } from './object-search.js';
import {
  checkContents,
  checkName,
  checkNotGitObjects,
  checkReadable,
  checkUtf8,
  countLookups,
  inspect,
} from './paths.js';

/** Given a folder, says which of its entries the program is sure to skip. */
export type EntryFilter = (folder: string) => (name: string, isFolder: boolean) => boolean;

export interface TreeWalk {
  /** What the program shows: only names, or what files hold. */
  reads: 'names' | 'bytes';
  /** Set if it prints only lines that hold one of these texts, and none of a binary file. */
  searchesFor?: readonly string[] | undefined;
  followsLinks?: boolean;
  /** How many levels it lists. */
  maxDepth?: number;
  filter?: EntryFilter;
}

/** git's own objects are compressed. Those of Git LFS are not. */
const COMPRESSED_OBJECTS = /(?:^|\/)\.git\/(?:modules\/.*\/)?(?<!\/lfs\/)objects$/;

/** The depth that a program's options limit it to. Of several, the greatest is assumed. */
export function deepest(values: readonly string[]): number {
  const isClear = values.length > 0 && values.every((value) => /^(?:0|[1-9]\d*)$/.test(value));
  return isClear ? Math.max(...values.map(Number)) : Infinity;
}

/** Throws a `Doubt` unless everything that the program would read at `start` and below it may be read. */
export async function checkTree(scope: Scope, start: string, walk: TreeWalk): Promise<void> {
  const top = walk.reads === 'names' ? checkName(scope, start) : checkContents(scope, start);
  if (top?.type !== 'directory') return;
  // The set grows as links to further folders are found.
  const folders = new Set([top.relative]);
  const objectFolders: string[] = [];
  for (const folder of folders) {
    const check = entryCheck(scope, folder, walk, folders, objectFolders);
    let failure: unknown;
    const finished = await visitTree(scope.workspace, folder || '.', (entry) => {
      try {
        return check(entry);
      } catch (error) {
        failure = error;
        return 'stop';
      }
    });
    if (!finished) throw failure ?? new Doubt(`Not everything below ${quote(start)} could be checked.`);
  }
  for (const folder of objectFolders) await checkObjectSearch(scope, folder, walk.searchesFor ?? []);
}

function entryCheck(
  scope: Scope,
  top: string,
  { reads, searchesFor, followsLinks, maxDepth = Infinity, filter }: TreeWalk,
  linkedFolders: Set<string>,
  objectFolders: string[],
): (entry: TreeFacts) => 'skip' | undefined {
  const { root } = scope.workspace;
  const filters = new Map<string, ReturnType<EntryFilter>>();
  const isSkipped = ({ relative, name, type }: TreeFacts): boolean => {
    if (!filter) return false;
    const parent = relative.slice(0, -name.length);
    const skips = filters.get(parent) ?? filter(path.resolve(root, parent));
    filters.set(parent, skips);
    return skips(name, type === 'directory');
  };
  const depthOf = (relative: string): number => (relative === '' ? 0 : relative.split('/').length);

  return (entry) => {
    const { relative, type } = entry;
    scope.signal?.throwIfAborted();
    countLookups(scope, 1);
    checkUtf8(entry.name);
    // Asked for every entry, since the filter also checks the files from which it takes its rules.
    const skipped = isSkipped(entry);
    if (type === 'symlink') {
      if (!followsLinks) return 'skip';
      const target = checkReadable({ ...inspect(scope, path.join(root, relative)), given: relative });
      checkNotGitObjects(target.relative);
      if (target.type === 'directory') linkedFolders.add(target.relative);
      return 'skip';
    }
    if (type === 'directory' ? depthOf(relative) - depthOf(top) >= maxDepth : reads === 'names') return 'skip';
    if (skipped) return 'skip';
    if (searchesFor && type === 'directory' && COMPRESSED_OBJECTS.test(relative)) {
      objectFolders.push(path.join(root, relative));
      return 'skip';
    }
    if (type === 'directory' && reads !== 'names') checkNotGitObjects(relative);
    if (entry.isReadDenied()) doubt(`It would also read ${quote(relative)}, which the workspace denies.`);
    return undefined;
  };
}
