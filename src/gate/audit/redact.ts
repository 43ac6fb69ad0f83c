import { truncateJson } from '../../text/index.js';
import { isRecord } from '../../tools/json-schema.js';
import { SECRET_FIELD, SECRET_SHAPES } from './secrets.js';

/** For names, ids and sources, which a model or a stranger may choose. */
export const MAX_LABEL_CHARS = 200;
const MAX_LOGGED_CHARS = 2000;
const REDACTED = '[redacted]';

/** The first `maxChars` of a text, without the secrets that it is seen to hold. */
export function redactText(whole: string, maxChars: number = Infinity): string {
  const text = whole.slice(0, maxChars);
  // OPTIMIZATION: most keys and many values are one short word, which no shape matches.
  if (/^\w{0,14}$/.test(text)) return text;
  return SECRET_SHAPES.reduce(
    (rest, shape) => (rest.search(shape) < 0 ? rest : rest.replace(shape, `$1${REDACTED}`)),
    text,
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
