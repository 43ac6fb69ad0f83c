import { badOption } from '../../core/options.js';
import type { Tool, ToolContext } from '../../tools/index.js';
import { isRecord } from '../../tools/internal.js';
import { asText, Channel, splitMedia, type Part } from '../relay.js';
import { fromSdkSchema } from './schema.js';
import type { AiSdkCallOptions, AiSdkTool } from './types.js';

export const channel = /* @__PURE__ */ new Channel<AiSdkTool, AiSdkCallOptions>();

/** What `toModelOutput` returns. */
interface ModelOutput {
  type: string;
  value?: unknown;
  reason?: string;
}

/**
 * Takes the tools of an AI SDK app, `ai` 6 or 7, for `createGate`. Their schemas, approval settings and
 * `toModelOutput` are kept.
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
    const tool: Tool = {
      name,
      title: original.title,
      description: typeof original.description === 'string' ? original.description : undefined,
      inputSchema: fromSdkSchema(original.inputSchema),
      execute: (input, context) => run(original, input, context),
    };
    return channel.attach(tool, original);
  });
}

function run(original: AiSdkTool, input: unknown, context: ToolContext | undefined): unknown {
  if (!original.execute) throw new Error('This tool runs at the provider or in the client, and not here.');
  const relay = channel.relayOf(context);
  const options = relay?.options ?? { toolCallId: crypto.randomUUID(), messages: [] };
  const result = original.execute(input, withSignalOf(context, options));
  const final =
    isRecord(result) && Symbol.asyncIterator in result ? finalValue(result as AsyncIterable<unknown>) : result;
  if (!original.toModelOutput) return final;

  // It may keep fields from the model, so it runs first, and the gate gets what the model would have.
  return Promise.resolve(final).then(async (output) => {
    const shown = (await original.toModelOutput!({ toolCallId: options.toolCallId, input, output })) as ModelOutput;
    const { text, media } =
      shown.type === 'content'
        ? splitMedia(shown.value as unknown[], isMedia)
        : { text: shown.value ?? shown.reason, media: [] };
    if (relay) relay.rebuild = (released) => toModelOutput(shown.type, released, media);
    return text;
  });
}

const CONTEXT = /* @__PURE__ */ Symbol();

/** OPTIMIZATION: a signal is made only for a tool that looks. One getter serves all, since each new one burdens the GC. */
const LAZY_SIGNAL: PropertyDescriptor = {
  enumerable: true,
  configurable: true,
  get(this: { [CONTEXT]: ToolContext | undefined }) {
    return this[CONTEXT]?.signal;
  },
  set(this: { [CONTEXT]: ToolContext }, signal: AbortSignal | undefined) {
    this[CONTEXT] = { signal };
  },
};

function withSignalOf(context: ToolContext | undefined, { abortSignal: _outer, ...options }: AiSdkCallOptions): object {
  return Object.defineProperty(Object.assign(options, { [CONTEXT]: context }), 'abortSignal', LAZY_SIGNAL);
}

function isMedia({ type, data }: Part): boolean {
  // `ai` 7 can carry a text document inline, as a file.
  return type !== 'text' && !(isRecord(data) && data.type === 'text');
}

function toModelOutput(type: string, released: unknown, media: readonly Part[]): ModelOutput {
  if (type === 'content') {
    const text = asText(released);
    return { type, value: text ? [{ type: 'text', text }, ...media] : media };
  }
  const kind = typeof released === 'string' ? 'text' : 'json';
  return { type: type.startsWith('error-') ? `error-${kind}` : kind, value: released ?? null };
}

/** Of a tool that streams, the last value is the result. The earlier ones have not passed the gate, and are dropped. */
async function finalValue(values: AsyncIterable<unknown>): Promise<unknown> {
  let last: unknown;
  for await (const value of values) last = value;
  return last;
}
