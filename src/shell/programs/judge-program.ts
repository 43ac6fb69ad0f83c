import path from 'node:path';
import { checkContents, checkName, inspect, recordChange, recordOutput } from '../disk/paths.js';
import { checkTree, deepest } from '../disk/tree.js';
import { doubt, quote, type Scope } from '../findings.js';
import { judgeGit } from '../git/judge-git.js';
import type { Argument } from '../syntax/argument.js';
import { judgePrintf, judgeTest } from './builtins.js';
import { judgeFind } from './find.js';
import { judgeAwk, judgeJq, judgeSed } from './interpreters.js';
import { hasOption, optionValues, parseArguments, type Invocation } from './options.js';
import { judgeGrep, judgeRipgrep } from './search.js';
import { PROGRAMS, type Program } from './table.js';

type Judge = (scope: Scope, args: readonly Argument[], piped: boolean) => void | Promise<void>;

/** Programs that have a language of their own, or that choose for themselves which files they read. */
const JUDGES: Readonly<Record<string, Judge>> = {
  echo: () => {},
  printf: judgePrintf,
  test: judgeTest,
  '[': (scope, args) => judgeTest(scope, args.at(-1)?.text === ']' ? args.slice(0, -1) : args),
  grep: judgeGrep,
  egrep: judgeGrep,
  fgrep: judgeGrep,
  rg: judgeRipgrep,
  find: judgeFind,
  sed: judgeSed,
  awk: judgeAwk,
  jq: judgeJq,
  git: judgeGit,
};

/** Records what one program does, or throws a `Doubt`. `piped` says that its input is a pipe. */
export async function judgeProgram(
  scope: Scope,
  name: string,
  args: readonly Argument[],
  piped: boolean,
): Promise<void> {
  if (Object.hasOwn(JUDGES, name)) return JUDGES[name]?.(scope, args, piped);
  const program = Object.hasOwn(PROGRAMS, name) ? PROGRAMS[name] : undefined;
  if (!program) doubt(`It runs ${quote(name)}, which is not a program known to be harmless.`);
  const invocation = parseArguments(name, program.options, args);
  checkShape(name, program, args, invocation);
  for (const { kind, value = '-' } of invocation.options) {
    if (kind === '=<') checkContents(scope, value);
    // To `sort`, a dash here is a file's name.
    if (kind === '=>' && (value !== '-' || program.operands !== 'hosts')) recordOutput(scope, value);
  }
  await judgeOperands(scope, name, program, invocation);
}

function checkShape(name: string, program: Program, args: readonly Argument[], invocation: Invocation): void {
  const { maxOperands = Infinity, operandPattern, separateOptions, operands: use } = program;
  const odd = invocation.operands.find(({ text }, i) => i >= maxOperands || operandPattern?.test(text) === false);
  if (odd) doubt(`The operand ${quote(odd.text)} of ${name} is not known to be harmless.`);
  const joined = separateOptions && args.find(({ text }) => /^-[^-]./s.test(text));
  if (joined) doubt(`The option ${quote(joined.text)} of ${name} is not known to be harmless.`);

  // Outside GNU, and with POSIXLY_CORRECT, options end at the first operand. The words after it are then operands.
  const [first] = invocation.operands;
  if (!first || use === 'hosts') return;
  const operands = new Set(invocation.operands);
  for (const arg of args.slice(args.indexOf(first))) {
    if (!operands.has(arg) && (maxOperands < Infinity || /^(?!-)(?:.*\/|\.\w)/s.test(arg.text))) {
      doubt(`Not every version of ${name} takes ${quote(arg.text)} for an option after an operand.`);
    }
  }
}

async function judgeOperands(scope: Scope, name: string, program: Program, invocation: Invocation): Promise<void> {
  const operands = invocation.operands.slice(program.startsWithMode ? 1 : 0).map(({ text }) => text);
  const use = program.recursive && hasOption(invocation, program.recursive) ? 'tree' : program.operands;
  switch (use) {
    case 'text':
      return;
    case 'names':
      for (const operand of operands) checkName(scope, operand);
      return;
    case 'contents':
      for (const operand of operands) checkContents(scope, operand);
      return;
    case 'tree': {
      const levels = name === 'tree' ? optionValues(invocation, '-L') : [];
      for (const operand of operands.length > 0 ? operands : ['.']) {
        await checkTree(scope, operand, { reads: 'names', maxDepth: deepest(levels) });
      }
      return;
    }
    case 'compare':
      for (const operand of operands) await checkTree(scope, operand, { reads: 'bytes', followsLinks: true });
      return;
    case 'output':
      for (const operand of operands) recordOutput(scope, operand);
      return;
    case 'write':
    case 'delete':
      if (operands.length === 0) doubt(`It names no file for ${name}.`);
      for (const operand of operands) recordChange(scope, use, operand);
      return;
    case 'copy':
    case 'move':
      return judgeTransfer(scope, operands, use === 'move');
    case 'hosts':
      return judgeConnection(scope, name, invocation);
  }
}

async function judgeTransfer(scope: Scope, operands: readonly string[], moves: boolean): Promise<void> {
  const target = operands.slice(1).at(-1) ?? doubt('It names no place to copy or move to.');
  const intoFolder = inspect(scope, target).type === 'directory';
  for (const source of operands.slice(0, -1)) {
    // Under its new name a denied file could be read.
    await checkTree(scope, source, { reads: 'bytes', followsLinks: true });
    if (moves) recordChange(scope, 'move', source);
    recordChange(scope, 'write', intoFolder ? `${target}/${path.basename(source)}` : target);
  }
}

function judgeConnection(scope: Scope, name: string, invocation: Invocation): void {
  const { effects } = scope.findings;
  const hosts = invocation.operands.map(({ text }) => quote(text)).join(', ');
  effects.push({ risk: 'network', reason: `It uses the network: ${name} ${hosts}.` });
  // curl takes `@name` for a file to send.
  for (const { value } of invocation.options) if (value?.startsWith('@')) checkContents(scope, value.slice(1));
  const savesDownload =
    name === 'wget' ? !hasOption(invocation, '-O --output-document --spider') : hasOption(invocation, '-O');
  if (savesDownload) effects.push({ risk: 'write', reason: 'It saves what it downloads in the working directory.' });
}
