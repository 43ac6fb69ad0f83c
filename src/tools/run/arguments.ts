import { isRecord, toJsonValue } from '../json-schema.js';
import { refuse, type Refusal } from './refusals.js';

/** `size` is a measure of the copy: its JSON is no shorter, and only a few times longer. */
export type CopiedArguments = { ok: true; value: unknown; size: number } | Refusal;

/** Far above what a model can write in one call. */
const MAX_ARGUMENT_CHARS = 10_000_000;
/** Checks, logs and tools all recurse over arguments. */
const MAX_DEPTH = 100;

/** A schema's transform may make values that JSON would empty or reject, and an approval must cover them too. */
export function describeTransformed(value: unknown): unknown {
  if (value instanceof Map || value instanceof Set) return [...value];
  const isUnwritable = typeof value === 'bigint' || typeof value === 'function' || value instanceof RegExp;
  // oxlint-disable-next-line typescript/no-base-to-string -- each of these has a form of its own
  return isUnwritable || (typeof value === 'number' && !Number.isFinite(value)) ? String(value) : toJsonValue(value);
}

/** Copies arguments as plain JSON, so that what is checked, shown and run is one value that no one else holds. */
export function copyArguments(args: unknown, convert: (value: unknown) => unknown = toJsonValue): CopiedArguments {
  let budget = MAX_ARGUMENT_CHARS;

  function copy(raw: unknown, depth: number): unknown {
    const value = convert(raw);
    budget -= typeof value === 'string' ? value.length : 1;
    if (budget < 0 || depth > MAX_DEPTH) throw new RangeError();
    if (Array.isArray(value)) return Array.from(value, (item) => copy(item ?? null, depth + 1));
    if (isRecord(value)) {
      let result: Record<string, unknown> = {};
      for (const key of Object.keys(value)) {
        const item = value[key];
        budget -= key.length;
        if (item === undefined) continue;
        // Assigning to this key would set the prototype. A computed key in a literal stays data.
        if (key === '__proto__') result = { ...result, [key]: copy(item, depth + 1) };
        else result[key] = copy(item, depth + 1);
      }
      return result;
    }
    if (typeof value === 'string' || typeof value === 'boolean' || value === null || Number.isFinite(value))
      return value;
    throw new TypeError();
  }

  try {
    return { ok: true, value: copy(args ?? {}, 0), size: MAX_ARGUMENT_CHARS - budget };
  } catch {
    const detail = `They must be JSON, within ${MAX_ARGUMENT_CHARS} characters and ${MAX_DEPTH} levels.`;
    return refuse('invalid_arguments', { detail });
  }
}
