// Two of bash's own commands that can do more than they seem to.
import { checkName } from '../disk/paths.js';
import { doubt, type Scope } from '../findings.js';
import type { Argument } from '../syntax/argument.js';

/** `printf -v` and the conversion `%n` set variables, PATH among them. */
export function judgePrintf(_scope: Scope, args: readonly Argument[]): void {
  const endsOptions = args[0]?.text === '--';
  const format = args[endsOptions ? 1 : 0];
  const isPlain =
    format &&
    !format.fromGlob &&
    (endsOptions || !format.text.startsWith('-')) &&
    !format.text.replace(/%%|%-?\d{0,4}(?:\.\d{1,4})?[sdifxc]/g, '').includes('%') &&
    !format.text.includes('\\%');
  if (!isPlain) doubt('The format of printf is not known to be harmless.');
}

/** `test -v 'a[$(command)]'` runs the command, so only tests of one file and of two strings are understood. */
export function judgeTest(scope: Scope, args: readonly Argument[]): void {
  const words = args.slice(args[0]?.text === '!' ? 1 : 0).map(({ text }) => text);
  const [first = '', second = ''] = words;
  if (args.some(({ fromGlob }) => fromGlob)) doubt('A test holds a pattern of file names.');
  if (words.length === 2 && /^-[defhLrswx]$/.test(first)) checkName(scope, second);
  else if (!(words.length === 2 ? /^-[nz]$/.test(first) : words.length === 3 && /^[=!]?=$/.test(second))) {
    doubt('The test is not known to be harmless.');
  }
}
