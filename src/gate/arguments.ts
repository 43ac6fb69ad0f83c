import { defuse } from '../text/defuse.js';
import { stripInvisible } from '../text/index.js';
import { isRecord, isStandardSchema, toJsonValue } from '../tools/json-schema.js';
import type { JsonSchema, StandardSchema } from '../tools/tool.js';
import { DEFAULT_TIMEOUT_MS, inTime } from './deadline.js';
import { refuse } from './refusals.js';
import { compileJsonSchema } from '../tools/run/schema/validator.js';
import type { Refusal } from './types.js';

/** `size` is known for a copy: its JSON is no shorter, and only a few times longer. */
export type CheckedArguments = { ok: true; value: unknown; size?: number } | Refusal;

/** Far above what a model can write in one call. */
const MAX_ARGUMENT_CHARS = 10_000_000;
/** Checks, logs and tools all recurse over arguments. */
const MAX_DEPTH = 100;
const MAX_ISSUES = 5;
const MAX_ISSUE_CHARS = 200;

/** A schema's transform may make values that JSON would empty or reject, and an approval must cover them too. */
export function describeTransformed(value: unknown): unknown {
  if (value instanceof Map || value instanceof Set) return [...value];
  const isUnwritable = typeof value === 'bigint' || typeof value === 'function' || value instanceof RegExp;
  // oxlint-disable-next-line typescript/no-base-to-string -- each of these has a form of its own
  return isUnwritable || (typeof value === 'number' && !Number.isFinite(value)) ? String(value) : toJsonValue(value);
}

/** Copies arguments as plain JSON, so that what is checked, shown and run is one value that no one else holds. */
export function copyArguments(args: unknown, convert: (value: unknown) => unknown = toJsonValue): CheckedArguments {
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

/**
 * Makes the check for one tool's arguments. It resolves to the value to run with, which a Standard Schema may have
 * transformed, and never rejects. A JSON Schema is read now and compiled on first use.
 */
export function createArgumentCheck(
  schema: JsonSchema | StandardSchema | undefined,
): (args: unknown, timeoutMs?: number) => Promise<CheckedArguments> {
  const validate = validatorFor(schema);
  return async (args, timeoutMs = DEFAULT_TIMEOUT_MS) => {
    try {
      const result = await inTime(validate(args), timeoutMs);
      if (!result.issues) return { ok: true, value: result.value };
      const lines = result.issues.slice(0, MAX_ISSUES).map(({ path = [], message }) => {
        const place = path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
        return `${place || 'arguments'}: ${message}`.replace(/\s+/g, ' ').slice(0, MAX_ISSUE_CHARS);
      });
      // These quote keys and values, which a stranger may have dictated, and no frame goes round them.
      return refuse('invalid_arguments', { detail: defuse(stripInvisible(lines.join('\n'))) });
    } catch (cause) {
      return refuse('invalid_schema', { hint: 'inputSchema is broken or took too long: see cause.', cause });
    }
  };
}

/** A JSON Schema is read now, and compiled when it is first needed. */
export function validatorFor(schema: JsonSchema | StandardSchema | undefined): StandardSchema['~standard']['validate'] {
  if (isStandardSchema(schema)) return (args) => schema['~standard'].validate(args);
  const json = JSON.stringify(schema ?? {});
  let validate: ReturnType<typeof compileJsonSchema> | undefined;
  return (args) => (validate ??= compileJsonSchema(json))(args);
}
