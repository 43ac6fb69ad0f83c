import { withDeadline } from '../../core/deadline.js';
import { stripInvisible } from '../../text/index.js';
import { defuse, frameDelimited } from '../../text/internal.js';
import { isStandardSchema, toJsonSchema } from '../json-schema.js';
import { argumentNameRestorer } from '../portable-schema.js';
import type { JsonSchema, StandardResult, StandardSchema, Tool } from '../tool.js';
import { copyArguments } from './arguments.js';
import { DEFAULT_TIMEOUT_MS } from './execute.js';
import { refuse, type Refusal } from './refusals.js';
import { repairArguments } from './repair.js';
import { compileJsonSchema } from './schema/validator.js';

export type CheckedArguments = { ok: true; value: unknown } | Refusal;

/** Resolves to the value to run with, which a Standard Schema may have transformed. It never rejects. */
export type ArgumentCheck = (args: unknown, timeoutMs?: number) => Promise<CheckedArguments>;

const MAX_ISSUES = 5;
const MAX_ISSUE_CHARS = 200;
/** Room for the issues and their frame. */
const MAX_DETAIL_CHARS = 1500;

/** Makes the check for one tool's arguments, which must be a copy made by `copyArguments`. */
export function createArgumentCheck({
  name,
  inputSchema,
  server,
}: Pick<Tool, 'name' | 'inputSchema' | 'server'>): ArgumentCheck {
  const validate = validatorFor(inputSchema);
  let restoreNames: ((args: unknown) => unknown) | undefined;

  async function validateOrRepair(given: unknown): Promise<StandardResult<unknown>> {
    const args = (restoreNames ??= argumentNameRestorer(toJsonSchema(inputSchema) ?? {}))(given);
    // A schema may change its input in place, so it gets a copy of its own.
    const copy = isStandardSchema(inputSchema) ? copyArguments(args) : undefined;
    const result = await validate(copy?.ok ? copy.value : args);
    if (!result.issues) return result;
    const repaired = repairArguments(args, toJsonSchema(inputSchema));
    return repaired === args ? result : validate(repaired);
  }

  return async (args, timeoutMs = DEFAULT_TIMEOUT_MS) => {
    try {
      const result = await withDeadline(timeoutMs, undefined, () => validateOrRepair(args));
      if (!result.issues) return { ok: true, value: result.value };
      const lines = result.issues.slice(0, MAX_ISSUES).map(({ path = [], message }) => {
        const place = path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
        return `${place || 'arguments'}: ${message}`.replace(/\s+/g, ' ').slice(0, MAX_ISSUE_CHARS);
      });
      // The issues quote keys that a stranger may have dictated, and a server's own words from its schema.
      const issues = lines.join('\n');
      const detail = server ? frameDelimited(issues, name, MAX_DETAIL_CHARS) : defuse(stripInvisible(issues));
      return refuse('invalid_arguments', { detail });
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
