import { badOption } from '../../core/options.js';
import { auditTool } from '../audit/audit-tool.js';
import { sha256 } from '../../core/digest.js';

/** The strictest of the model APIs take names of at most 64 letters, digits, underscores and hyphens. */
const MAX_NAME_CHARS = 64;
const MAX_PREFIX_CHARS = 32;
const DIGEST_CHARS = 8;

/** A prefix holds no `__` and does not end in `_`, so the first `__` of a name always ends it. */
function isPrefix(text: unknown): boolean {
  return typeof text === 'string' && text.length <= MAX_PREFIX_CHARS && /^[a-z\d]+(?:[_-][a-z\d]+)*$/i.test(text);
}

export function checkPrefix(prefix: string | undefined): string | undefined {
  if (prefix === undefined || isPrefix(prefix)) return prefix;
  return badOption('prefix', `up to ${MAX_PREFIX_CHARS} letters and digits, with single _ or - between them`, prefix);
}

/** Makes a prefix of `plain` if it is fit to be one, and else of what can be kept of it and a digest of `identity`. */
export async function prefixFrom(plain: string, identity: string = plain): Promise<string> {
  const words = plain.slice(0, MAX_PREFIX_CHARS - DIGEST_CHARS - 1).match(/[a-z\d]+/gi) ?? [];
  const digest = await digestOf(identity);
  const prefix = isPrefix(plain) ? plain : [...words, digest].join('-');
  // A stranger chose these words, and the model would read them in every name.
  return auditTool({ name: prefix }).every(({ severity }) => severity === 'lint') ? prefix : digest;
}

/** `prefix__name`. A name that had to be altered to fit ends in a digest, so that it stays distinct. */
export async function prefixedName(prefix: string, name: string): Promise<string> {
  // Gemini takes no name that begins with a digit. The prefix itself stays as it is, since pins are stored under it.
  const whole = `${prefix.replace(/^\d/, '_$&')}__${name}`;
  if (whole.length <= MAX_NAME_CHARS && /^[\w-]+$/.test(whole)) return whole;
  return `${whole.slice(0, MAX_NAME_CHARS - DIGEST_CHARS - 1).replace(/[^\w-]/g, '_')}_${await digestOf(name)}`;
}

async function digestOf(text: string): Promise<string> {
  return (await sha256(text)).slice(0, DIGEST_CHARS);
}
