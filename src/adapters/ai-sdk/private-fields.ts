// Every use of what the AI SDK and its providers do not document. Each has a test against the real packages.
import type { JsonSchema } from '../../tools/index.js';
import type { AiSdkTool } from './types.js';

/** What the SDK's `jsonSchema()` makes, which it shows and does not check. Should the marks change, the SDK throws. */
export function uncheckedSchema(jsonSchema: JsonSchema): object {
  // Mastra knows such a schema by `_type`.
  return { [Symbol.for('vercel.ai.schema')]: true, _type: undefined, jsonSchema, validate: undefined };
}

/** Should the mark change, a search counts as any tool whose kind is unknown, whose results mark the session. */
export function isToolSearch(tool: AiSdkTool): boolean {
  return Reflect.get(tool, Symbol.for('vercel.ai.toolSearch')) === true;
}

/** The property is not enumerable. Should it change, a copy of the tool lacks it and the SDK will not call through it. */
export function toolCallerOf(tool: AiSdkTool): { type: string } | undefined {
  return Reflect.get(tool, 'experimental_toolCaller') as { type: string } | undefined;
}

/** OpenAI's tools that run on the host, and the result with which each reports a failure, if it has one. */
const TYPED_TOOLS: Readonly<Record<string, ((message: string) => object) | undefined>> = {
  'openai.shell': (stderr) => ({ output: [{ stdout: '', stderr, outcome: { type: 'exit', exitCode: 1 } }] }),
  'openai.local_shell': (output) => ({ output }),
  'openai.apply_patch': (output) => ({ status: 'failed', output }),
  'openai.computer': undefined,
};

/** OpenAI takes the result of such a tool only in the tool's own shape. Should an id change, the result is framed whole. */
export function hasTypedResult(tool: AiSdkTool | undefined): boolean {
  return tool?.type === 'provider' && Object.hasOwn(TYPED_TOOLS, Reflect.get(tool, 'id') as string);
}

export function typedFailure(tool: AiSdkTool | undefined, message: string): object | undefined {
  return hasTypedResult(tool) ? TYPED_TOOLS[Reflect.get(tool!, 'id') as string]?.(message) : undefined;
}

/** The fields of those results that hold text for the model. */
export const TYPED_TEXT_FIELDS: readonly string[] = ['stdout', 'stderr', 'output'];
