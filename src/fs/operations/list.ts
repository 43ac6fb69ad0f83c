import type fs from 'node:fs';
import type { Call } from '../calls/run.js';
import { enter, holding, typeOf, type Stats } from '../paths/folder.js';
import { checkExists, withLocation } from '../paths/locate.js';
import { byName, scanFolder } from '../paths/tree.js';
import type { FileStat, FolderListing } from '../types.js';
import { clearIfAbandoned, isDraftName } from './drafts.js';

export function stat({ scope }: Call, path: string): Promise<FileStat> {
  return withLocation(scope, path, 'read', (location) => describe(checkExists(scope, location)));
}

/** Only the names that may be on the page are kept and sorted, so a huge folder costs one pass and little memory. */
export function list({ scope }: Call, path: string, offset: number): Promise<FolderListing> {
  return withLocation(scope, path, 'read', (location) => {
    checkExists(scope, location);
    return holding(enter(location), async (folder) => {
      const end = offset + scope.maxEntries;
      const kept: fs.Dirent[] = [];
      const drafts: string[] = [];
      let firstOmitted: string | undefined;
      let total = 0;
      await scanFolder(folder, (entry) => {
        if (isDraftName(entry.name)) return void drafts.push(entry.name);
        total++;
        if (firstOmitted !== undefined && entry.name > firstOmitted) return;
        if (kept.push(entry) > 2 * end) firstOmitted = kept.sort(byName).splice(end)[0]?.name;
      });
      if (scope.write) for (const name of drafts) clearIfAbandoned({ folder, name });
      const page = kept.sort(byName).slice(offset, end);
      return { entries: page.map((it) => ({ name: it.name, type: typeOf(it) })), omitted: Math.max(0, total - end) };
    });
  });
}

export function describe(stats: Stats): FileStat {
  const mtimeMs = Number(stats.mtimeNs / 1_000_000_000n) * 1000 + Number(stats.mtimeNs % 1_000_000_000n) / 1e6;
  return { type: typeOf(stats), size: Number(stats.size), mode: Number(stats.mode) & 0o7777, mtimeMs };
}
