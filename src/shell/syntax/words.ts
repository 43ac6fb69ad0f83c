// Turns a word into arguments, in the order of the bash manual's "Shell Expansions". Quotes, braces and globs are
// worked out. Every expansion whose value depends on the shell's state is a doubt.
import { expandGlob } from '../disk/glob.js';
import { countExpansions } from '../disk/paths.js';
import { doubt, quote, type Scope } from '../findings.js';
import type { Argument } from './argument.js';
import { expandBraces, hasWildcard, unescape } from './patterns.js';

const PLAIN_WORD = /^[\w./:=,+@%^-]+$/;
const PIECE = new RegExp(
  [
    String.raw`'(?<single>[^']*)'`,
    // A dollar sign is literal only where no name, bracket or special parameter follows it.
    String.raw`"(?<double>(?:[^"\\$\x60]|\\[^]|\$(?=["\s|)/.,;:'^+=\]]|\\[^\n]))*)"`,
    String.raw`\$'(?<ansi>(?:[^'\\]|\\[tnr])*)'`,
    String.raw`\\(?<escaped>[^\n])`,
    String.raw`(?<bare>[^ \t\n'"\\$\x60()<>|&;]+|\$$)`,
  ].join('|'),
  'uy',
);
const ANSI_ESCAPES: Record<string, string> = { '\\t': '\t', '\\n': '\n', '\\r': '\r' };

/** The arguments that one word of the command becomes. */
export function expandWord(scope: Scope, word: string): Argument[] {
  if (PLAIN_WORD.test(word)) return [{ text: word, fromGlob: false }];
  const patterns = expandBraces(toPattern(word));
  // Bash drops an empty result of braces unless it was quoted, and the pattern no longer tells which it was.
  if (!patterns || (patterns.length > 1 && patterns.includes(''))) return cannotExpand(word);
  countExpansions(scope, patterns.length - 1);
  return patterns.flatMap((pattern) => {
    // A tilde is the home folder at the start, and in a word that looks like an assignment. A hash starts a comment.
    if (/^~|[=:]~/.test(pattern) || word.startsWith('#')) cannotExpand(word);
    return hasWildcard(pattern) ? expandGlob(scope, pattern) : [{ text: unescape(pattern), fromGlob: false }];
  });
}

/** Removes a word's quotes. Each special character that was quoted gets a backslash instead. */
function toPattern(word: string): string {
  let pattern = '';
  for (let at = 0; at < word.length; at = PIECE.lastIndex) {
    PIECE.lastIndex = at;
    const { single, double, ansi, escaped, bare } = PIECE.exec(word)?.groups ?? cannotExpand(word);
    const quoted =
      single ??
      escaped ??
      double?.replace(/\\(?:\n|([$`"\\]))/g, '$1') ??
      ansi?.replace(/\\./g, (escape) => ANSI_ESCAPES[escape] ?? escape);
    pattern += bare ?? quoted?.replace(/[\\*?[\]{},~]/g, '\\$&');
  }
  return pattern;
}

function cannotExpand(word: string): never {
  return doubt(`The value of ${quote(word)} cannot be worked out.`);
}
