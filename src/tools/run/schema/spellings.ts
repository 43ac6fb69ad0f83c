// Schemas are often written for the regular expressions of Python, Go, Java or PCRE. These spell some things in ways
// that JavaScript's Unicode mode refuses.

const SPELLINGS: Readonly<Record<string, string>> = {
  '\\A': '^',
  '\\Z': '$',
  '\\z': '$',
  '{': '\\{',
  '}': '\\}',
  ']': '\\]',
};

/** The members of each POSIX class. */
const POSIX_CLASSES: Readonly<Record<string, string>> = {
  alnum: 'A-Za-z\\d',
  alpha: 'A-Za-z',
  ascii: '\\x00-\\x7f',
  blank: ' \\t',
  cntrl: '\\x00-\\x1f\\x7f',
  digit: '\\d',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: '!-/:-@\\[-`{-~',
  space: '\\s',
  upper: 'A-Z',
  word: '\\w',
  xdigit: '\\dA-Fa-f',
};

/** Rewrites one character, class or anchor of a pattern in JavaScript's spelling. */
export function respell(token: string): string {
  // `[:alpha:]`, and Java's `\p{Alpha}`.
  const withClasses = (SPELLINGS[token] ?? token).replace(
    /(?!^)\[:([a-z]+):\]|\\p\{([A-Z][A-Za-z]+)\}/g,
    (match, ...names) => {
      const members = POSIX_CLASSES[String(names[0] ?? names[1]).toLowerCase()];
      if (members === undefined) return match;
      return token[0] === '[' ? members : `[${members}]`;
    },
  );
  // Needless escapes such as `\_`, and a hyphen after a class as in `[\w-.]`.
  return withClasses.replace(/\\[wds]-|\\./gi, (escape) => {
    if (escape.length === 3) return `${escape.slice(0, 2)}\\x2d`;
    return /[ !"#%&',\-:;<=>@_`~]/.test(escape) ? `\\x${escape.charCodeAt(1).toString(16)}` : escape;
  });
}
