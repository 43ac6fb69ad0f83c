import { toJsonSchema } from './json-schema.js';
import type { JsonSchema, Tool, ToolDefinition } from './tool.js';

/** The hints that MCP and WebMCP have between them. Each is stated, since their defaults differ. */
export interface Hints {
  readOnlyHint: boolean;
  destructiveHint: boolean;
  idempotentHint: boolean;
  openWorldHint: boolean;
  untrustedContentHint: boolean;
  consequentialHint: boolean;
}

/** What to tell others about a tool of ours. Its own annotations settle only what its risk and flags leave open. */
export function hintsFor(tool: Omit<Tool, 'execute'>): Hints {
  const { annotations: own, untrustedOutput = true } = tool;
  const risk = tool.risk ?? (own?.readOnlyHint === true ? 'read' : 'unknown');
  const admitsChange =
    !!tool.writingArguments?.length ||
    own?.readOnlyHint === false ||
    own?.destructiveHint === true ||
    own?.consequentialHint === true;
  const readOnlyHint = !admitsChange && (risk === 'read' || (risk === 'network' && own?.readOnlyHint === true));
  const isMild = risk === 'read' || risk === 'network' || risk === 'write';
  const isContained = risk !== 'network' && risk !== 'execute' && risk !== 'unknown';
  const untrustedContentHint = untrustedOutput || own?.untrustedContentHint === true;
  return {
    readOnlyHint,
    // To MCP, "not destructive" promises that a tool only adds. The class `write` does not: it may overwrite.
    destructiveHint: !readOnlyHint && !(isMild && own?.destructiveHint === false),
    idempotentHint: own?.idempotentHint ?? readOnlyHint,
    openWorldHint: !isContained || (own?.openWorldHint ?? (untrustedContentHint || !readOnlyHint)),
    untrustedContentHint,
    consequentialHint: !readOnlyHint && !(isMild && own?.consequentialHint === false),
  };
}

/** The schema to publish for a tool of ours. Both protocols pass arguments as one object. */
export function publishedSchema({ name, inputSchema }: ToolDefinition): JsonSchema {
  const schema = toJsonSchema(inputSchema ?? { properties: {} });
  if (schema && (schema.type ?? 'object') === 'object') return { ...schema, type: 'object' };
  throw new TypeError(`The inputSchema of ${name} must describe an object, and have a JSON Schema form`);
}
