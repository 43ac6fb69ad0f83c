import { kept } from '../../core/maps.js';
import type { Session } from '../../gate/index.js';
import { connectAdapter, type AdapterSession, type Entry, type FrameworkFacts } from '../../gate/internal.js';
import { isRecord } from '../../tools/internal.js';
import { answerSoFar, newestUserText, ownValueOf, toError } from '../content.js';
import { parseOrKeep } from '../relay.js';
import { withCleanAnswer } from './answer.js';
import { channel, type Relay } from './from.js';
import { approvalOf, declinedCalls, pastResults } from './history.js';
import { ModelOutputs, plainOutput, type ToolResult } from './outputs.js';
import { isToolSearch, toolCallerOf, typedFailure } from './private-fields.js';
import { toSdkSchema, validatesInSdk, writtenOnce } from './schema.js';
import { joinApprovals, type FindPause } from './tool-approval.js';
import type { AiSdkCallOptions, AiSdkOptions, AiSdkSettings, AiSdkTool, GuardedAiSdkTool } from './types.js';

/** What the tools of one `toAiSdk` share. */
interface Shared {
  adapter: AdapterSession;
  outputs: ModelOutputs;
  /** Whether the AI SDK itself runs the tools. Another framework that takes them may never call `toModelOutput`. */
  isRunBySdk: boolean;
  /** Whether the app gave a `toolApproval` of its own. */
  hasToolApproval: boolean;
}

/** A tool as the SDK gets it, and whether a call to it pauses. */
interface Prepared {
  tool: object;
  findPause: FindPause;
}

/** Converting a schema is slow, and gives the same result in every session. */
const schemas = /* @__PURE__ */ new WeakMap<Entry, unknown>();

/**
 * Gives a session's tools to the AI SDK. Spread the result into `generateText`, `streamText` or `ToolLoopAgent`.
 * A call that needs a person becomes the SDK's `tool-approval-request`, and a refusal becomes its `tool-error`. Once the
 * session holds both untrusted text and private data, foreign images and links in the model's answer are made inert.
 *
 * @throws TypeError for a bad option, or for a tool that runs at the provider or in the client and could never be shown.
 *
 * @example
 * ```ts
 * import { createGate, pageTool } from 'agent-cordon';
 * import { toAiSdk } from 'agent-cordon/ai-sdk';
 *
 * declare const generateText: (options: object) => Promise<{ text: string }>; // from 'ai'
 * declare const model: object;
 * declare const stopWhen: object; // such as stepCountIs(10): the SDK's default is one step
 *
 * const session = await createGate({ tools: [pageTool()], allow: ['open_page'] }).start();
 * const { text } = await generateText({ model, prompt: 'Summarise example.com', stopWhen, ...toAiSdk(session) });
 * ```
 */
export function toAiSdk(session: Session, { toolApproval, ...options }: AiSdkOptions = {}): AiSdkSettings {
  const adapter = connectAdapter(session, options);
  const shared: Shared = {
    adapter,
    outputs: new ModelOutputs(adapter),
    isRunBySdk: false,
    hasToolApproval: !!toolApproval,
  };
  const all = new Map<string, Prepared>();
  const guarded = new Map<string, Prepared>();
  for (const [name, entry] of adapter.entries) {
    const original = channel.originalOf(entry.given);
    if (!original || (original.execute && !isToolSearch(original))) guarded.set(name, guard(shared, entry, original));
    all.set(name, guarded.get(name) ?? watch(adapter, entry, original!));
  }

  let shown: string[] = [];
  return {
    tools: Object.fromEntries([...all].map(([name, { tool }]) => [name, tool as GuardedAiSdkTool])),
    activeTools: [...guarded.keys()],
    toolApproval: joinApprovals(toolApproval, new Map([...all].map(([name, { findPause }]) => [name, findPause]))),
    async prepareStep({ messages, model }) {
      shared.isRunBySdk = true;
      shared.outputs.takesFileParts = model?.specificationVersion >= 'v4';
      const declined = declinedCalls(messages);
      if (declined.size > 0) await adapter.calls.decline(({ callId }) => declined.has(callId));
      await adapter.history.mark(pastResults(messages));
      await adapter.noteUserText(newestUserText(messages));
      shown = await adapter.offer.namesForStep();
      const formatted = await shared.outputs.formatHistory(messages, guarded);
      const answer = model && (await adapter.startAnswer(() => answerSoFar(messages)));
      return {
        activeTools: shown,
        ...(formatted && { messages: formatted }),
        ...(answer && { model: withCleanAnswer(model, answer) }),
      };
    },
    async experimental_repairToolCall({ toolCall: { toolCallId: id, toolName: name, input, providerExecuted } }) {
      const call = { id, name, args: parseOrKeep(input) };
      if (providerExecuted) await adapter.calls.recordExternalCall(call);
      else await adapter.calls.recordRejection(call, shown.includes(name) ? 'invalid_arguments' : 'unknown_tool');
      return null;
    },
  };
}

