// What counts as a secret in a log. Names are the sources of regular expressions, matched in any case.

/** How the name of a secret ends, with any separator. `max_tokens` and `author` are not secrets. */
const CERTAIN_NAME =
  'pass[-_ ]?(?:word|wd|phrase|code)s?|mnemonic|seed[-_ ]?phrase|secrets?|credentials?|card[-_ ]?number|' +
  '(?:api|access|private|secret|signing|encryption|account|license|auth|ssh|master|subscription|app|admin|service|' +
  'client|consumer|deploy|session|webhook)[-_ ]?keys?|(?:api|access|auth|refresh|session|bot|id)[-_ ]?token';

/** Names that programs and their output also use for other things: a parser's token, a function's signature. */
const LIKELY_NAME = 'pwd|token|authorization|cookies?|signature';

/** Names that are secrets only as a word of their own. */
const WORD = 'auth|bearer|pass|pin|otp|cvv|cvc|jwt|sig|ssn';

/** Any other key is taken for a service's, as in `STRIPE_KEY`, unless it is one of these. */
const PLAIN_KEY =
  'primary|foreign|sort|partition|cache|public|publishable|row|object|issue|project|space|idempotency|group|index|' +
  'unique|lookup|hot|map|dict|field|item|parent|translation|storage|routing|shard|range|hash|search|filter|order|' +
  'file|s3|board|epic|meta|config|setting|property|flag|tag|label|message|data|the|this|by|has|get|to|modifier';

const SERVICE_KEY = `[a-z\\d][-_](?<!(?:^|[^a-z])(?:${PLAIN_KEY})[-_])key`;

/** A field whose whole value is left out of the log. */
export const SECRET_FIELD = /* @__PURE__ */ new RegExp(
  `(?:${CERTAIN_NAME}|${LIKELY_NAME}|${SERVICE_KEY}|(?:^|[-_ ])(?:${WORD}))(?:[-_ ]?(?:value|pem|hash|confirm\\w*|\\d+))?$`,
  'i',
);

/** A secret's name with a value, in text. Its groups: all before the value, the name if it is a certain one, the value. */
export const NAMED_VALUE = /* @__PURE__ */ new RegExp(
  `((?:(${CERTAIN_NAME})|${LIKELY_NAME}|${SERVICE_KEY}|(?<![a-z\\d])(?:${WORD})|[?&]key)\\\\?["']? {0,8}[=:](?![=:]) {0,8}|` +
    `--(?:${CERTAIN_NAME}|${LIKELY_NAME}) +(?!-))(\\\\?"[^"\\n]*|'[^'\\n]*|[^\\s&]+)`,
  'gi',
);

/** Secrets that their form gives away. The first group is kept. */
export const SECRET_SHAPES: readonly RegExp[] = [
  /(-----BEGIN [A-Z ]*PRIVATE KEY)[^]*/g,
  /(authorization: *(?=\w+ \S)|cookie: *(?=[\w.-]+=))[^\n"']+/gi,
  /(\b(?:[Bb]earer|Basic) +(?![A-Za-z][a-z]+\b))[\w.~+/=-]{8,}/g,
  // A password in a URL, which may hold `/` and `@`. Digits before a `/` are a port.
  /(:\/\/[^\s/:@[]{0,256}:(?!\d{1,5}[/?#]))[^\s"']{1,1024}(?=@)/g,
  // The same in a URL that was cut short, before its `@`.
  /(:\/\/[^\s/:@.[]{0,256}:(?!\d{1,5}(?:[^\w]|$)|[$<{%[]))[^\s"'@]+(?![^\s"'])/g,
  // A token in the place of a user name.
  /(:\/\/)(?:[^\s/:@]{1,512}(?<=https?:\/\/[^\s/:@]+)|[^\s/:@]{16,512})(?=@|:(?:x-oauth-basic|\[redacted\])?@(?<=[^\s/:@]{16}:[^@]*@))/g,
  /( (?:-u|--user) +["']?[^\s:]+:)[^\s"']+/g,
  /(\/bot\d+:|hooks\.slack\.com\/|\/api\/webhooks\/)[\w/-]+/g,
  /()\b(?:[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_|hf_|AIza|A[KS]IA|eyJ)(?=[\w.-]{0,40}[A-Z\d])[\w.-]{12,}/g,
];

/** Values that only stand for a secret or say something about it: a constant, a type, a variable or a placeholder. */
export const STAND_IN =
  /^(?:(?:none|null|nil|undefined|true|false|str|string|bytes|int|bool|required|optional)\b|\$[A-Z_{(]|[<{%*[(]|$)/i;

/** A call, an index or a chain of properties. */
export const CODE_EXPRESSION = /^[A-Za-z_]+(?:\.[A-Za-z_]+)*(?:[([]|\.[A-Za-z_]+[,;)]*$)/;
