// Patterns as bash, grep, ripgrep and git share them: `*`, `?`, `[…]` and `{a,b}`, with a backslash to quote.

const MAX_ALTERNATIVES = 256;
/** Longer than any name, and short enough that matching takes no time to speak of. */
export const MAX_PATTERN_CHARS: number = 1024;

const withoutEscapes = (pattern: string): string => pattern.replace(/\\[^]/g, '__');

export const unescape = (pattern: string): string => pattern.replace(/\\([^])/g, '$1');

export function hasWildcard(pattern: string): boolean {
  const bare = withoutEscapes(pattern);
  return /[*?]/.test(bare) || (bare.includes('[') && bare.lastIndexOf(']') > bare.indexOf('['));
}

/** Expands `a{b,c}`. Undefined for nested braces, sequences such as `{1..9}`, and too many results. */
export function expandBraces(pattern: string): string[] | undefined {
  const bare = withoutEscapes(pattern);
  if (!bare.includes('{') || !/,|\.\./.test(bare.slice(bare.indexOf('{')))) return [pattern];
  if (pattern.length > MAX_PATTERN_CHARS) return undefined;
  let results = [''];
  let reached = 0;
  for (const { 0: piece, index } of bare.matchAll(/[^{}]+|\{[^{},]*,[^{}]*\}/g)) {
    if (index !== reached) return undefined;
    const isList = piece.startsWith('{');
    reached += isList ? 1 : 0;
    const choices = (isList ? piece.slice(1, -1).split(',') : [piece]).map(({ length }) => {
      const choice = pattern.slice(reached, reached + length);
      reached += length + (isList ? 1 : 0);
      return choice;
    });
    if (results.length * choices.length > MAX_ALTERNATIVES) return undefined;
    results = results.flatMap((start) => choices.map((choice) => start + choice));
  }
  return reached === pattern.length ? results : undefined;
}

/**
 * Makes a test that passes every name which `pattern` matches in any locale, and perhaps a few more. From a bracket on,
 * the pattern is taken to match anything, and so is `?`, which is one byte in some locales and one character in others.
 */
export function mayMatch(pattern: string): (name: string) => boolean {
  if (pattern.length > MAX_PATTERN_CHARS) return () => true;
  const pieces = [''];
  for (const [token] of pattern.matchAll(/\\[^]|\[[^]*|[^]/g)) {
    if (token === '*' || token === '?') pieces.push('');
    // Whatever ends the pattern after its last special character must still end the name.
    else if (token.startsWith('[')) pieces.push(/[\w.]*$/.exec(token.slice(-32))?.[0] ?? '');
    else pieces[pieces.length - 1] += unescape(token);
  }
  return (name) => fitsInOrder(pieces, name);
}

/** Makes a test that passes only names which `pattern` matches. It knows plain characters and `*`. */
export function surelyMatches(pattern: string): (name: string) => boolean {
  return /^[\w.*@+-]{1,255}$/.test(pattern) ? mayMatch(pattern) : () => false;
}

/** Whether `name` is the pieces with anything between them. Unlike a regular expression, it never backtracks. */
function fitsInOrder(pieces: readonly string[], name: string): boolean {
  const [first = '', last = ''] = [pieces[0], pieces.at(-1)];
  if (pieces.length === 1) return name === first;
  if (!name.startsWith(first)) return false;
  let at = first.length;
  for (let i = 1; i < pieces.length - 1; i++) {
    const piece = pieces[i] ?? '';
    const found = name.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return name.length - last.length >= at && name.endsWith(last);
}
