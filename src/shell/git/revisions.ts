// What an operand of git may name, after gitrevisions(7). It is worked out without opening any of git's objects.
import fs from 'node:fs';
import path from 'node:path';
import { readSettings } from '../disk/paths.js';
import type { Scope } from '../findings.js';
import type { Repository } from './repository.js';

/** Where git looks for a name that is not a branch. Such a ref, like a hash, can name a file's content. */
const OTHER_REFS = ['', 'refs/', 'refs/tags/'];
const BRANCH_REFS = ['refs/heads/', 'refs/remotes/'];
const HASH = /(?:^|-g)[\da-f]{4,}$/i;

/** False only if git cannot take `operand` for a revision, so that it is a path. */
export function mayBeRevision(scope: Scope, repository: Repository, operand: string): boolean {
  if (/[~^:]|^@$|@\{|[^/]\.\.|\.\.[^/]/.test(operand) || HASH.test(operand)) return true;
  // No part of a ref's name is empty or starts with a dot.
  return !/(?:^|\/)(?:\.|$)/.test(operand) && hasRef(scope, repository, operand, [...OTHER_REFS, ...BRANCH_REFS]);
}

/** True only if `operand` names commits, and so cannot name the content of a denied file. */
export function isCommit(scope: Scope, repository: Repository, operand: string): boolean {
  return operand.split(/\.\.\.?/).every((name) => {
    // Only a commit has parents.
    if (/^(?:HEAD|@|)$|^[\w./@-]+(?:[~^]\d*)+$/.test(name)) return true;
    if (!/^[\w./-]+$/.test(name) || HASH.test(name)) return false;
    return hasRef(scope, repository, name, BRANCH_REFS) && !hasRef(scope, repository, name, OTHER_REFS);
  });
}

function hasRef(scope: Scope, { gitDir }: Repository, name: string, prefixes: readonly string[]): boolean {
  const packed = readSettings(scope, path.join(gitDir, 'packed-refs'));
  return prefixes.some((prefix) => {
    const ref = prefix + name;
    // A remote's name stands for its default branch.
    const spellings = prefix === 'refs/remotes/' ? [ref, `${ref}/HEAD`] : [ref];
    return spellings.some((each) => isFile(path.join(gitDir, each)) || packed?.includes(` ${each}\n`));
  });
}

const isFile = (file: string): boolean => fs.existsSync(file) && !fs.existsSync(`${file}/.`);
