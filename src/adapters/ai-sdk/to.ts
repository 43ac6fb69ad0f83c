import { kept } from '../../core/maps.js';
import { badOption } from '../../core/options.js';
import type { Session } from '../../gate/index.js';
import { connectAdapter, type AdapterSession, type Entry, type FrameworkFacts } from '../../gate/internal.js';
import { isRecord } from '../../tools/internal.js';
import { contextWith, parseOrKeep, replyTo } from '../relay.js';
import { channel } from './from.js';
import { declinedCalls, isApproved, pastResults } from './history.js';
import { toSdkSchema, validatesInSdk, writtenOnce } from './schema.js';
import type {
  AiSdkApprovalFunction,
  AiSdkCallOptions,
  AiSdkMessage,
  AiSdkOptions,
  AiSdkSettings,
  AiSdkTool,
  GuardedAiSdkTool,
} from './types.js';

/** `needsApproval`, with room for a yes from the app's own `toolApproval`. */
type Pauses = (input: unknown, options: AiSdkCallOptions, isAskedByApp?: boolean) => Promise<boolean>;

type IsRead = (messages: readonly AiSdkMessage[]) => boolean;

interface Described {
  described: { inputSchema: unknown };
  /** Whether the SDK runs the schema itself. */
  isChecked: boolean;
}

const descriptions = /* @__PURE__ */ new WeakMap<Entry, Described>();

/**
 * Gives a session's tools to the AI SDK. Spread the result into `generateText`, `streamText` or `ToolLoopAgent`.
 * A call that needs a person becomes the SDK's `tool-approval-request`, and a refusal becomes the tool's result.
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
  const gate = connectAdapter(session, options);
  /** OPTIMIZATION: the hooks of a step all get the list that `prepareStep` has read. */
  let read: { messages: readonly AiSdkMessage[]; length: number } | undefined;
  const isRead: IsRead = (messages) => messages === read?.messages && messages.length === read.length;
  const tools = new Map<string, object>();
  const guarded = new Map<string, GuardedAiSdkTool>();
  for (const entry of gate.entries.values()) {
    const original = channel.originalOf(entry.given);
    const { name } = entry.tool;
    if (!original || original.execute) guarded.set(name, guard(gate, isRead, entry, original));
    tools.set(name, guarded.get(name) ?? watch(gate, entry, original!));
  }

  let shown: readonly string[] = [];
  const settings: AiSdkSettings = {
    tools: Object.fromEntries(tools) as AiSdkSettings['tools'],
    activeTools: [...guarded.keys()],
    async prepareStep({ messages }) {
      const declined = declinedCalls(messages);
      if (declined.size > 0) await gate.calls.decline(({ callId }) => declined.has(callId));
      const { length } = messages;
      await gate.history.mark(pastResults(messages));
      read = { messages, length };
      return { activeTools: (shown = await gate.offer.namesForStep()) };
    },
    async experimental_repairToolCall({ toolCall: { toolCallId: id, toolName: name, input, providerExecuted } }) {
      const call = { id, name, args: parseOrKeep(input) };
      if (providerExecuted) await gate.calls.recordExternalCall(call);
      else await gate.calls.recordRejection(call, shown.includes(name) ? 'invalid_arguments' : 'unknown_tool');
      return null;
    },
  };
  if (toolApproval !== undefined) settings.toolApproval = joinApprovals(toolApproval, guarded);
  return settings;
}

