// One schema that a provider does not take makes it reject the whole request, with every other tool in it.
import { isJsonObject, resolveReference } from './json-schema.js';
import { updateExclusiveBounds } from './run/schema/dialects.js';
import type { JsonSchema } from './tool.js';

type Schema = Record<string, unknown>;

const COMBINERS = ['allOf', 'anyOf', 'oneOf'];
/** OpenAI takes none of these at the top of a schema, and Anthropic none of the combiners. */
const NOT_AT_TOP = [...COMBINERS, 'not', 'enum', 'const', 'if', 'then', 'else', '$ref'];
const SCHEMA_MAPS = ['properties', 'patternProperties', '$defs', 'definitions'];
const SCHEMA_VALUES = [...COMBINERS, 'prefixItems', 'items', 'additionalProperties', 'not'];

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/**
 * The form of an input schema that OpenAI, Anthropic and Gemini all accept. It is for showing to a model: it may allow
 * more than `schema` does, and arguments are still checked against `schema` itself.
 */
export function portableSchema(schema: JsonSchema = {}): JsonSchema {
  const top: Schema = { ...schema, ...flatten(schema, schema, new Set()), type: 'object' };
  for (const keyword of NOT_AT_TOP) delete top[keyword];
  if (listOf(top.required).length === 0 && !Array.isArray(schema.required)) delete top.required;
  const shown = repair(top) as Schema;
  const names = portableNames(Object.keys(top.properties as Schema));
  if (names.size === 0) return shown;
  const required = Array.isArray(shown.required) && {
    required: shown.required.map((name: string) => names.get(name) ?? name),
  };
  return { ...shown, properties: renamed(shown.properties as Schema, names), ...required };
}

/** Returns a function that gives arguments their own names back, where {@link portableSchema} showed others. */
export function argumentNameRestorer(schema: JsonSchema): (args: unknown) => unknown {
  const shown = portableNames(Object.keys(flatten(schema, schema, new Set()).properties));
  const names = new Map([...shown].map(([own, portable]) => [portable, own]));
  return (args) => (names.size > 0 && isJsonObject(args) ? renamed(args, names) : args);
}

/** Anthropic takes only such names for arguments, and so not `$filter` or `ids[]`. */
const PORTABLE_NAME = /^[\w.-]{1,64}$/;

function portableNames(names: readonly string[]): Map<string, string> {
  const taken = new Set(names);
  const portable = new Map<string, string>();
  for (const name of names.filter((each) => !PORTABLE_NAME.test(each))) {
    const stem = name.replace(/[^\w.-]/g, '_').slice(0, 56) || '_';
    let candidate = stem;
    for (let count = taken.size; taken.has(candidate); count++) candidate = `${stem}${count}`;
    taken.add(candidate);
    portable.set(name, candidate);
  }
  return portable;
}

function renamed(object: Schema, names: ReadonlyMap<string, string>): Schema {
  return Object.fromEntries(Object.entries(object).map(([name, value]) => [names.get(name) ?? name, value]));
}

/** The arguments of all of a schema's branches as one list. One is required only if no alternative does without it. */
function flatten(schema: unknown, root: JsonSchema, seen: Set<unknown>): { properties: Schema; required: unknown[] } {
  if (!isJsonObject(schema) || seen.has(schema)) return { properties: {}, required: [] };
  seen.add(schema);
  const branchesOf = (branches: unknown[]): ReturnType<typeof flatten>[] =>
    branches.map((branch) => flatten(branch, root, seen));
  const always = branchesOf([...listOf(schema.allOf), resolveReference(schema.$ref, root)]);
  const alternatives = branchesOf([...listOf(schema.anyOf), ...listOf(schema.oneOf)]);

  const forms = new Map<string, Map<string, unknown>>();
  for (const [name, form] of [...always, ...alternatives].flatMap(({ properties }) => Object.entries(properties))) {
    forms.set(name, (forms.get(name) ?? new Map<string, unknown>()).set(JSON.stringify(form), form));
  }
  const merged = [...forms].map(([name, all]) => [
    name,
    all.size > 1 ? { anyOf: [...all.values()] } : [...all.values()][0],
  ]);
  const counts = new Map<unknown, number>();
  for (const name of alternatives.flatMap(({ required }) => required)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const inEvery = [...counts.keys()].filter((name) => counts.get(name) === alternatives.length);
  return {
    properties: {
      ...(Object.fromEntries(merged) as Schema),
      ...(isJsonObject(schema.properties) && schema.properties),
    },
    required: [...new Set([...listOf(schema.required), ...always.flatMap(({ required }) => required), ...inEvery])],
  };
}

/** A copy in the spelling of draft 2020-12, which Anthropic insists on, and without the gaps that the others reject. */
function repair(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(repair);
  if (!isJsonObject(value)) return value;
  const schema = { ...value };
  if (Array.isArray(schema.items)) {
    Object.assign(schema, { prefixItems: schema.items, items: schema.additionalItems });
    delete schema.additionalItems;
  }
  if ([schema.type].flat().includes('array') && !isJsonObject(schema.items)) schema.items = {};
  if (schema.type === 'object') schema.properties ??= {};
  updateExclusiveBounds(schema);
  if (!Array.isArray(schema.required)) delete schema.required;
  else if (isJsonObject(schema.properties)) {
    // Gemini rejects a required argument that is not described.
    const missing = schema.required.filter(
      (name) => typeof name === 'string' && !Object.hasOwn(schema.properties as Schema, name),
    );
    schema.properties = { ...schema.properties, ...(Object.fromEntries(missing.map((name) => [name, {}])) as Schema) };
  }
  for (const keyword of SCHEMA_VALUES) if (keyword in schema) schema[keyword] = repair(schema[keyword]);
  for (const keyword of SCHEMA_MAPS) {
    const map = schema[keyword];
    if (isJsonObject(map))
      schema[keyword] = Object.fromEntries(Object.entries(map).map(([name, each]) => [name, repair(each)]));
  }
  return schema;
}
