// Reads a program's arguments as getopt_long(3) does, but knows only the options that a table lists.
import { doubt, quote } from '../findings.js';
import type { Argument } from '../syntax/argument.js';

/**
 * The options that are understood, separated by spaces:
 *
 * - `-abc` is three flags, `--name` is one, and `-NUM` stands for a count such as `-5`.
 * - `-n=` and `--name=` take a value, attached or as the next word.
 * - `--name=?` may take a value, but only an attached one.
 * - `-f=<` takes a file that is read, and `-o=>` one that is written.
 */
export type OptionList = string;

/** What follows the name in an `OptionList`. */
export type OptionKind = '' | '=' | '=?' | '=<' | '=>';

export interface Option {
  name: string;
  kind: OptionKind;
  value: string | undefined;
}

export interface Invocation {
  options: Option[];
  operands: Argument[];
  /** How many operands stand before `--`, if it is there. */
  separator: number | undefined;
}

const compiled = new Map<OptionList, Map<string, OptionKind>>();

export function optionKinds(list: OptionList): ReadonlyMap<string, OptionKind> {
  let kinds = compiled.get(list);
  if (kinds) return kinds;
  compiled.set(list, (kinds = new Map()));
  for (const [, name = '', kind = ''] of list.matchAll(/([^\s=]+)(\S*)/g)) {
    const names = name.startsWith('--') || name === '-NUM' ? [name] : Array.from(name.slice(1), (flag) => `-${flag}`);
    for (const each of names) kinds.set(each, kind as OptionKind);
  }
  return kinds;
}

/** Whether any option of `list` was given. */
export function hasOption({ options }: Invocation, list: OptionList): boolean {
  return options.some(({ name }) => optionKinds(list).has(name));
}

/** The values given to the options of `list`, in order. */
export function optionValues({ options }: Invocation, list: OptionList): string[] {
  return options.flatMap(({ name, value }) => (optionKinds(list).has(name) ? (value ?? []) : []));
}

/** Splits arguments into options and operands. `program` is the name to use in a reason. */
export function parseArguments(program: string, list: OptionList, args: readonly Argument[]): Invocation {
  const kinds = optionKinds(list);
  const invocation: Invocation = { options: [], operands: [], separator: undefined };
  const { options, operands } = invocation;
  const pending = args.toReversed();

  const add = (name: string, attached: string | undefined): void => {
    const kind = kinds.get(name);
    // Some programs drop the sign in `-f=name`, and others take it as a part of the name.
    const isUnclear = attached !== undefined && (kind === '' || /^=./s.test(attached));
    if (kind === undefined || isUnclear) doubt(`The option ${quote(name)} of ${program} is not known to be harmless.`);
    const value = attached ?? (kind === '' || kind === '=?' ? undefined : nextValue(name));
    options.push({ name, kind, value });
  };
  const nextValue = (name: string): string => {
    const next = pending.pop();
    // Should a version of the program take no value here, a word with a dash would be an option that was not checked.
    const looksLikeOption = next && name !== '-e' && /^-(?!\d*$)/.test(next.text);
    if (!next || next.fromGlob || looksLikeOption) doubt(`The value of ${quote(name)} for ${program} is unclear.`);
    return next.text;
  };

  for (let arg = pending.pop(); arg; arg = pending.pop()) {
    const { text } = arg;
    if (invocation.separator !== undefined || !text.startsWith('-') || text === '-') {
      operands.push(arg);
    } else if (text === '--') {
      invocation.separator = operands.length;
    } else if (text.startsWith('--')) {
      const sign = text.indexOf('=');
      add(sign < 0 ? text : text.slice(0, sign), sign < 0 ? undefined : text.slice(sign + 1));
    } else if (kinds.has('-NUM') && /^-\d+$/.test(text)) {
      add('-NUM', undefined);
    } else {
      for (let at = 1; at < text.length; at++) {
        const name = `-${text[at]}`;
        const takesValue = kinds.get(name) !== '';
        add(name, (takesValue && text.slice(at + 1)) || undefined);
        if (takesValue) break;
      }
    }
  }
  return invocation;
}

/** Takes the pattern or script that comes first among the operands. */
export function takeFirstOperand(program: string, { operands }: Invocation): string {
  const first = operands.shift();
  if (!first || first.fromGlob) doubt(`The first operand of ${program} is missing, or is a pattern of file names.`);
  return first.text;
}
