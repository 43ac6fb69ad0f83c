import type { Session } from '../../gate/index.js';
import {
  connectAdapter,
  type AdapterOptions,
  type AdapterSession,
  type Entry,
  type FrameworkFacts,
} from '../../gate/internal.js';
import { toJsonSchema } from '../../tools/internal.js';
import { contextWith, guardedInvokes, noArguments, parseOrKeep, replyTo } from '../relay.js';
import { channel, isAgentTool, ungateable } from './from.js';
import { pastResults } from './history.js';
import type { OpenAiAgentsFunctionTool, OpenAiAgentsSettings } from './types.js';

interface RunContext {
  isToolApproved(call: { toolName: string; callId: string }): boolean | undefined;
}

interface Agent {
  tools: readonly { name: string; invoke?: object }[];
  mcpServers?: readonly unknown[];
}

interface Details {
  toolCall?: { callId: string };
  signal?: AbortSignal;
  resumeState?: string;
}

type IsOffered = (name: string, runContext: RunContext, agent: Agent) => Promise<boolean>;

/**
 * Gives a session's tools to OpenAI Agents. Spread the result into `new Agent()`, and pass it to `run()` as well.
 * A call that needs a person becomes an interruption, and a refusal becomes the tool's result.
 *
 * @example
 * ```ts
 * import { createGate, pageTool } from 'agent-cordon';
 * import { toOpenAiAgents } from 'agent-cordon/openai-agents';
 *
 * declare const Agent: new (options: object) => object; // from '@openai/agents', as is run
 * declare const run: (agent: object, input: string, options: object) => Promise<unknown>;
 *
 * const session = await createGate({ tools: [pageTool()], allow: ['open_page'] }).start();
 * const guard = toOpenAiAgents(session);
 * await run(new Agent({ name: 'Researcher', ...guard }), 'Summarise example.com', guard);
 * ```
 */
export function toOpenAiAgents(session: Session, options: AdapterOptions = {}): OpenAiAgentsSettings {
  const gate = connectAdapter(session, options);
  const isOffered = offerOncePerTurn(gate);

  async function readHistory(input: unknown): Promise<void> {
    await gate.history.mark(pastResults(input));
    await gate.history.recordSeen();
  }

  return {
    tools: [...gate.entries.values()].map((entry) => guard(gate, entry, isOffered)),
    inputGuardrails: [
      {
        name: 'agent-cordon',
        runInParallel: false,
        execute: ({ input }) => readHistory(input).then(() => ({ tripwireTriggered: false, outputInfo: null })),
      },
    ],
    callModelInputFilter: ({ modelData }) => readHistory(modelData.input).then(() => modelData),
    toolNotFoundBehavior: 'return_error_to_model',
    toolErrorFormatter: async ({ kind, toolName: name, callId: id }) =>
      kind === 'tool_not_found'
        ? (await gate.calls.recordRejection({ id, name, args: {} }, 'unknown_tool')).message
        : undefined,
  };
}

/** The SDK asks about each tool in turn. A name that comes round again means that a new turn has begun. */
function offerOncePerTurn(gate: AdapterSession): IsOffered {
  const turns = new WeakMap<RunContext, { asked: Set<string>; offered: Promise<Set<string>> }>();

  async function offer(runContext: RunContext, agent: Agent): Promise<Set<string>> {
    const stranger = agent.tools.find(({ invoke }) => !invoke || !guardedInvokes.has(invoke));
    if (stranger) throw ungateable(`The agent's tool ${stranger.name}`);
    if (agent.mcpServers?.length) throw ungateable("The agent's mcpServers");
    await gate.calls.decline(({ tool, callId }) => answerTo(runContext, gate.entries.get(tool), callId) === false);
    return new Set(await gate.offer.namesForStep());
  }

  return async (name, runContext, agent) => {
    let turn = turns.get(runContext);
    if (!turn || turn.asked.has(name))
      turns.set(runContext, (turn = { asked: new Set(), offered: offer(runContext, agent) }));
    turn.asked.add(name);
    return (await turn.offered).has(name);
  };
}

/** A symbol that the SDK sets on its tools and does not export. */
function hiddenKey(tool: object, description: string): symbol | undefined {
  return Object.getOwnPropertySymbols(tool).find((symbol) => symbol.description === description);
}

