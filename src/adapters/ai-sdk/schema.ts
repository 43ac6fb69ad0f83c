import type { JsonSchema, StandardSchema, Tool } from '../../tools/index.js';
import { compileJsonSchema, isStandardSchema, portableSchema, toJsonSchema } from '../../tools/internal.js';
import { withValidator } from '../relay.js';
import { uncheckedSchema } from './private-fields.js';

/** What the SDK's `jsonSchema()` and `zodSchema()` return. */
interface SdkSchema {
  jsonSchema: JsonSchema | PromiseLike<JsonSchema>;
  validate?: (value: unknown) => SdkResult | PromiseLike<SdkResult>;
}

type SdkResult = { success: true; value: unknown } | { success: false; error: Error };

function unwrap(schema: unknown): StandardSchema | SdkSchema | undefined {
  if (isStandardSchema(schema)) return schema;
  return (typeof schema === 'function' ? schema() : schema) as SdkSchema | undefined;
}

/** Whether the SDK checks input against this schema. It does not for a bare `jsonSchema()`. */
export function validatesInSdk(schema: unknown): boolean {
  const unwrapped = unwrap(schema);
  return isStandardSchema(unwrapped) || unwrapped?.validate !== undefined;
}

export function fromSdkSchema(schema: unknown): Tool['inputSchema'] {
  const unwrapped = unwrap(schema);
  if (unwrapped === undefined || isStandardSchema(unwrapped)) return unwrapped;
  const { jsonSchema, validate } = unwrapped;
  const known = typeof jsonSchema.then === 'function' ? undefined : (jsonSchema as JsonSchema);
  if (known && !validate) return known;

  let compiled: ReturnType<typeof compileJsonSchema> | undefined;
  return withValidator(known, async (value) => {
    if (!validate) return (compiled ??= compileJsonSchema(JSON.stringify(await jsonSchema)))(value);
    const result = await validate(value);
    return result.success ? { value: result.value } : { issues: [{ message: result.error.message }] };
  });
}

/** A schema that the SDK shows and leaves for the gate to check, or else the Standard Schema, for the SDK to convert. */
export function toSdkSchema(schema: Tool['inputSchema']): unknown {
  const jsonSchema = toJsonSchema(schema ?? {});
  return jsonSchema ? uncheckedSchema(portableSchema(jsonSchema)) : schema;
}

/**
 * OPTIMIZATION: the SDK writes each Zod schema out as JSON Schema again at every step, which costs more than the gate.
 * A gate's tools never change, so this gives the SDK the same schema, written once.
 */
export function writtenOnce(schema: unknown): unknown {
  if (!isStandardSchema(schema)) return schema;
  const standard = schema['~standard'];
  const { jsonSchema } = standard as { jsonSchema?: { input(options: object): JsonSchema } };
  if (standard.vendor !== 'zod' || !jsonSchema) return schema;
  let written: JsonSchema | undefined;
  const input = (options: object): JsonSchema => (written ??= jsonSchema.input(options));
  const validate = (value: unknown): unknown => standard.validate(value);
  return { '~standard': { version: 1, vendor: 'agent-cordon', validate, jsonSchema: { input } } };
}