function guard(gate: AdapterSession, isRead: IsRead, entry: Entry, original: AiSdkTool | undefined): GuardedAiSdkTool {
  const { described, isChecked } = kept(descriptions, entry, () => describe(entry));
  const { name } = entry.tool;

  // The SDK asks about a whole batch before it runs any of it, so this is worked out again for the run.
  async function factsOf(
    input: unknown,
    options: AiSdkCallOptions,
    approved: boolean,
    relay?: object,
  ): Promise<FrameworkFacts> {
    if (!isRead(options.messages)) await gate.history.mark(pastResults(options.messages));
    const own = original?.needsApproval;
    const needsApproval = !approved && (typeof own === 'function' ? await own(input, options) : own);
    return {
      approved: approved || undefined,
      needsApproval,
      checked: isChecked ? { value: input } : undefined,
      context: relay && contextWith(relay),
    };
  }

  const needsApproval: Pauses = async (input, options, isAskedByApp) => {
    if (isApproved(options.messages, options.toolCallId)) return true;
    const facts = await factsOf(input, options, false);
    facts.needsApproval ||= isAskedByApp;
    const question = await gate.calls.findPause({ id: options.toolCallId, name, args: input }, facts);
    if (question) await question.open();
    return question !== undefined;
  };

  async function execute(input: unknown, options: AiSdkCallOptions): Promise<unknown> {
    const { toolCallId, messages, abortSignal } = options;
    const relay = channel.open(options);
    const result = await gate.calls.run({ id: toolCallId, name, args: input }, { signal: abortSignal }, () =>
      factsOf(input, options, isApproved(messages, toolCallId), relay),
    );
    return replyTo(result, relay);
  }

  return { ...described, needsApproval, execute };
}

/** The part of a guarded tool that is the same in every session. */
function describe({ tool, given }: Entry): Described {
  const original = channel.originalOf(given);
  const inputSchema = writtenOnce(original?.inputSchema) ?? toSdkSchema(tool.inputSchema);
  // The output is now what the model reads, so the tool's own schema and conversion no longer describe it.
  const output = { outputSchema: undefined, toModelOutput: original?.toModelOutput && passModelOutput(original) };
  const shown = original ?? { title: tool.title, description: tool.description };
  // OPTIMIZATION: a copy that only replaces fields is many times faster than one that adds them.
  const described = { ...shown, ...output, inputSchema, needsApproval: undefined, execute: undefined };
  return { described, isChecked: validatesInSdk(inputSchema) };
}

/** Results that were saved before the tool had a gate still need its own conversion. */
function passModelOutput(original: AiSdkTool): (result: { output: unknown }) => unknown {
  return (result) => {
    const { output } = result;
    if (typeof output === 'string') return { type: 'text', value: output };
    const isConverted =
      isRecord(output) && 'value' in output && /^(content|(error-)?(text|json))$/.test(`${output.type as string}`);
    return isConverted ? output : original.toModelOutput?.(result);
  };
}

/** A tool without `execute` stays as it is. The gate decides when it is shown, and logs its calls. */
function watch(gate: AdapterSession, entry: Entry, original: AiSdkTool): AiSdkTool {
  gate.offer.addExternal(entry, original.type === 'provider' ? 'provider' : 'client');
  return {
    ...original,
    async onInputAvailable(options: AiSdkCallOptions & { input: unknown }) {
      await gate.calls.recordExternalCall({ id: options.toolCallId, name: entry.tool.name, args: options.input });
      await original.onInputAvailable?.(options);
    },
  };
}

/** In `ai` 7 `toolApproval` replaces `needsApproval`. Joined, either can ask, and neither can waive the other. */
function joinApprovals(
  setting: NonNullable<AiSdkOptions['toolApproval']>,
  guarded: ReadonlyMap<string, { needsApproval: Pauses }>,
): AiSdkApprovalFunction {
  if (typeof setting !== 'function' && !isRecord(setting))
    badOption('toolApproval', 'a function or an object', setting);
  return async (request) => {
    const { toolCall, messages, toolsContext, runtimeContext } = request;
    const { toolCallId, toolName, input } = toolCall;
    const context: unknown = toolsContext?.[toolName];
    const options = { toolCallId, messages, context, toolContext: context, runtimeContext };
    const own =
      typeof setting === 'function'
        ? () => setting(request)
        : Object.hasOwn(setting, toolName)
          ? setting[toolName]
          : undefined;
    const status = typeof own === 'function' ? await own(input, options) : own;
    const type = typeof status === 'object' ? status.type : status;
    if (type === 'denied') return status;
    const isAsked = type === 'user-approval';
    const pauses = await guarded.get(toolName)?.needsApproval(input, options, isAsked);
    return pauses && !isAsked ? 'user-approval' : status;
  };
}
