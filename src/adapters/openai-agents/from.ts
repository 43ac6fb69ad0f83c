import { checkList } from '../../core/options.js';
import type { Tool, ToolContext } from '../../tools/index.js';
import { isRecord } from '../../tools/internal.js';
import { asText, Channel, splitMedia, type Part } from '../relay.js';
import { fromStrictSchema } from './schema.js';
import type { OpenAiAgentsFunctionTool, OpenAiAgentsTool } from './types.js';

interface Invocation {
  runContext: unknown;
  details: object | undefined;
  hasPaused?: boolean;
}

export const channel = /* @__PURE__ */ new Channel<OpenAiAgentsFunctionTool, Invocation>();

/** What `agent.asTool()` makes can be listened to. Its output is empty when the agent has paused. */
export function isAgentTool(tool: object | undefined): boolean {
  return tool !== undefined && 'on' in tool;
}

export function ungateable(what: string): TypeError {
  return new TypeError(
    `${what} would run outside the gate. Give function tools to fromOpenAiAgents and MCP servers to toolsFromMcp. ` +
      'Give a hosted or built-in tool to an agent of its own, and put agent.asTool() behind the gate.',
  );
}

/**
 * Takes the function tools of an OpenAI Agents app for `createGate`. Their approval settings, `isEnabled` and
 * guardrails are kept. A hosted or built-in tool is a `TypeError`, since the SDK offers no way to stop or hide it.
 *
 * @example
 * ```ts
 * import { createGate } from 'agent-cordon';
 * import { fromOpenAiAgents, type OpenAiAgentsTool } from 'agent-cordon/openai-agents';
 *
 * declare const sendEmail: OpenAiAgentsTool; // made with tool() from '@openai/agents'
 *
 * const gate = createGate({ tools: fromOpenAiAgents([sendEmail]) });
 * ```
 */
export function fromOpenAiAgents(tools: readonly OpenAiAgentsTool[]): Tool[] {
  return checkList('tools', tools).map((given) => {
    if (given.type !== 'function') throw ungateable(`The tool ${given.name}`);
    const original = given as OpenAiAgentsFunctionTool;
    const { name, description, parameters, strict } = original;
    const inputSchema = strict ? fromStrictSchema(parameters) : parameters;
    return channel.attach(
      { name, description, inputSchema, execute: (args, context) => run(original, args, context) },
      original,
    );
  });
}

async function run(
  original: OpenAiAgentsFunctionTool,
  args: unknown,
  context: ToolContext | undefined,
): Promise<unknown> {
  const relay = channel.relayOf(context);
  // The SDK keeps state on the details object under hidden keys, which a spread would lose.
  const details: unknown = Object.create(Object.prototype, {
    ...Object.getOwnPropertyDescriptors(relay?.options.details ?? {}),
    signal: { value: context?.signal, enumerable: true },
  });
  const output = await original.invoke(relay?.options.runContext ?? { context: {} }, JSON.stringify(args), details);

  if (relay) relay.options.hasPaused = output === '' && isAgentTool(original);

  const parts: unknown[] = Array.isArray(output) ? output : [output];
  const isStructured = (part: unknown): boolean =>
    isRecord(part) && (isMedia(part) || (part.type === 'text' && typeof part.text === 'string'));
  if (parts.length === 0 || !parts.every(isStructured) || 'outputSchema' in original) return output;
  const { text, media } = splitMedia(parts, isMedia);
  if (relay && media.length > 0) {
    relay.rebuild = (released) => [...(released ? [{ type: 'text', text: asText(released) }] : []), ...media];
  }
  return text;
}

/** Only what the SDK itself takes for an image or a file: anything else it would print, unframed. */
function isMedia(part: Part): boolean {
  if (part.type !== 'image' && part.type !== 'file') return false;
  const olderForm = part.type === 'image' ? { data: part.data, url: part.imageUrl, fileId: part.fileId } : undefined;
  const body = part[part.type] ?? olderForm;
  const { data, url, id, fileId, filename, mediaType } = isRecord(body) ? body : { url: body };
  const isText = (value: unknown): boolean => typeof value === 'string' && value !== '';
  const hasData = isText(data) || (data instanceof Uint8Array && data.length > 0);
  return [url, id, fileId].some(isText) || (hasData && (part.type === 'image' || [filename, mediaType].every(isText)));
}
