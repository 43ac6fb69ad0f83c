// Follows a command line through its lists, pipes and branches, and keeps track of where each part may run.
import fs from 'node:fs';
import path from 'node:path';
import type { AndOr, Command, If, Pipeline, Redirection, Script, Statement, SyntaxNode } from 'unbash';
import { checkName } from './disk/paths.js';
import { doubt, Doubt, quote, type Scope } from './findings.js';
import { judgeProgram } from './programs/judge-program.js';
import { judgeRedirection } from './redirections.js';
import { findRule, type CommandRule } from './rules.js';
import type { Argument } from './syntax/argument.js';
import { expandWord } from './syntax/words.js';

/** The working directories that the shell may have after a part, by whether the part succeeded. */
interface Outcome {
  succeeded: Folders;
  failed: Folders;
}
type Folders = readonly string[];

/** Each `cd` that may fail can double the number of possible working directories. */
const MAX_FOLDERS = 8;

const either = (folders: Folders): Outcome => ({ succeeded: folders, failed: folders });
const union = (...lists: Folders[]): Folders => [...new Set(lists.flat())];

export class ScriptJudge {
  readonly #start: Scope;
  readonly #rules: readonly CommandRule[];
  /** After `cd link`, the shell's `cd ..` goes to the link's parent and not to the parent of where it leads. */
  #enteredLink: boolean;

  constructor(start: Scope, rules: readonly CommandRule[], startsInLink: boolean) {
    this.#enteredLink = startsInLink;
    this.#start = start;
    this.#rules = rules;
  }

  /** Records what the script does in the scope's findings. */
  async judge(script: Script): Promise<void> {
    await this.#list(script.commands, [this.#start.cwd]);
  }

