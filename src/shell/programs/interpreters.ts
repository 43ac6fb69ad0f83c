// sed, awk and jq run a script, which could itself run programs, open files or print the environment.
import { checkContents, recordChange } from '../disk/paths.js';
import { doubt, quote, type Scope } from '../findings.js';
import type { Argument } from '../syntax/argument.js';
import { optionValues, hasOption, parseArguments, takeFirstOperand } from './options.js';
import { isPlainAwk, isPlainJq, isPlainSed } from './scripts.js';
import { AWK_OPTIONS, JQ_OPTIONS, SED_OPTIONS } from './table.js';

export function judgeSed(scope: Scope, args: readonly Argument[]): void {
  const invocation = parseArguments('sed', SED_OPTIONS, args);
  const scripts = optionValues(invocation, '-e --expression');
  const [first] = invocation.operands;
  // A sed that stops reading options at the first operand would take that operand for the script.
  if (scripts.length > 0 && first && args.slice(args.indexOf(first)).some(({ text }) => text.startsWith('-'))) {
    doubt('It is unclear which argument of sed is the script.');
  }
  const script = scripts.length > 0 ? scripts.join('\n') : takeFirstOperand('sed', invocation);
  const inPlace = hasOption(invocation, '-i --in-place');
  if (!isPlainSed(script, inPlace)) unknownScript('sed', script);
  if (inPlace && invocation.operands.length === 0) doubt('It names no file for sed to change.');
  const suffixes = optionValues(invocation, '-i --in-place');
  // With a star or a slash, the suffix names another place for the backup.
  if (suffixes.some((suffix) => !/^[\w.~-]*$/.test(suffix))) doubt('It is unclear where sed puts its backup.');
  for (const { text } of invocation.operands) {
    checkContents(scope, text);
    if (inPlace) for (const suffix of ['', ...suffixes]) recordChange(scope, 'write', text + suffix);
  }
}

export function judgeAwk(scope: Scope, args: readonly Argument[]): void {
  const invocation = parseArguments('awk', AWK_OPTIONS, args);
  const files = args.slice(args.findIndex((arg) => arg === invocation.operands[0]) + 1);
  const script = takeFirstOperand('awk', invocation);
  const settings = optionValues(invocation, '-v');
  if (!isPlainAwk(script) || !settings.every((setting) => /^(?:[a-z]\w*|O?[FR]S)=/.test(setting))) {
    unknownScript('awk', script);
  }
  // awk's options end at the script.
  for (const { text } of files) checkContents(scope, text);
}

export function judgeJq(scope: Scope, args: readonly Argument[]): void {
  const invocation = parseArguments('jq', JQ_OPTIONS, args);
  const script = takeFirstOperand('jq', invocation);
  if (!isPlainJq(script)) unknownScript('jq', script);
  for (const { text } of invocation.operands) checkContents(scope, text);
}

function unknownScript(program: string, script: string): never {
  return doubt(`The ${program} script ${quote(script)} is not known to be harmless.`);
}
