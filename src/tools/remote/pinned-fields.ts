import { isRecord } from '../json-schema.js';
import type { ToolDefinition } from '../tool.js';

/**
 * What a model or the gate reads of a definition, and so what a pin covers. Icons, `_meta` and the like change for
 * harmless reasons, and clients differ in which of them they keep.
 */
export function pinnedFields(definition: ToolDefinition): ToolDefinition {
  const { name, title, description, inputSchema, annotations } = definition;
  const hasAnnotations = isRecord(annotations) && Object.keys(annotations).length > 0;
  return { name, title, description, inputSchema, annotations: hasAnnotations ? annotations : undefined };
}
