import { truncateJson } from '../../text/index.js';
import { isRecord } from '../../tools/internal.js';
import { CODE_EXPRESSION, NAMED_VALUE, SECRET_FIELD, SECRET_SHAPES, STAND_IN } from './secrets.js';

/** For names, ids and sources, which a model or a stranger may choose. */
export const MAX_LABEL_CHARS = 200;
const MAX_LOGGED_CHARS = 2000;
const REDACTED = '[redacted]';

/** A secret that a cut would divide is recognised by what follows the cut. */
const LOOKAHEAD_CHARS = 1024;

/** The first `maxChars` of a text, without the secrets that it is seen to hold. */
export function redactText(whole: string, maxChars: number = Infinity): string {
  let text = whole.slice(0, maxChars + LOOKAHEAD_CHARS);
  // OPTIMIZATION: most keys and many values are one short word, which no shape matches.
  if (/^\w{0,14}$/.test(text)) return text.slice(0, maxChars);
  for (const shape of SECRET_SHAPES) text = text.replace(shape, `$1${REDACTED}`);
  return redactNamedValues(text).slice(0, maxChars);
}

function redactNamedValues(text: string): string {
  let output = '';
  let copied = 0;
  NAMED_VALUE.lastIndex = 0;
  for (let match = NAMED_VALUE.exec(text); match; match = NAMED_VALUE.exec(text)) {
    const [, label = '', certainName, value = ''] = match;
    const start = match.index + label.length;
    const isInQuery = /[?&][\w.-]*$/.test(text.slice(Math.max(0, match.index - 32), match.index + 1));
    const isInSentence = /^ [a-z]/i.test(text.slice(NAMED_VALUE.lastIndex, NAMED_VALUE.lastIndex + 2));
    if (isSecretValue({ label, value, isCertain: certainName !== undefined, isInQuery, isInSentence })) {
      output += text.slice(copied, start) + REDACTED;
      copied = NAMED_VALUE.lastIndex;
    } else {
      // A value that stays may hold another name, as in `auth=login(password="…")`.
      NAMED_VALUE.lastIndex = Math.max(start, NAMED_VALUE.lastIndex - LOOKAHEAD_CHARS);
    }
  }
  return output + text.slice(copied);
}

interface NamedValue {
  /** The end of the name, with the sign after it. */
  label: string;
  /** With its opening quote, if it has one. */
  value: string;
  /** Whether the name has no other use than for a secret. */
  isCertain: boolean;
  isInQuery: boolean;
  /** Whether more words follow on the line. */
  isInSentence: boolean;
}

/** Tells a secret from source code, test output and prose that use the same name. */
function isSecretValue({ label, value, isCertain, isInQuery, isInSentence }: NamedValue): boolean {
  const bare = value.replace(/^\\?["']/, '');
  if (STAND_IN.test(bare)) return false;
  if (isInQuery || label.startsWith('--') || /^[A-Z\d_]+=$/.test(label)) return true;
  const isQuoted = bare !== value;
  if (!isQuoted && (CODE_EXPRESSION.test(bare) || isSecretName(bare.replace(/[,;)\\]{1,8}$/, '')))) return false;
  if (isCertain) return isQuoted || !(isInSentence && label.includes(':') && /^[A-Za-z]+$/.test(bare));
  // Under a doubtful name only a number or a random-looking value counts, and no words joined by underscores.
  return (
    /^\d{3,}\W*$/.test(bare) ||
    (/^[\w.~+/=-]{6}/.test(bare) &&
      /^\S*(?:\d[A-Za-z]|[a-z]\d|[a-z][A-Z]{2}|\d{4})/.test(bare) &&
      !/^(?:[a-z]+_){2}|^test/i.test(bare))
  );
}

function isSecretName(name: string): boolean {
  return SECRET_FIELD.test(/[A-Z]/.test(name) ? name.replace(/[a-z](?=[A-Z])/g, '$&_') : name);
}

function redact(value: unknown): unknown {
  if (typeof value === 'string') return redactText(value);
  if (Array.isArray(value)) {
    // A header as a pair, or a flag in a list of words.
    const isSecret = (label: unknown): boolean =>
      typeof label === 'string' && (value.length === 2 || label[0] === '-') && SECRET_FIELD.test(label);
    return value.map((item, index) => (isSecret(value[index - 1]) ? REDACTED : redact(item)));
  }
  if (!isRecord(value)) return value;
  // Headers and variables often come as { name, value }.
  const label = value.name ?? value.key;
  return Object.fromEntries(
    Object.keys(value).map((key) => {
      const name = key === 'value' && typeof label === 'string' ? label : key;
      return [redactText(key), isSecretName(name) ? REDACTED : redact(value[key])];
    }),
  );
}

/** A copy of the arguments that is fit for a log. Cutting comes first, so that the cost is bounded too. */
export function loggableArguments(
  { value, size = Infinity }: { value: unknown; size?: number },
  maxChars: number = MAX_LOGGED_CHARS,
): unknown {
  const fits = size <= maxChars && JSON.stringify(value).length <= maxChars;
  return redact(fits ? value : JSON.parse(truncateJson(value, { maxChars }).text));
}
