// Makes sure that a reading git command cannot show what a denied file holds, or once held.
import fs from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { checkContents, checkName, checkPastVersions, checkReadable, inspect, isInside } from '../disk/paths.js';
import { checkTree } from '../disk/tree.js';
import { doubt, quote, type Scope } from '../findings.js';
import { hasOption, takeFirstOperand, type Invocation } from '../programs/options.js';
import type { Repository } from './repository.js';
import { isCommit, mayBeRevision } from './revisions.js';
import { PATCH_OPTIONS, SUMMARY_OPTIONS, type GitCommand } from './table.js';
import { trackedFiles, type TrackedFile } from './tracked-files.js';

/** A path that git would take for a pattern, after "pathspec" in gitglossary(7). */
const PATHSPEC_PATTERN = /^:|[*?[\\]/;
/** As in `HEAD:src/a.ts`. Two dots would make it a range, whose other end could be anything. */
const COMMIT_AND_PATH = /^(?!.*\.\.)(?<commit>[\w./@~^-]+):(?!\/)(?<file>[^:^~{]+)$/s;
/** A few milliseconds of work, after which the host's other tasks get a turn. */
const FILES_PER_TURN = 200;

export async function checkShownFiles(
  scope: Scope,
  repository: Repository | undefined,
  kind: GitCommand['kind'],
  invocation: Invocation,
): Promise<void> {
  if (kind === 'grep' && !hasOption(invocation, '-e')) takeFirstOperand('git grep', invocation);
  const operands = invocation.operands.map(({ text }) => text);
  if (!repository) return checkWithoutRepository(scope, kind, invocation);

  // Revisions come first, up to `--` or the first path. `git grep` may drop its `--`, so that says nothing there.
  const firstPath =
    (kind === 'grep' ? undefined : invocation.separator) ??
    operands.findIndex((operand) => !mayBeRevision(scope, repository, operand));
  const revisions = firstPath < 0 ? operands : operands.slice(0, firstPath);
  const paths = operands.slice(revisions.length);
  for (const operand of kind === 'diff' ? operands : paths) {
    // Given a path outside its repository, `git diff` compares any two files.
    checkName(scope, operand);
    if (!isInside(repository.top, path.resolve(scope.cwd, operand)))
      doubt(`${quote(operand)} is outside the repository.`);
  }

  // It does the same if it distrusts the repository, as it does one that another user owns.
  if (kind === 'diff' && operands.length > 1) await checkCompared(scope, operands);

  if (kind === 'blame') {
    for (const operand of operands) checkVersionsOf(scope, operand);
  } else if (kind === 'grep') {
    if (revisions.length > 0) unknownHistory();
    await checkTracked(scope, repository, paths, 'all');
  } else if (kind === 'show' && revisions.length > 0 && operands.every((each) => COMMIT_AND_PATH.test(each))) {
    for (const revision of operands) {
      const { commit = '', file = '' } = COMMIT_AND_PATH.exec(revision)?.groups ?? {};
      checkIsCommit(scope, repository, commit);
      checkVersionsOf({ ...scope, cwd: file.startsWith('./') ? scope.cwd : repository.top }, file);
    }
  } else if (kind === 'log' || kind === 'show' || kind === 'diff') {
    const patch = showsPatch(kind, invocation);
    // `git show` prints a file's content when it is given its hash, whatever the options and paths say.
    // And what only looks like a revision, git takes for one more path.
    if (kind === 'show' || patch) {
      for (const revision of revisions) checkIsCommit(scope, repository, revision);
    }
    if (!patch) return;
    if (kind === 'diff' && revisions.length === 0 && !hasOption(invocation, '--cached --staged')) {
      return checkTracked(scope, repository, paths, 'changed');
    }
    // `--follow` goes on to the file's earlier names.
    if (paths.length === 0 || hasOption(invocation, '--follow')) unknownHistory();
    for (const file of paths) if (!checkVersionsOf(scope, file)) unknownHistory();
  }
}

function checkIsCommit(scope: Scope, repository: Repository, revision: string): void {
  if (isCommit(scope, repository, revision)) return;
  doubt(`${quote(revision)} could name the content of a denied file or folder, and not a commit.`);
}

function showsPatch(kind: GitCommand['kind'], invocation: Invocation): boolean {
  return hasOption(invocation, PATCH_OPTIONS) || (kind !== 'log' && !hasOption(invocation, SUMMARY_OPTIONS));
}

/** Nearly every command then fails, but `git diff` compares its operands as plain files and folders. */
async function checkWithoutRepository(scope: Scope, kind: GitCommand['kind'], invocation: Invocation): Promise<void> {
  const mayShowHistory =
    kind === 'show' ||
    kind === 'grep' ||
    (kind === 'log' && showsPatch(kind, invocation)) ||
    invocation.operands.some(({ text }) => text.includes(':'));
  if (mayShowHistory) doubt('No git repository was found, so what the command would show cannot be checked.');
  const operands = invocation.operands.map(({ text }) => text);
  if (kind === 'diff') await checkCompared(scope, operands);
  else for (const operand of operands) checkName(scope, operand);
}

async function checkCompared(scope: Scope, operands: readonly string[]): Promise<void> {
  const pair = operands.slice(0, 2);
  // Both must exist, or git stops with an error.
  const walks = pair.length === 2 && pair.every((operand) => operand === '-' || inspect(scope, operand).type);
  for (const operand of operands) checkName(scope, operand);
  if (walks) for (const operand of pair) await checkTree(scope, operand, { reads: 'bytes' });
}

/** Checks one file, as it is and as it was. Returns whether it is a plain file now, and so no folder of other files. */
function checkVersionsOf(scope: Scope, file: string): boolean {
  if (PATHSPEC_PATTERN.test(file)) unknownHistory();
  // git reads `link/..` without looking at the disk.
  const absolute = path.resolve(scope.cwd, file);
  checkPastVersions(scope, relativeToRoot(scope, absolute));
  const place = checkContents(scope, absolute);
  return place?.real === absolute && place.type === 'file';
}

/** Checks the tracked files at and below `paths`: each by its name, and those that git `shows` by their content too. */
async function checkTracked(
  scope: Scope,
  repository: Repository,
  paths: readonly string[],
  shows: 'all' | 'changed',
): Promise<void> {
  const narrows = paths.length > 0 && !paths.some((each) => PATHSPEC_PATTERN.test(each));
  // In any letter case and Unicode form, since git may be set to ignore both.
  const fold = (text: string): string => text.normalize().toLowerCase();
  const folders = paths.map((each) => fold(path.resolve(scope.cwd, each)));
  const prefix = relativeToRoot(scope, repository.top);
  for (const [i, file] of trackedFiles(scope, repository).entries()) {
    if (i % FILES_PER_TURN === FILES_PER_TURN - 1) await setImmediate();
    scope.signal?.throwIfAborted();
    const absolute = repository.top + path.sep + file.name.replaceAll('/', path.sep);
    if (narrows && !folders.some((folder) => isInside(folder, fold(absolute)))) continue;
    const changed = hasChanged(absolute, file);
    checkPastVersions(scope, prefix ? `${prefix}/${file.name}` : file.name, { mayDiffer: changed });
    if (file.type === 'file' && (changed || shows === 'all'))
      checkReadable({ ...inspect(scope, absolute), given: file.name });
  }
}

function hasChanged(absolute: string, { size, modified }: TrackedFile): boolean {
  try {
    const stats = fs.lstatSync(absolute);
    return stats.size !== size || Math.floor(stats.mtimeMs / 1000) !== modified;
  } catch {
    return true;
  }
}

function relativeToRoot({ workspace }: Scope, absolute: string): string {
  return path.relative(workspace.root, absolute).replaceAll(path.sep, '/');
}

function unknownHistory(): never {
  return doubt("It shows files from git's history without naming each, and denied files may be among them.");
}
