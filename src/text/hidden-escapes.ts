// A frame removes invisible characters and rewrites control tokens, after which a file's text can no longer be edited
// exactly. These escapes make the same things harmless without loss, and a frame leaves the result as it is.
import { replaceTokens } from './defuse.js';
import { replaceInvisible } from './invisible.js';

const ESCAPE = /⟦U\+((?:10|[\dA-F])?[\dA-F]{4})⟧/g;

function escapeCharacters(text: string): string {
  return text.replace(/[^]/gu, (character) => {
    return `⟦U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}⟧`;
  });
}

const escapeFirst = (text: string): string => escapeCharacters(text[0]!) + text.slice(1);

/**
 * Writes each smuggled or control character, and the first bracket of each control token, as `⟦U+200B⟧`. Text that
 * holds none of them comes back unchanged.
 */
export function escapeHidden(text: string): string {
  let escaped = text.replace(ESCAPE, escapeFirst);
  // Tokens can overlap, and an invisible character can depend on one nearby, so a pass may uncover more.
  for (let before: string | undefined; before !== escaped;) {
    before = escaped;
    escaped = replaceInvisible(escaped, (run, needed) => (run === needed ? run : escapeCharacters(run)));
    escaped = replaceTokens(escaped, escapeFirst, escapeFirst);
  }
  return escaped;
}

/** Undoes {@link escapeHidden}. */
export function unescapeHidden(text: string): string {
  return text.replace(ESCAPE, (_escape, digits: string) => String.fromCodePoint(parseInt(digits, 16)));
}
