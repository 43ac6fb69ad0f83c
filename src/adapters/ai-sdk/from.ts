import { badOption } from '../../core/options.js';
import type { Tool, ToolContext } from '../../tools/index.js';
import { isRecord } from '../../tools/internal.js';
import { splitMedia, type Part } from '../content.js';
import { Channel } from '../relay.js';
import { isToolSearch, toolCallerOf } from './private-fields.js';
import { fromSdkSchema } from './schema.js';
import type { AiSdkCallOptions, AiSdkModelOutput, AiSdkTool } from './types.js';

/** What a tool's own `toModelOutput` chose for the model. Only `content` goes through the gate. */
export interface Chosen {
  type: string;
  content: unknown;
  media: Part[];
}

export interface Relay {
  options: AiSdkCallOptions;
  /** Set by a tool that has `toModelOutput`. */
  converted?: { value: unknown; chosen: Chosen };
}

export const channel = /* @__PURE__ */ new Channel<AiSdkTool, Relay>();

/** Like a clock, such a tool changes nothing and brings in neither a stranger's text nor private data. */
const HARMLESS = { risk: 'read', untrustedOutput: false, privateOutput: false } as const;

const ASKING_NAME =
  /^ask$|^(?:ask|prompt) (?:for|user|human|questions?|confirmation|clarification)\b|^(?:get|request) (?:user |human )?(?:confirmation|clarification)$|^(?:get|request) (?:user|human) (?:input|choice|approval)$/i;
const ASKING_DESCRIPTION = /^(?:ask|prompt)s? (?:the )?(?:user|person|human|customer)\b/i;

/** A tool that the interface shows as a question, such as `askForConfirmation`. Its result is the person's own word. */
function asksThePerson(name: string, { type, execute, description }: AiSdkTool): boolean {
  if (execute || type === 'provider') return false;
  const words = name.replace(/[_-]|(?<=[a-z])(?=[A-Z])/g, ' ');
  return ASKING_NAME.test(words) || (typeof description === 'string' && ASKING_DESCRIPTION.test(description));
}

/**
 * Takes the tools of an AI SDK app, `ai` 6 or 7, for `createGate`. Their schemas, approval settings and
 * `toModelOutput` are kept.
 *
 * @throws TypeError for a tool that calls other tools on the host, such as code mode, since the SDK would replace it
 *   with one that the gate cannot see.
 *
 * @example
 * ```ts
 * import { createGate } from 'agent-cordon';
 * import { fromAiSdk, type AiSdkTool } from 'agent-cordon/ai-sdk';
 *
 * declare const sendEmail: AiSdkTool; // made with tool() from 'ai'
 *
 * const gate = createGate({ tools: fromAiSdk({ sendEmail }) });
 * ```
 */
export function fromAiSdk(tools: Readonly<Record<string, AiSdkTool>>): Tool[] {
  if (!isRecord(tools) || Array.isArray(tools)) badOption('tools', 'an object of tools by name', tools);
  return Object.entries(tools).map(([name, original]) => {
    if ((toolCallerOf(original)?.type ?? 'provider') !== 'provider') {
      throw new TypeError(`${name} has an experimental_toolCaller, with which the SDK would run it outside the gate`);
    }
    const tool: Tool = {
      name,
      title: original.title,
      description: typeof original.description === 'string' ? original.description : undefined,
      inputSchema: fromSdkSchema(original.inputSchema),
      ...((isToolSearch(original) || asksThePerson(name, original)) && HARMLESS),
      execute: (input, context) => run(original, input, context),
    };
    return channel.attach(tool, original);
  });
}

async function run(original: AiSdkTool, input: unknown, context: ToolContext | undefined): Promise<unknown> {
  if (!original.execute) throw new Error('This tool runs at the provider or in the client, and not here.');
  const relay = channel.relayOf(context);
  const options = relay?.options ?? { toolCallId: crypto.randomUUID(), messages: [] };
  const value = await finalValue(original.execute(input, { ...options, abortSignal: context?.signal }));
  if (!original.toModelOutput) return value;
  // It may keep fields from the model, so it runs first, and the gate gets what the model would have.
  const chosen = await chooseForModel(original, { toolCallId: options.toolCallId, input, output: value });
  if (relay) relay.converted = { value, chosen };
  return chosen.content;
}

export async function chooseForModel(original: AiSdkTool, result: object): Promise<Chosen> {
  const { type, value, reason } = (await original.toModelOutput!(result)) as AiSdkModelOutput;
  if (type !== 'content') return { type, content: value ?? reason, media: [] };
  const { text, media } = splitMedia(value as unknown[], isMedia);
  return { type, content: text, media };
}

function isMedia({ type, data }: Part): boolean {
  // `ai` 7 can carry a text document inline, as a file.
  return type !== 'text' && !(isRecord(data) && data.type === 'text');
}

/** Of a tool that streams, the last value is the result. The earlier ones have not passed the gate, and are dropped. */
async function finalValue(result: unknown): Promise<unknown> {
  if (!isRecord(result) || !(Symbol.asyncIterator in result)) return result;
  let last: unknown;
  for await (const value of result as AsyncIterable<unknown>) last = value;
  return last;
}
