import { checkCount, checkKeys, checkString } from '../../core/options.js';
import { framePage } from '../../text/internal.js';
import type { BrowserActionOptions, BrowserReadOptions } from './types.js';

// Arguments are checked before a step begins, so that a bad one costs neither a step nor a page load.

export function checkReadOptions(options: BrowserReadOptions): void {
  const { maxChars, mode, offset } = checkKeys('options', options, ['maxChars', 'mode', 'offset', 'signal']);
  framePage('', { maxChars, mode, offset });
}

/** `known` are the options that the step takes beside `signal`. */
export function checkStepOptions<Options extends BrowserActionOptions>(
  options: Options,
  ...known: (keyof Options & string)[]
): Options {
  checkKeys('options', options, ['signal', ...known]);
  checkString('onlyHost', options.onlyHost ?? '');
  checkString('fingerprint', options.fingerprint ?? '');
  return options;
}

export function checkControl(control: number | string): number | string {
  return typeof control === 'string' ? control : checkCount('control', control, 0);
}
