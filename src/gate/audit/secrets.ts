/** How the name of a secret ends, in any case and with any separator. `max_tokens` and `author` are not secrets. */
const NAME =
  'pass[-_ ]?(?:word|wd|phrase|code)s?|pwd|mnemonic|seed[-_ ]?phrase|secrets?|token|credentials?|authorization|cookies?|signature|' +
  '(?:api|access|private|secret|signing|encryption|account|license|auth|ssh|master|subscription)[-_ ]?keys?|card[-_ ]?number';

/** Names that are secrets only as a word of their own. */
const WORD = 'auth|bearer|pass|pin|otp|cvv|cvc|jwt|sig|ssn';

/** A field whose whole value is left out of the log. */
export const SECRET_FIELD = /* @__PURE__ */ new RegExp(
  `(?:${NAME}|(?:^|[-_ ])(?:${WORD}))(?:[-_ ]?(?:value|pem|hash|confirm\\w*|\\d+))?$`,
  'i',
);

/** Secrets inside text. The first group is kept. */
export const SECRET_SHAPES: readonly RegExp[] = [
  /(-----BEGIN [A-Z ]*PRIVATE KEY)[^]*/g,
  /((?:authorization|cookie): *)[^\n"']+/gi,
  /(\b(?:[Bb]earer +|Basic +(?![a-z]+\b)))[\w.~+/=-]{8,}/g,
  /(:\/\/[^\s/:@]*:)[^\s/]+(?=@)/g,
  /( (?:-u|--user) +["']?[^\s:]+:)[^\s"']+/g,
  /(\/bot\d+:|hooks\.slack\.com\/|\/api\/webhooks\/)[\w/-]+/g,
  /* @__PURE__ */ new RegExp(
    `((?:${NAME}|\\b(?:${WORD})|[?&]key)\\\\?["']? *[=:] *|--(?:${NAME}) +)(?:\\\\?"[^"]*|'[^']*|[^\\s&]+)`,
    'gi',
  ),
  /()\b(?:[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_|hf_|AIza|A[KS]IA|eyJ)[\w.-]{12,}/g,
];
