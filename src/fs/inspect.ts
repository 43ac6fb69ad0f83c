import fs from 'node:fs';
import { descend, holding, type Folder } from './folder.js';
import { locate, withTarget, type Scope } from './locate.js';
import { takeTurn } from './pace.js';
import { refusal } from './refusals.js';
import type { FileStat, FileType, FolderListing } from './types.js';

/** How many entries are read between chances for the event loop. */
const BATCH_ENTRIES = 512;

export function stat(scope: Scope, path: string): Promise<FileStat> {
  return withTarget(scope, path, 'read', (_entry, stats) => {
    if (!stats) throw refusal('not_found');
    if (stats.isSymbolicLink()) throw refusal('path_changed');
    return describe(stats);
  });
}

/** Only the names that may be on the page are kept and sorted, so a huge folder costs one pass and little memory. */
export function list(scope: Scope, path: string, offset: number): Promise<FolderListing> {
  return holding(descend(scope.held, locate(scope, path, 'read').names, false), async (folder) => {
    const end = offset + scope.maxEntries;
    const kept: fs.Dirent[] = [];
    let firstOmitted: string | undefined;
    let total = 0;
    await scanFolder(folder, (entry) => {
      total++;
      if (firstOmitted !== undefined && entry.name > firstOmitted) return;
      if (kept.push(entry) > 2 * end) firstOmitted = kept.sort(byName).splice(end)[0]?.name;
    });
    const page = kept.sort(byName).slice(offset, end);
    return { entries: page.map((it) => ({ name: it.name, type: typeOf(it) })), omitted: Math.max(0, total - end) };
  });
}

function byName(one: fs.Dirent, other: fs.Dirent): number {
  return one.name < other.name ? -1 : 1;
}

export async function scanFolder(folder: Folder, visit: (entry: fs.Dirent) => unknown): Promise<void> {
  const dir = fs.opendirSync(folder.pathOf('.'), { bufferSize: BATCH_ENTRIES });
  try {
    for (let count = 1, entry = dir.readSync(); entry; count++, entry = dir.readSync()) {
      visit(entry);
      if (count % BATCH_ENTRIES === 0) await takeTurn();
    }
  } finally {
    dir.closeSync();
  }
}

export function describe(stats: fs.Stats): FileStat {
  return { type: typeOf(stats), size: stats.size, mode: stats.mode & 0o7777, mtimeMs: stats.mtimeMs };
}

export function typeOf(entry: fs.Stats | fs.Dirent): FileType {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'directory';
  return entry.isSymbolicLink() ? 'symlink' : 'other';
}
