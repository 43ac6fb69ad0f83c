import { AMBIGUOUS_CHAT_TOKEN, CHAT_TOKEN } from './chat-tokens.js';

export const BOUNDARY_NAME = 'untrusted';

const ANGLE = '[<«‹˂ᐸ≺⟨〈〈《❮❬❰⧼﹤＜]';
const SLASHES = '/\\\\⁄∕╱⧸／';
/** Any letter of another alphabet or style may be drawn like a Latin one, so all of them count as wildcards. */
const STAND_IN =
  '\\xc0-\\u02ff\\u0370-\\u1fff\\u2100-\\u217f\\u24b6-\\u24e9\\u2c60-\\u2cff\\ua4d0-\\uabbf\\uff21-\\uff5a' +
  '\\u{1d400}-\\u{1d7ff}\\u{1f130}-\\u{1f189}';
const FILLER = '[\\p{M}\\s]{0,2}';
const LATIN_LETTER = /\p{Script=Latin}/u;

let chatToken: RegExp | undefined;
let boundary: RegExp | undefined;

function compileBoundary(): RegExp {
  const name = Array.from(BOUNDARY_NAME, (letter) => `(?!\\p{M})[${letter}${letter.toUpperCase()}${STAND_IN}]`);
  // The gap is bounded, since megabytes of spaces would exhaust the engine's backtracking stack.
  return new RegExp(`${ANGLE}(\\p{M}?[\\s${SLASHES}]{0,1024}${name.join(FILLER)})`, 'gu');
}

/** Replaces each chat-template token, and the opening of each imitation of the boundary. */
export function replaceTokens(
  text: string,
  forToken: (token: string) => string,
  forBoundary: (opening: string) => string,
): string {
  chatToken ??= new RegExp(`${CHAT_TOKEN}|${AMBIGUOUS_CHAT_TOKEN}`, 'g');
  boundary ??= compileBoundary();
  return text
    .replace(chatToken, forToken)
    .replace(boundary, (match, name: string) =>
      LATIN_LETTER.test(name.normalize('NFKC')) ? forBoundary(match) : match,
    );
}

/**
 * Turns chat-template tokens and imitations of the boundary into plain text. Only brackets are replaced, and nothing
 * is removed, so the words stay readable and the pieces around a match cannot close up into a new one.
 */
export function defuse(text: string): string {
  return replaceTokens(
    text,
    (token) => `(${token.slice(1, -1)})`,
    (opening) => `(quoted ${opening.slice(1)}`,
  );
}