async function asksItself(original: AiSdkTool | undefined, input: unknown, options: object): Promise<boolean> {
  const setting = original?.needsApproval;
  return typeof setting === 'function' ? setting(input, options) : setting === true;
}

function guard(shared: Shared, entry: Entry, original: AiSdkTool | undefined): Prepared {
  const { adapter, outputs } = shared;
  const { name, title, description } = entry.tool;
  const inputSchema = kept(
    schemas,
    entry,
    () => writtenOnce(original?.inputSchema) ?? toSdkSchema(entry.tool.inputSchema),
  );

  // The SDK asks about a whole batch before it runs any of it, so this is worked out again for the run.
  async function factsOf(input: unknown, options: AiSdkCallOptions): Promise<FrameworkFacts> {
    const { messages = [], toolCallId } = options as Partial<AiSdkCallOptions>;
    await adapter.history.mark(pastResults(messages));
    const approved = approvalOf(messages, toolCallId);
    const needsApproval = !approved && (await asksItself(original, input, options));
    return { approved, needsApproval, checked: validatesInSdk(inputSchema) ? { value: input } : undefined };
  }

  const findPause: FindPause = async (input, options, isAskedByApp) => {
    // Mastra asks without the call's id, to which an approval is bound. The gate then decides when the call runs.
    if (!options?.toolCallId) return undefined;
    shared.isRunBySdk = true;
    const facts = await factsOf(input, options);
    if (facts.approved) return {};
    facts.needsApproval ||= isAskedByApp;
    const pause = await adapter.calls.findPause({ id: options.toolCallId, name, args: input }, facts);
    await pause?.open();
    return pause?.request;
  };

  async function execute(input: unknown, options: AiSdkCallOptions): Promise<unknown> {
    const { toolCallId: id = crypto.randomUUID(), abortSignal: signal } = options as Partial<AiSdkCallOptions>;
    const relay: Relay = { options };
    const { result, value } = await adapter.calls.run({ id, name, args: input }, { signal }, async () => ({
      ...(await factsOf(input, options)),
      context: channel.contextWith(relay),
    }));
    if (!result.ok) {
      const failure = typedFailure(original, result.message);
      if (!failure) throw toError(result);
      outputs.rememberFailure(id, failure);
      return failure;
    }
    const { converted } = relay;
    const ownValue = converted ? converted.value : ownValueOf(value);
    const returned = shared.isRunBySdk ? ownValue : result.output;
    await outputs.remember(entry, id, { value: ownValue, returned }, result, converted?.chosen);
    return returned;
  }

  const tool = {
    ...(original ?? { title, description }),
    inputSchema,
    async needsApproval(input: unknown, options: AiSdkCallOptions) {
      // A framework that used the returned `toolApproval` would not have asked here.
      if (shared.hasToolApproval) {
        throw new TypeError('toolApproval would be ignored. It needs ai 7, and all that toAiSdk returns.');
      }
      return (await findPause(input, options)) !== undefined;
    },
    execute,
    // Mastra passes the output alone, which `execute` has then already framed.
    toModelOutput: (result: unknown) =>
      isRecord(result) && 'toolCallId' in result
        ? outputs.convert(entry, result as unknown as ToolResult)
        : plainOutput(result),
  };
  return { tool, findPause };
}

/** A tool that the provider, the client or the SDK runs stays as it is. The gate decides when it is shown, and logs it. */
function watch(adapter: AdapterSession, entry: Entry, original: AiSdkTool): Prepared {
  adapter.offer.addExternal(entry, original.type === 'provider' ? 'provider' : 'client');
  const caller = toolCallerOf(original);
  const tool = {
    ...original,
    ...(caller && { experimental_toolCaller: caller }),
    async onInputAvailable(options: AiSdkCallOptions & { input: unknown }) {
      await adapter.calls.recordExternalCall({ id: options.toolCallId, name: entry.tool.name, args: options.input });
      await original.onInputAvailable?.(options);
    },
  };
  return { tool, findPause: async (input, options) => ((await asksItself(original, input, options)) ? {} : undefined) };
}
