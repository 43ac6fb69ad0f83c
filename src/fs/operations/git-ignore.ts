// Which entries git would ignore, by the .gitignore files from the root down and by .git/info/exclude.
import fs from 'node:fs';
import type { Ignore } from 'ignore';
import { decodeLeniently } from '../content/encoding.js';
import { enter, lookAt, type Entry, type Folder } from '../paths/folder.js';
import type { TreeEntry } from '../paths/tree.js';
import type { Scope } from '../scope.js';
import { openToRead, readStart } from './open-file.js';

/** Some 5,000 patterns. A larger file is not applied, which only makes a search wider. */
const MAX_IGNORE_FILE_BYTES = 128 * 1024;

/** The patterns of each folder on the way that has any, the deepest last. `prefix` is the folder's path and a slash. */
export type IgnoreRules = readonly { prefix: string; patterns: Ignore }[];

export function isIgnored(rules: IgnoreRules, { relative, type }: Pick<TreeEntry, 'relative' | 'type'>): boolean {
  const path = type === 'directory' ? `${relative}/` : relative;
  for (const { prefix, patterns } of rules.toReversed()) {
    const { ignored, unignored } = patterns.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The rules for what a folder holds, given those for the folder itself. `children` saves looking for its files. */
export async function ignoreRulesIn(
  folder: Folder,
  relative: string,
  outer: IgnoreRules,
  children?: readonly fs.Dirent[],
): Promise<IgnoreRules> {
  const has = (name: string): boolean =>
    children?.some((child) => child.name === name) ?? lookAt({ folder, name }) !== undefined;
  const isRepository = has('.git');
  // A folder that is entered although some file ignores it was asked for by name, or let back in by a deeper file.
  const inherited = isRepository ? [] : outer.filter((level) => !isIgnored([level], { relative, type: 'directory' }));
  const texts = [
    isRepository ? readExcludes(folder) : '',
    has('.gitignore') ? readPatterns({ folder, name: '.gitignore' }) : '',
  ];
  if (texts.every((text) => text === '')) return inherited;
  const { default: ignore } = await import('ignore');
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(texts.join('\n'));
  return [...inherited, { prefix: relative && `${relative}/`, patterns }];
}

/** The rules for the entry that `names` lead to, none of which is a link. */
export async function ignoreRulesAbove(scope: Scope, names: readonly string[]): Promise<IgnoreRules> {
  let rules: IgnoreRules = [];
  let folder = scope.held.retain();
  try {
    for (const [depth, name] of names.entries()) {
      rules = await ignoreRulesIn(folder, names.slice(0, depth).join('/'), rules);
      if (depth === names.length - 1) break;
      const parent = folder;
      folder = enter({ folder, name });
      parent.release();
    }
    return rules;
  } finally {
    folder.release();
  }
}

function readExcludes(repository: Folder): string {
  let git: Folder | undefined;
  let info: Folder | undefined;
  try {
    git = repository.tryEnter('.git');
    info = git?.tryEnter('info');
    return info ? readPatterns({ folder: info, name: 'exclude' }) : '';
  } catch {
    return '';
  } finally {
    info?.release();
    git?.release();
  }
}

/** As in git, a file that cannot be read ignores nothing. */
function readPatterns(entry: Entry): string {
  let fd: number | undefined;
  try {
    const stats = lookAt(entry);
    if (!stats?.isFile() || stats.size > MAX_IGNORE_FILE_BYTES) return '';
    fd = openToRead(entry);
    return decodeLeniently(readStart(fd, Number(stats.size)), 'utf-8') ?? '';
  } catch {
    return '';
  } finally {
    if (fd !== undefined) fs.closeSync(fd);
  }
}
