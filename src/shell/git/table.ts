// The git commands and settings that are understood, from git's own manual pages.
import type { OptionList } from '../programs/options.js';

export interface GitCommand {
  options: OptionList;
  /**
   * - `names`: it shows names, commit messages and counts, but not what files hold.
   * - `list`: as `names`, but with an operand it would create something, unless an option makes it list.
   * - `log`, `show`, `diff`, `grep` and `blame` can show what files hold, each in its own way.
   * - The others are the risk of a command that does more than read.
   */
  kind: 'names' | 'list' | 'log' | 'show' | 'diff' | 'grep' | 'blame' | 'write' | 'destructive' | 'network';
  /** What a command that does more than read does, to follow "It". */
  effect?: string;
  /** It refreshes the index, or looks at the files of submodules. */
  usesWorkTree?: true;
}

/** Options that show a patch, or that reveal what files hold by searching them. */
export const PATCH_OPTIONS: OptionList = `-puW -U=? -S= -G= --patch --unified=? --function-context --word-diff=?
  --color-words --check`;
/** Options that replace the patch with a summary. */
export const SUMMARY_OPTIONS: OptionList =
  '-s --no-patch --stat=? --numstat --shortstat --name-only --name-status --raw';
/** Options with which `git branch` and `git tag` only list, whatever their operands are. */
export const LISTING_OPTIONS: OptionList = '-l --list --contains --merged --no-merged';

const DIFF = `${PATCH_OPTIONS} ${SUMMARY_OPTIONS} -bwz -M=? --summary --color=? --no-color --no-ext-diff --no-textconv
  --no-renames --find-renames=? --no-prefix --diff-filter= --ignore-all-space --ignore-space-change --ignore-blank-lines --minimal
  --patience --histogram --ignore-space-at-eol --ignore-cr-at-eol`;
const COMMITS = `-NUM -i -n= --max-count= --skip= --since= --after= --until= --before= --author= --committer= --grep=
  --all --branches --tags --remotes --merges --no-merges --first-parent --reverse --topo-order --date-order`;
const FORMAT = '--oneline --pretty=? --format=? --date= --abbrev-commit --relative-date --decorate=? --no-decorate';

export const GIT_COMMANDS: Readonly<Record<string, GitCommand>> = {
  status: {
    options: '-bsz -u=? --short --branch --long --porcelain=? --untracked-files=? --ignored=?',
    kind: 'names',
    usesWorkTree: true,
  },
  diff: { options: `${DIFF} --cached --staged --exit-code --quiet`, kind: 'diff', usesWorkTree: true },
  log: { options: `${DIFF} ${COMMITS} ${FORMAT} --graph --follow`, kind: 'log' },
  show: { options: `${DIFF} ${FORMAT}`, kind: 'show' },
  blame: { options: '-elstw -L= --date= --porcelain --line-porcelain', kind: 'blame' },
  grep: {
    options: `-cEFhHiIlLnoPqvwW -A= -B= -C= -e= --line-number --ignore-case --word-regexp --extended-regexp
      --fixed-strings --count --name-only --files-with-matches --heading --break --color=? --no-color`,
    kind: 'grep',
  },
  'ls-files': {
    options: '-cdmostz --cached --deleted --modified --others --stage --exclude-standard --full-name --error-unmatch',
    kind: 'names',
    usesWorkTree: true,
  },
  'ls-tree': { options: '-dlrtz --name-only --full-tree --long', kind: 'names' },
  'rev-parse': {
    options: '-q --verify --short=? --abbrev-ref=? --show-toplevel --show-prefix --git-dir --is-inside-work-tree',
    kind: 'names',
  },
  'rev-list': { options: `${COMMITS} --count --left-right`, kind: 'names' },
  'merge-base': { options: '--is-ancestor', kind: 'names' },
  'check-ignore': { options: '-qv', kind: 'names' },
  'show-ref': { options: '--heads --tags', kind: 'names' },
  shortlog: { options: '-ens --summary --numbered --email --all --no-merges', kind: 'names' },
  describe: { options: '--tags --always --long --abbrev=?', kind: 'names' },
  branch: {
    options: '-arv --all --remotes --verbose --list --show-current --no-color --sort= --contains --merged --no-merged',
    kind: 'list',
  },
  tag: { options: '-l -n=? --list --sort=', kind: 'list' },
  remote: { options: '-v --verbose', kind: 'list' },
  reflog: { options: '-NUM -n= --oneline', kind: 'list' },
  'stash list': { options: '', kind: 'list' },

  add: { options: '-Auv --all --update', kind: 'write', effect: 'stages changes in git' },
  commit: { options: '-aq -m= --all --message=', kind: 'write', effect: 'makes a commit' },
  switch: { options: '-c=', kind: 'write', effect: 'switches to another branch' },
  checkout: { options: '-fq -b=', kind: 'destructive', effect: 'may replace files with versions from git' },
  restore: { options: '--staged --worktree', kind: 'destructive', effect: 'replaces files with versions from git' },
  reset: { options: '-q --soft --mixed --hard', kind: 'destructive', effect: 'may discard commits and changes' },
  clean: { options: '-dfqxX --force', kind: 'destructive', effect: 'deletes files that git does not track' },
  rm: { options: '-fqr --cached --force', kind: 'destructive', effect: 'deletes files that git tracks' },
  fetch: { options: '-pq --all --tags --prune', kind: 'network', effect: 'fetches from another repository' },
  pull: { options: '-q --ff-only --rebase', kind: 'network', effect: 'fetches and merges from another repository' },
  push: { options: '-qu --tags --set-upstream', kind: 'network', effect: 'sends commits to another repository' },
  clone: { options: '-q -b= --depth= --branch=', kind: 'network', effect: 'downloads a repository into a folder' },
  'ls-remote': { options: '--heads --tags', kind: 'network', effect: 'lists the branches of another repository' },
};

/**
 * The settings that a repository's own configuration may hold. Many others name a program to run, a file to read or a
 * server to fetch from: `core.fsmonitor`, `diff.external`, `filter.*`, `include.path` and `remote.*.promisor` do.
 * `*` is any subsection or any name.
 */
export const HARMLESS_SETTINGS: string = `core.repositoryformatversion core.filemode core.logallrefupdates
  core.ignorecase core.precomposeunicode core.symlinks core.autocrlf core.eol core.safecrlf core.quotepath
  core.longpaths core.hookspath remote.*.url remote.*.pushurl remote.*.fetch remote.*.push remote.*.tagopt
  remote.*.prune remote.*.gh-resolved remote.pushdefault branch.*.* user.name user.email user.signingkey commit.gpgsign
  init.defaultbranch pull.rebase
  pull.ff push.default push.autosetupremote fetch.prune gc.auto color.* color.*.* advice.* alias.* rerere.enabled
  submodule.active submodule.*.url submodule.*.active lfs.repositoryformatversion lfs.*.access
  core.untrackedcache merge.conflictstyle merge.ff rebase.autostash rebase.autosquash diff.algorithm diff.renamelimit`;