function answerTo(runContext: RunContext, entry: Entry | undefined, callId: string): boolean | undefined {
  if (!entry) return undefined;
  const { name } = entry.tool;
  const original = channel.originalOf(entry.given) ?? {};
  const key = hiddenKey(original, 'functionToolNamespace');
  // The SDK files its answers for a tool in a namespace, and for a deferred one, under keys of these forms.
  const parts = key ? ['namespaced', Reflect.get(original, key), name] : ['deferred_top_level', name];
  const toolName = key || Reflect.get(original, 'deferLoading') ? JSON.stringify(parts) : name;
  return runContext.isToolApproved({ toolName, callId });
}

// An agent that serves as a tool can pause for a tool of its own, and is then called again to continue. That second
// call goes by an id of its own, and runs only on the leave that the pause left for it.
const NEEDS_LEAVE: FrameworkFacts = { needsApproval: true };

function continuationOf(callId: string): string {
  return `${callId} (continued)`;
}

function guard(gate: AdapterSession, entry: Entry, isOffered: IsOffered): OpenAiAgentsFunctionTool {
  const original = channel.originalOf(entry.given);
  const { name } = entry.tool;

  async function factsOf(runContext: RunContext, args: unknown, callId: string): Promise<FrameworkFacts> {
    await gate.history.markUnlessSeen();
    if (answerTo(runContext, entry, callId) === true) {
      // After `alwaysApprove` the SDK says yes to any id.
      return { approved: answerTo(runContext, entry, crypto.randomUUID()) ? 'always' : true };
    }
    // A setting that throws on arguments which do not fit counts as asking. The gate then refuses the arguments.
    const own = Promise.resolve().then(() => original?.needsApproval(runContext, args, callId));
    return { needsApproval: await own.catch(() => true) };
  }

  const tool: OpenAiAgentsFunctionTool = {
    ...(original ? withoutOutputSchema(original) : describe(entry.tool)),
    async isEnabled(runContext: RunContext, agent: Agent) {
      return (await isOffered(name, runContext, agent)) && ((await original?.isEnabled(runContext, agent)) ?? true);
    },
    async needsApproval(runContext: RunContext, args: unknown, id: string = '') {
      const facts = await factsOf(runContext, args, id);
      if (facts.approved) return true;
      if (isAgentTool(original) && !(await gate.calls.findPause({ id: continuationOf(id), name, args }, NEEDS_LEAVE)))
        return false;
      const question = await gate.calls.findPause({ id, name, args }, facts);
      await question?.open();
      return question !== undefined;
    },
    async invoke(runContext: RunContext, input: string, details?: Details) {
      const id = details?.toolCall?.callId ?? '';
      const args = parseOrKeep(input);
      const isContinuation = details?.resumeState !== undefined;
      const relay = channel.open({ runContext, details });
      const call = { id: isContinuation ? continuationOf(id) : id, name, args };
      const result = await gate.calls.run(call, { signal: details?.signal }, async () => ({
        ...(isContinuation ? NEEDS_LEAVE : await factsOf(runContext, args, id)),
        context: contextWith(relay),
      }));
      if (relay.options.hasPaused) await gate.calls.allowContinuation({ ...call, id: continuationOf(id) }, false);
      return replyTo(result, relay);
    },
  };
  guardedInvokes.add(tool.invoke);
  return tool;
}

/** The tool still checks its own output. What leaves the gate may be a frame or a refusal, which would not fit. */
function withoutOutputSchema(original: OpenAiAgentsFunctionTool): OpenAiAgentsFunctionTool {
  const copy = { ...original };
  for (const key of ['outputSchema', 'errorFunction', hiddenKey(copy, 'openai.agents.functionToolOutputValidator')]) {
    if (key) Reflect.deleteProperty(copy, key);
  }
  return copy;
}

function describe({
  name,
  description = '',
  inputSchema,
}: Entry['tool']): Omit<OpenAiAgentsFunctionTool, 'invoke' | 'needsApproval' | 'isEnabled'> {
  const schema = inputSchema ? toJsonSchema(inputSchema) : {};
  if (!schema)
    throw new TypeError(`The inputSchema of ${name} cannot be written as JSON Schema, which the model needs`);
  // Strict mode would make every optional argument required.
  return { type: 'function', name, description, parameters: { ...noArguments(), ...schema }, strict: false };
}