  async #node(node: SyntaxNode, folders: Folders, piped: boolean = false): Promise<Outcome> {
    // A part that seems out of reach, as after `cd src ||`, is judged all the same.
    if (folders.length === 0) return this.#node(node, [this.#start.cwd], piped).then(() => either([]));
    if (folders.length > MAX_FOLDERS) doubt('It changes its folder too often to follow.');
    try {
      switch (node.type) {
        case 'Command':
          return await this.#command(node, folders, piped);
        case 'AndOr':
          return await this.#andOr(node, folders);
        case 'Pipeline':
          return await this.#pipeline(node, folders);
        case 'If':
          return await this.#if(node, folders);
        case 'BraceGroup':
          return await this.#list(node.body.commands, folders);
        case 'Subshell':
          await this.#list(node.body.commands, folders);
          return either(folders);
        case 'Redirected': {
          for (const cwd of folders) this.#redirect({ ...this.#start, cwd }, node.redirects);
          const { succeeded, failed } = await this.#node(node.command, folders);
          return { succeeded, failed: union(failed, folders) };
        }
        default:
          return doubt('It holds a loop, a function or other shell programming, which is not followed.');
      }
    } catch (error) {
      if (!(error instanceof Doubt)) throw error;
      // The other parts are still judged, so that the person who is asked learns what they do.
      this.#start.findings.effects.push({ risk: 'execute', reason: error.message });
      return either(folders);
    }
  }

  async #list(statements: readonly Statement[], folders: Folders): Promise<Outcome> {
    let outcome = either(folders);
    for (const { command, background } of statements) {
      outcome = await this.#node(command, union(outcome.succeeded, outcome.failed));
      if (background) doubt('It leaves a command running in the background.');
    }
    return outcome;
  }

  async #andOr({ commands, operators }: AndOr, folders: Folders): Promise<Outcome> {
    let outcome: Outcome = { succeeded: folders, failed: [] };
    for (const [i, command] of commands.entries()) {
      const onFailure = operators[i - 1] === '||';
      const next = await this.#node(command, onFailure ? outcome.failed : outcome.succeeded);
      outcome = onFailure
        ? { succeeded: union(outcome.succeeded, next.succeeded), failed: next.failed }
        : { succeeded: next.succeeded, failed: union(outcome.failed, next.failed) };
    }
    return outcome;
  }

  async #pipeline({ commands, prefixes }: Pipeline, folders: Folders): Promise<Outcome> {
    if (prefixes.some(({ type }) => type === 'Time')) doubt('It runs a command under "time".');
    let last = either(folders);
    for (const [i, command] of commands.entries()) last = await this.#node(command, folders, i > 0);
    // The parts of a pipe run in subshells, but a shell may run the last one itself.
    return either(union(folders, last.succeeded, last.failed));
  }

  async #if(node: If, folders: Folders): Promise<Outcome> {
    const outcomes: Outcome[] = [];
    let untaken = folders;
    for (const branch of [node, ...node.elif]) {
      const test = await this.#list(branch.clause.commands, untaken);
      outcomes.push(await this.#list(branch.then.commands, test.succeeded));
      untaken = test.failed;
    }
    outcomes.push(await this.#list(node.else?.commands ?? [], untaken));
    return either(union(...outcomes.flatMap(({ succeeded, failed }) => [succeeded, failed])));
  }

  async #command(node: Command, folders: Folders, piped: boolean): Promise<Outcome> {
    const words = [node.name ?? [], node.args].flat();
    if ([...node.prefix, ...words].some(({ type }) => type === 'Assignment')) doubt('It sets a variable.');
    // To a POSIX shell, `a &> file b` is two commands.
    const both = node.redirects.find(({ operator }) => operator.startsWith('&'));
    if (both && words.some(({ pos }) => pos > both.pos)) doubt('It has words after "&>".');

    const outcomes: Outcome[] = [];
    for (const cwd of folders) {
      const scope = { ...this.#start, cwd };
      this.#redirect(scope, node.redirects);
      const [name, ...args] = words.flatMap(({ text }) => expandWord(scope, text));
      if (name?.fromGlob) doubt('The name of the program is a pattern.');
      if (name?.text === 'cd') {
        outcomes.push(this.#changeFolder(scope, args, node.redirects.length > 0));
      } else {
        if (name) await this.#program(scope, name.text, args, piped && !node.redirects.some(replacesInput));
        outcomes.push(either([cwd]));
      }
    }
    return {
      succeeded: union(...outcomes.map(({ succeeded }) => succeeded)),
      failed: union(...outcomes.map(({ failed }) => failed)),
    };
  }

  #redirect(scope: Scope, redirections: readonly Redirection[]): void {
    for (const redirection of redirections) judgeRedirection(scope, redirection);
  }

  async #program(scope: Scope, name: string, args: readonly Argument[], piped: boolean): Promise<void> {
    const { effects } = scope.findings;
    const before = effects.length;
    try {
      await judgeProgram(scope, name, args, piped);
    } catch (error) {
      if (!(error instanceof Doubt)) throw error;
      effects.push({ risk: 'execute', reason: error.message });
    }
    // In another folder the same words would run another project's scripts.
    if (effects.length === before || scope.cwd !== this.#start.cwd) return;
    const words = [name, ...args.map(({ text }) => text)];
    const rule = findRule(this.#rules, words);
    if (!rule) return;
    const reason = `It runs ${quote(words.join(' '))}, and with it any code that the command loads from the workspace.`;
    const kept = effects.splice(before).filter(({ protectedFile }) => protectedFile);
    effects.push(...kept, { risk: 'execute', reason, rule });
  }

  #changeFolder(scope: Scope, args: readonly Argument[], redirected: boolean): Outcome {
    const [target] = args;
    if (!target?.text || args.length > 1 || target.text.startsWith('-')) doubt('It is unclear where "cd" leads.');
    const { real } = checkName(scope, target.text);
    this.#enteredLink ||= real !== path.resolve(scope.cwd, target.text);
    if (this.#enteredLink && target.text.split('/').includes('..')) doubt('It uses "cd .." together with a link.');
    const isCertain = !redirected && scope.findings.effects.length === 0 && canEnter(scope.cwd, target.text);
    return { succeeded: [real], failed: isCertain ? [] : [scope.cwd] };
  }
}

function replacesInput({ operator, descriptor }: Redirection): boolean {
  return operator.startsWith('<') || (descriptor?.type === 'FileDescriptor' && descriptor.value === 0);
}

function canEnter(cwd: string, target: string): boolean {
  // Looking up `.` in a folder takes the same permission as entering it.
  return fs.existsSync(`${path.isAbsolute(target) ? '' : `${cwd}/`}${target}/.`);
}
