import { checkList, checkString } from '../../core/options.js';
import type { Tool, ToolContext } from '../../tools/index.js';
import { Channel } from '../relay.js';
import { openResult } from './messages.js';
import { isGraphSignal } from './private-fields.js';
import type { LangChainTool } from './types.js';

export interface Relay {
  callId: string;
  /** The arguments as the model wrote them. A LangChain tool parses them itself, and must not parse them twice. */
  args: unknown;
  config: object | undefined;
  /** Set when the tool throws LangGraph's own signal, such as an interrupt, which must reach the graph. */
  signal?: unknown;
  /** Set if the tool made a message or a `Command`. It puts the gate's text in the place of the tool's. */
  rebuild?: ((text: string) => unknown) | undefined;
}

export const channel = /* @__PURE__ */ new Channel<object, Relay>();

export function isRunnable(tool: object): tool is LangChainTool {
  return typeof (tool as Partial<LangChainTool>).invoke === 'function';
}

/** A provider's tool is a bare description, and may have only a `type`, or one key, to go by. */
export function nameOf(tool: object): string {
  const { name, type } = tool as { name?: string; type?: string };
  return checkString("a tool's name", name ?? type ?? Object.keys(tool)[0]!);
}

/**
 * Takes the tools of a LangChain app for `createGate`. Artifacts, `Command` results and a tool's own `interrupt()` are
 * kept. A provider's built-in tool goes by its `name`, or else its `type`.
 *
 * @throws TypeError if `tools` is not a list of tools with names.
 *
 * @example
 * ```ts
 * import { createGate } from 'agent-cordon';
 * import { fromLangChain, type LangChainTool } from 'agent-cordon/langchain';
 *
 * declare const sendEmail: LangChainTool; // made with tool() from 'langchain'
 *
 * const gate = createGate({ tools: fromLangChain([sendEmail]) });
 * ```
 */
export function fromLangChain(tools: readonly (LangChainTool | Readonly<Record<string, unknown>>)[]): Tool[] {
  return checkList('tools', tools).map((original) => {
    const tool: Tool = { name: nameOf(original), execute: (args, context) => run(original, args, context) };
    if (isRunnable(original)) Object.assign(tool, { description: original.description, inputSchema: original.schema });
    return channel.attach(tool, original);
  });
}

async function run(original: object, checked: unknown, context: ToolContext | undefined): Promise<unknown> {
  if (!isRunnable(original)) throw new Error('This tool runs at the provider, and not here.');
  const relay = channel.relayOf(context);
  const { callId, args, config } = relay ?? { callId: crypto.randomUUID(), args: checked };
  try {
    const call = { type: 'tool_call', id: callId, name: original.name, args };
    const { content, rebuild } = openResult(
      await original.invoke(call, { ...config, signal: context?.signal }),
      callId,
    );
    if (relay) relay.rebuild = rebuild;
    return content;
  } catch (error) {
    if (!relay || !isGraphSignal(error)) throw error;
    relay.signal = error;
    return '';
  }
}
