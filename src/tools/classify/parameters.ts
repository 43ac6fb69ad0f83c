import { isRecord, resolveReference, toJsonSchema } from '../json-schema.js';
import type { ToolDefinition } from '../tool.js';
import { OPERATION_PARAMETER } from './nouns.js';
import { spaced } from './words.js';

/** One named argument of a tool. */
export interface Parameter {
  /** As the schema spells it. */
  key: string;
  /** In lower case, with a space between words. */
  name: string;
  schema: Readonly<Record<string, unknown>>;
  /** The strings that it is limited to. Empty if it takes any value. */
  choices: string[];
  /** Whether its format, or that of an alternative or an item, is a URI. */
  isUri: boolean;
  /** Whether it is a field of another argument. */
  nested: boolean;
}

/** A schema and those that it stands for: its alternatives, its items and the target of its `$ref`. */
function expand(schema: unknown, root: unknown, seen: Set<unknown>): Parameter['schema'][] {
  const schemas: Parameter['schema'][] = [];
  const queue = [schema];
  for (const next of queue) {
    if (!isRecord(next) || seen.has(next)) continue;
    seen.add(next);
    schemas.push(next);
    const { anyOf, oneOf, allOf, items, $ref } = next;
    for (const list of [anyOf, oneOf, allOf]) if (Array.isArray(list)) for (const item of list) queue.push(item);
    queue.push(items, resolveReference($ref, root));
  }
  return schemas;
}

/** Every argument that a tool's input schema names, at any depth. Each part of the schema is visited at most twice. */
export function parametersOf(tool: ToolDefinition): Parameter[] {
  const root = toJsonSchema(tool.inputSchema);
  const seen = new Set<unknown>();
  // Kept apart, so that `action` gets its choices even when an earlier argument refers to the same enum.
  const seenByOperations = new Set<unknown>();
  const parameters: Parameter[] = [];
  const objects = expand(root, root, seen).map((schema) => ({ schema, nested: false }));
  for (const { schema: object, nested } of objects) {
    if (!isRecord(object.properties)) continue;
    const entries = Object.entries(object.properties);
    for (const [key, value] of entries) {
      const name = spaced(key);
      const choices: string[] = [];
      let isUri = false;
      for (const schema of expand(value, root, OPERATION_PARAMETER.test(name) ? seenByOperations : seen)) {
        const values: unknown[] = Array.isArray(schema.enum) ? schema.enum : [schema.const];
        for (const choice of values) if (typeof choice === 'string') choices.push(choice);
        isUri ||= schema.format === 'uri';
        // A lone `params` or `request` object only wraps the real arguments.
        if (schema.properties) objects.push({ schema, nested: nested || entries.length > 1 });
      }
      parameters.push({ key, name, schema: isRecord(value) ? value : {}, choices, isUri, nested });
    }
  }
  return parameters;
}
