import type { JsonSchema, StandardSchema } from './tool.js';

/** Whether a schema of a tool describes its arguments or its result. */
type Side = 'input' | 'output';

/** The converter that Standard JSON Schema adds to `~standard`. */
type Converter = Record<Side, (options: { target: string; libraryOptions: object }) => JsonSchema>;

/** Whether a value is an object whose properties can be read by name. */
export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null;
}

/** Whether a value is what JSON calls an object, which an array is not. */
export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && !Array.isArray(value);
}

/** A copy that holds only what JSON can. */
export function copyJson<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value)) as Value;
}

/** What `JSON.stringify` writes in a value's place, such as the text of a date. */
export function toJsonValue(value: unknown): unknown {
  return isRecord(value) && typeof value.toJSON === 'function' ? value.toJSON() : value;
}

/** The part of `root` that a `$ref` such as `#/$defs/Address` points to. */
export function resolveReference($ref: unknown, root: unknown): unknown {
  if (typeof $ref !== 'string' || !/^#(?:\/|$)/.test($ref)) return undefined;
  return $ref
    .split('/')
    .slice(1)
    .reduce((parent, key) => (isRecord(parent) ? parent[key] : undefined), root);
}

/** Whether a value is a Standard Schema. Parsed JSON never is, since it cannot hold a function. */
export function isStandardSchema(value: unknown): value is StandardSchema {
  // ArkType's schemas are functions, so the type of the value itself says nothing.
  return typeof (value as Partial<StandardSchema> | null | undefined)?.['~standard']?.validate === 'function';
}

/**
 * A JSON Schema as it is, or a Standard Schema converted to draft 2020-12.
 * Undefined when there is no schema, or when its library cannot convert it.
 */
export function toJsonSchema(
  schema: JsonSchema | StandardSchema | undefined,
  side: Side = 'input',
): JsonSchema | undefined {
  if (!isStandardSchema(schema)) return schema;
  const { jsonSchema } = schema['~standard'] as { jsonSchema?: Converter };
  if (!jsonSchema) return withoutValidator(schema);
  try {
    // Without this option, one date field makes Zod give up on the whole schema.
    return jsonSchema[side]({ target: 'draft-2020-12', libraryOptions: { unrepresentable: 'any' } });
  } catch {
    return undefined;
  }
}

/** Some JSON Schemas carry a `~standard` validator too. A library's own schema object has methods besides. */
function withoutValidator(schema: StandardSchema): JsonSchema | undefined {
  const { '~standard': _validator, ...rest } = schema;
  const isData = 'type' in rest && Object.values(rest).every((value) => typeof value !== 'function');
  return isData && Object.getPrototypeOf(schema) === Object.prototype ? rest : undefined;
}
