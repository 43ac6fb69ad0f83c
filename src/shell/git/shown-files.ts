// Works out which versions of which files a reading git command would show.
import path from 'node:path';
import { checkContents, checkName, inspect, isInside } from '../disk/paths.js';
import { checkTree } from '../disk/tree.js';
import { doubt, quote, type Scope } from '../findings.js';
import { hasOption, takeFirstOperand, type Invocation } from '../programs/options.js';
import type { Argument } from '../syntax/argument.js';
import { History, unknownHistory } from './history.js';
import type { Repository } from './repository.js';
import { Revisions, type Commit } from './revisions.js';
import { PATCH_OPTIONS, SUMMARY_OPTIONS, type GitCommand } from './table.js';

/** As in `HEAD:src/a.ts`. Two dots would make it a range, whose other end could be anything. */
const COMMIT_AND_PATH = /^(?!.*\.\.)(?<commit>[^:]+):(?!\/)(?<file>[^:^~{]+)$/s;
/** `--follow` goes on to a file's earlier names, and the others start from commits that the command does not name. */
const WIDENING_OPTIONS = '--follow --all --branches --tags --remotes';

/** Throws a `Doubt` if the command could show what a denied file holds, or once held. */
export async function checkShownFiles(
  scope: Scope,
  repository: Repository | undefined,
  kind: GitCommand['kind'],
  invocation: Invocation,
): Promise<void> {
  if (kind === 'grep' && !hasOption(invocation, '-e')) takeFirstOperand('git grep', invocation);
  // git compares plain files if there is no repository, or if it distrusts one, as when another user owns it.
  if (kind === 'diff') await checkCompared(scope, invocation.operands);
  if (!repository) return checkWithoutRepository(scope, kind, invocation);

  const revisions = new Revisions(scope, repository.gitDir);
  const operands = invocation.operands.map(({ text }) => text);
  // Revisions come first, up to `--` or the first path. `git grep` may drop its `--`, so that says nothing there.
  const firstPath =
    (kind === 'grep' ? undefined : invocation.separator) ?? operands.findIndex((each) => !revisions.mayName(each));
  const named = firstPath < 0 ? operands : operands.slice(0, firstPath);
  const paths = operands.slice(named.length);
  for (const each of paths) checkName(scope, each);
  // Given a path outside its repository, `git diff` compares any two files.
  const outside = operands.find((each) => !isInside(repository.top, path.resolve(scope.cwd, each)));
  if (outside) doubt(`${quote(outside)} is outside the repository.`);

  const history = new History(scope, repository, revisions, paths);
  const commitsOf = (names: readonly string[]): Commit[] =>
    names.flatMap((name) => name.split(/\.\.\.?/)).map((end) => revisions.resolve(end.replace(/^\^/, '') || 'HEAD'));
  const checkVersion = async (file: string, commits: readonly Commit[]): Promise<void> => {
    checkContents(scope, file);
    for (const commit of commits) await new History(scope, repository, revisions, [file]).checkDifference(commit);
  };

  if (kind === 'grep') return named.length > 0 ? unknownHistory() : history.checkWorkTree('all');
  if (kind === 'blame') {
    const [file] = paths;
    // git also takes a revision after the file.
    if (!file || paths.length > 1) doubt('It is unclear which file git blame shows.');
    return checkVersion(path.resolve(scope.cwd, file), commitsOf(named));
  }
  if (kind === 'show' && named.length > 0 && operands.every((each) => COMMIT_AND_PATH.test(each))) {
    for (const operand of operands) {
      const { commit = '', file = '' } = COMMIT_AND_PATH.exec(operand)?.groups ?? {};
      const absolute = path.resolve(file.startsWith('./') ? scope.cwd : repository.top, file);
      await checkVersion(absolute, [revisions.resolve(commit)]);
    }
    return;
  }
  if (!showsPatch(kind, invocation)) {
    // `git show` prints a file's content when it is given its hash, whatever the options and paths say.
    if (kind === 'show') commitsOf(named);
    return;
  }
  if (hasOption(invocation, WIDENING_OPTIONS)) unknownHistory();

  const isStaged = hasOption(invocation, '--cached --staged');
  const commits = commitsOf(named.length === 0 && (kind !== 'diff' || isStaged) ? ['HEAD'] : named);
  if (kind === 'diff') {
    const [one, other] = commits;
    if (commits.length > 2 || named.some((name) => name.startsWith('^'))) unknownHistory();
    if (one && other && named[0]?.includes('...')) return history.checkBranch(one, other);
    if (one) await (other ? history.checkDifference(one, other) : history.checkStaged(one));
    if (!other && !isStaged) await history.checkWorkTree('changed');
  } else if (kind === 'log' || named.some((name) => /^\^|\.\./.test(name))) {
    await history.checkAncestry(commits);
  } else {
    for (const commit of commits) await history.checkCommit(commit);
  }
}

function showsPatch(kind: GitCommand['kind'], invocation: Invocation): boolean {
  const byDefault = kind === 'show' || kind === 'diff';
  if (byDefault && !hasOption(invocation, SUMMARY_OPTIONS)) return true;
  return (byDefault || kind === 'log') && hasOption(invocation, PATCH_OPTIONS);
}

/** Nearly every command then fails. The doubt is for a repository that git finds by some other means. */
function checkWithoutRepository(scope: Scope, kind: GitCommand['kind'], invocation: Invocation): void {
  const mayShowHistory =
    kind === 'show' ||
    kind === 'grep' ||
    (kind === 'log' && showsPatch(kind, invocation)) ||
    invocation.operands.some(({ text }) => text.includes(':'));
  if (mayShowHistory) doubt('No git repository was found, so what the command would show cannot be checked.');
  for (const { text } of invocation.operands) checkName(scope, text);
}

async function checkCompared(scope: Scope, operands: readonly Argument[]): Promise<void> {
  for (const { text } of operands) checkName(scope, text);
  // It takes exactly two that exist. A glob may give fewer words than are listed for it here.
  if (operands.length > 2 && !operands.some(({ fromGlob }) => fromGlob)) return;
  const existing = operands.filter(({ text }) => text === '-' || inspect(scope, text).type);
  if (existing.length > 1) for (const { text } of existing) await checkTree(scope, text, { reads: 'bytes' });
}
