import { isRecord } from '../../json-schema.js';

/** One schema or subschema, of a copy that is ours to change. */
export type SchemaNode = Record<string, unknown>;

/** Keywords whose value is data, and no schema. */
const DATA = /^(?:const|enum|default|examples?|dependentRequired)$/;
/** Keywords whose value holds schemas under names of the author's choice, which may look like keywords. */
const NAMED = /^(?:properties|patternProperties|\$defs|definitions|dependentSchemas|dependencies|schemas)$/;

/** Lists every subschema, those under unknown keywords too, since a `$ref` can point anywhere. */
export function nodesOf(value: unknown): SchemaNode[] {
  if (Array.isArray(value)) return value.flatMap(nodesOf);
  if (!isRecord(value)) return [];
  const children = Object.entries(value).flatMap(([key, child]) =>
    DATA.test(key) ? [] : nodesOf(NAMED.test(key) && isRecord(child) ? Object.values(child) : child),
  );
  return [value, ...children];
}

/**
 * Rewrites a schema, in place, in the one dialect that the validator is run with: 2019-09 with `prefixItems`. A tool's
 * `$schema` is often absent or wrong, so each keyword goes by its own form. Throws for one that would go unchecked.
 */
export function unifyDialects(nodes: readonly SchemaNode[]): void {
  const isDraft4 = String(nodes[0]?.$schema).includes('draft-04');
  const ids = new Set<unknown>();
  for (const node of nodes) {
    if ('$dynamicRef' in node) throw new Error('$dynamicRef is not supported');
    // Serialisers write null for a keyword that is not set.
    for (const key of Object.keys(node)) if (node[key] === null && key !== 'const') delete node[key];
    // An annotation, as in the standard: asserting `uri` would refuse every address with a Cyrillic path.
    delete node.format;
    // After draft 4 an `id` is only a label, and generators repeat an `$id` wherever they inline its schema.
    if (!isDraft4) delete node.id;
    if (ids.size === ids.add(node.$id).size) delete node.$id;
    // OpenAPI 3.0.
    if (node.nullable === true && node.type) node.type = [node.type, 'null'].flat();
    updateExclusiveBounds(node);
    // Draft 3, which many still write: `required: true` on the property itself.
    if (typeof node.required === 'boolean') delete node.required;
    for (const [name, property] of Object.entries(node.properties ?? {})) {
      if (isRecord(property) && property.required === true) node.required = [node.required ?? [], name].flat();
    }
  }
}

/** In draft 4, `exclusiveMinimum` is a flag beside `minimum`. In later drafts it is the bound itself. */
export function updateExclusiveBounds(node: SchemaNode): void {
  for (const [exclusive, bound] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ] as const) {
    if (node[exclusive] === true && bound in node) node[exclusive] = node[bound];
    else if (typeof node[exclusive] === 'boolean') delete node[exclusive];
  }
}
