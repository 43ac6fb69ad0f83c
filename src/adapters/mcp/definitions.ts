// What MCP adds to a tool's definition.
import type { ToolDefinition } from '../../tools/index.js';
import { isRecord } from '../../tools/internal.js';

interface McpDefinition extends ToolDefinition {
  execution?: { taskSupport?: unknown };
  _meta?: { ui?: { visibility?: unknown } };
}

const STANDARD_ANNOTATIONS = ['title', 'readOnlyHint', 'destructiveHint', 'idempotentHint', 'openWorldHint'];

/** An MCP App has tools that only its own interface may call. */
export function isForModel(definition: McpDefinition | undefined): boolean {
  const visibility = definition?._meta?.ui?.visibility;
  return !Array.isArray(visibility) || visibility.includes('model');
}

export function runsOnlyAsTask({ execution }: McpDefinition): boolean {
  return execution?.taskSupport === 'required';
}

/** One SDK drops the annotations that MCP does not define and the other keeps them. A pin must hold through both. */
export function withStandardAnnotations(definition: ToolDefinition): ToolDefinition {
  const { annotations } = definition;
  if (!isRecord(annotations)) return definition;
  const standard = Object.entries(annotations).filter(([name]) => STANDARD_ANNOTATIONS.includes(name));
  return { ...definition, annotations: Object.fromEntries(standard) };
}
