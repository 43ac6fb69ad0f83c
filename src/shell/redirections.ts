import type { Redirection } from 'unbash';
import { checkContents, recordOutput } from './disk/paths.js';
import { doubt, quote, type Scope } from './findings.js';
import { expandWord } from './syntax/words.js';

/** Bash itself opens a socket for these. */
const SOCKET_PATH = /^\/dev\/(?:tcp|udp)\//;

/** Records what one redirection does. */
export function judgeRedirection(scope: Scope, redirection: Redirection): void {
  const { descriptor, operator } = redirection;
  // Only the three standard streams, each in its usual direction. `{name}>file` would set a variable.
  const usual = operator.startsWith('<') ? [0] : [1, 2];
  if (descriptor && !(descriptor.type === 'FileDescriptor' && usual.includes(descriptor.value))) unusual();
  // The text of a here-document was checked with the syntax.
  if (redirection.type === 'HereDoc') return;

  const [target, ...others] = expandWord(scope, redirection.target?.text ?? unusual());
  if (operator === '<<<') return;
  if (!target || others.length > 0) unusual();
  if (operator === '>&' && /^[12]$/.test(target.text)) return;
  if (operator === '<&' || operator === '<>' || (operator === '>&' && /^\d*$|-$/.test(target.text))) unusual();
  // Bash expands the word after `>&` a second time when it is no number.
  if (operator === '>&' && !/^[\w./-]+$/.test(target.text)) unusual();

  if (SOCKET_PATH.test(target.text)) {
    scope.findings.effects.push({ risk: 'network', reason: `It opens the connection ${quote(target.text)}.` });
  } else if (operator === '<') {
    checkContents(scope, target.text);
  } else {
    recordOutput(scope, target.text);
  }
}

function unusual(): never {
  return doubt('It has an unusual redirection.');
}
