import { checkList } from '../../core/options.js';
import type { Tool, ToolContext } from '../../tools/index.js';
import { isRecord } from '../../tools/internal.js';
import { splitMedia, type Part } from '../content.js';
import { Channel } from '../relay.js';
import { isToolSearch, namespaceOf, withSignal } from './private-fields.js';
import { fromStrictSchema } from './schema.js';
import type { OpenAiAgentsFunctionTool, OpenAiAgentsTool } from './types.js';

export interface Relay {
  runContext: unknown;
  details: object | undefined;
  /** The rest is set by the tool's side. */
  returned?: { value: unknown; media: Part[] };
  /** A tool handles its own errors. What it still throws, as with `errorFunction: null`, is meant to end the run. */
  fatal?: { error: unknown };
}

export const channel = /* @__PURE__ */ new Channel<OpenAiAgentsFunctionTool, Relay>();

export function ungateable(what: string): TypeError {
  return new TypeError(
    `${what} would run outside the gate. Give function tools to fromOpenAiAgents and MCP servers to toolsFromMcp. ` +
      'Give a hosted or built-in tool to an agent of its own, and put agent.asTool() behind the gate.',
  );
}

/**
 * Takes the function tools of an OpenAI Agents app for `createGate`. Their approval settings, `isEnabled` and
 * guardrails are kept. Where two namespaces have a tool of one name, the gate calls each `namespace__name`.
 *
 * @throws TypeError for a hosted or built-in tool other than `toolSearchTool()`: the SDK cannot stop or hide those.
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
  const names = checkList('tools', tools).map(({ name }) => name);
  return tools.map((given) => {
    const original = given as OpenAiAgentsFunctionTool;
    const execute: Tool['execute'] = (args, context) => run(original, args, context);
    if (isToolSearch(given)) {
      // It only reads the definitions of the agent's own tools.
      const flags = { risk: 'read', untrustedOutput: false, privateOutput: false } as const;
      return channel.attach({ name: given.name, ...flags, execute }, original);
    }
    if (given.type !== 'function') throw ungateable(`The tool ${given.name}`);
    const { description, parameters, strict } = original;
    const namespace = namespaceOf(original);
    const isShared = namespace !== undefined && names.indexOf(given.name) !== names.lastIndexOf(given.name);
    const name = isShared ? `${namespace}__${given.name}` : given.name;
    const inputSchema = strict ? fromStrictSchema(parameters) : parameters;
    return channel.attach({ name, description, inputSchema, execute }, original);
  });
}

async function run(
  original: OpenAiAgentsFunctionTool,
  args: unknown,
  context: ToolContext | undefined,
): Promise<unknown> {
  if (original.type !== 'function') throw new Error('This tool runs at the provider, and not here.');
  const relay: Relay = channel.relayOf(context) ?? { runContext: { context: {} }, details: undefined };
  let value: unknown;
  try {
    value = await original.invoke(relay.runContext, JSON.stringify(args), withSignal(relay.details, context?.signal));
  } catch (error) {
    // The gate words its own timeout, and the run goes on.
    if (!context?.signal?.aborted) relay.fatal = { error };
    throw error;
  }

  const parts: unknown[] = Array.isArray(value) ? value : [value];
  const isStructured = (part: unknown): boolean =>
    isRecord(part) && (isMedia(part) || (part.type === 'text' && typeof part.text === 'string'));
  const isContent = parts.length > 0 && parts.every(isStructured) && !('outputSchema' in original);
  const { text, media } = isContent ? splitMedia(parts, isMedia) : { text: value, media: [] };
  relay.returned = { value, media };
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
