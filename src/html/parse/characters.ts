/**
 * For loops over characters. V8 has a dozen layouts of string, and once `text.charCodeAt` has met five of them it looks
 * the method up again for every character. Until it has optimised a loop, this is also twice as fast as a wrapper.
 */
export const codeAt: (text: string, index: number) => number = /* @__PURE__ */ Function.prototype.call.bind(
  // oxlint-disable-next-line typescript/unbound-method
  String.prototype.charCodeAt,
);

/** White space as HTML and CSS define it. */
export function isSpace(code: number): boolean {
  return code <= 32 && (code === 32 || code === 10 || code === 9 || code === 12 || code === 13);
}

/** The first index from `start` that holds no white space. */
export function skipSpace(text: string, start: number, end: number = text.length): number {
  for (let at = start; at < end; at++) {
    const code = codeAt(text, at);
    if (code !== 32 && !isSpace(code)) return at;
  }
  return Math.max(start, end);
}

/** Where the text before `end` stops, once its trailing white space is left off. */
export function skipSpaceBack(text: string, start: number, end: number): number {
  let at = end;
  while (at > start && isSpace(codeAt(text, at - 1))) at--;
  return at;
}

export function splitOnSpace(text: string): string[] {
  return text.match(/[^ \t\n\f\r]+/g) ?? [];
}

/** How often a global pattern matches. The count stops once it is past `most`. */
export function countMatches(text: string, pattern: RegExp, most: number): number {
  let count = 0;
  pattern.lastIndex = 0;
  while (count <= most && pattern.test(text)) count++;
  return count;
}

/** `toLowerCase` alone would fold the Kelvin sign into "k", which no browser does. */
export function asciiLower(text: string): string {
  if (!/[A-Z]/.test(text)) return text;
  return /[^\0-\x7f]/.test(text) ? text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()) : text.toLowerCase();
}

/** One step of a hash that is blind to ASCII case. */
export function hashStep(hash: number, code: number): number {
  return Math.imul(hash ^ (code | 0x20), 0x01000193);
}

export function hashOf(text: string, start: number, end: number, seed: number = 0): number {
  let hash = seed;
  for (let at = start; at < end; at++) hash = hashStep(hash, codeAt(text, at));
  return hash;
}

export function isAsciiLetter(code: number): boolean {
  return ((code | 0x20) - 97) >>> 0 < 26;
}
