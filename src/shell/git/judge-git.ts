import fs from 'node:fs';
import path from 'node:path';
import { checkContents, checkName } from '../disk/paths.js';
import { checkTree } from '../disk/tree.js';
import { doubt, quote, type Scope } from '../findings.js';
import { hasOption, optionValues, parseArguments, type Invocation } from '../programs/options.js';
import type { Argument } from '../syntax/argument.js';
import { checkHooks, findRepository, type Repository } from './repository.js';
import { checkShownFiles } from './shown-files.js';
import { GIT_COMMANDS, LISTING_OPTIONS, type GitCommand } from './table.js';
import { trackedFiles } from './tracked-files.js';

/** A remote's name, a branch, a folder, or an address that git itself connects to. `ext::` would run a program. */
const REMOTE_OPERAND = /^(?:https?:\/\/\S+|git@[\w.-]+:[\w./-]+|\w[\w./-]*)$/;

/** Records what a git command does, or throws a `Doubt`. */
export async function judgeGit(start: Scope, allArgs: readonly Argument[]): Promise<void> {
  const { scope, name, args } = takeCommand(start, allArgs);
  const command = Object.hasOwn(GIT_COMMANDS, name) ? GIT_COMMANDS[name] : undefined;
  if (!command) doubt(`It runs ${quote(`git ${name}`)}, which is not known to be harmless.`);
  const invocation = parseArguments(`git ${name}`, command.options, args);
  const { effects } = scope.findings;
  if (effects.some(({ risk }) => risk === 'write')) doubt('It runs git after a write, which may change what git runs.');

  const repository = findRepository(scope);
  if (repository) checkPrograms(scope, repository, command);
  if (command.kind === 'write' || command.kind === 'destructive' || command.kind === 'network') {
    const odd = command.kind === 'network' && invocation.operands.find(({ text }) => !REMOTE_OPERAND.test(text));
    if (odd) doubt(`The operand ${quote(odd.text)} of git ${name} is not known to be harmless.`);
    effects.push({ risk: command.kind, reason: `It ${command.effect}.` });
    return;
  }
  checkFormats(invocation);
  if (command.kind === 'list' && invocation.operands.length > 0 && !hasOption(invocation, LISTING_OPTIONS)) {
    doubt(`With an operand, git ${name} may change the repository.`);
  }
  // The address of a remote can hold a password.
  if (name === 'remote' && repository) checkContents(scope, path.join(repository.gitDir, 'config'));
  if (repository && listsUntrackedFiles(name, invocation)) await checkTree(scope, repository.top, { reads: 'names' });
  await checkShownFiles(scope, repository, command.kind, invocation);
}

/** Reads the options that stand before the command's name. */
function takeCommand(start: Scope, all: readonly Argument[]): { scope: Scope; name: string; args: Argument[] } {
  let scope = start;
  const args = [...all];
  const next = (): string => {
    const arg = args.shift();
    return arg && !arg.fromGlob ? arg.text : doubt('It is unclear which git command runs.');
  };
  for (let word = next(); ; word = next()) {
    if (word === '-C') scope = { ...scope, cwd: checkName(scope, next()).real };
    else if (word === 'stash' && args[0]?.text === 'list') return { scope, name: `stash ${next()}`, args };
    else if (!['--no-pager', '-P', '--no-optional-locks'].includes(word)) {
      // As one word, `stash list` would be an alias to git.
      return { scope, name: word.includes(' ') ? quote(word) : word, args };
    }
  }
}

/** Hooks, and the settings of submodules, can run programs too. */
function checkPrograms(scope: Scope, repository: Repository, { effect, usesWorkTree }: GitCommand): void {
  if (effect) checkHooks(scope, repository, (hook) => !hook.endsWith('.sample'));
  else if (usesWorkTree) checkHooks(scope, repository, (hook) => hook === 'post-index-change');
  else return;
  for (const { name, type } of trackedFiles(scope, repository)) {
    if (type === 'submodule' && (name.includes('\ufffd') || fs.existsSync(path.join(repository.top, name, '.git')))) {
      doubt(`git would also run in the submodule ${quote(name)}, with its settings.`);
    }
  }
}

/** Whether it names each file in a folder that git does not track. */
function listsUntrackedFiles(name: string, invocation: Invocation): boolean {
  if (name === 'ls-files') return hasOption(invocation, '-o --others');
  const modes = invocation.options.filter((option) => ['-u', '--untracked-files', '--ignored'].includes(option.name));
  return name === 'status' && modes.some(({ value }) => value !== 'no');
}

/** `%G?` and the field `signature` check signatures by running gpg. */
function checkFormats(invocation: Invocation): void {
  const format = optionValues(invocation, '--format --pretty --sort').find((each) =>
    /%[-+ ]?[G(]|signature/.test(each),
  );
  if (format) doubt(`The format ${quote(format)} is not known to be harmless.`);
}
