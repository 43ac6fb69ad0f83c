import type { Session } from '../../gate/index.js';
import {
  connectAdapter,
  type AdapterOptions,
  type AdapterSession,
  type Entry,
  type Pause,
} from '../../gate/internal.js';
import { isRecord, toJsonSchema } from '../../tools/internal.js';
import { asText, contextWith, guardedInvokes, noArguments, replyTo } from '../relay.js';
import { channel, isRunnable, nameOf } from './from.js';
import { callsIn, pastResults, providerCalls, type Message } from './messages.js';
import type { LangChainInterrupt, LangChainSettings } from './types.js';

interface Call {
  type?: string;
  id?: string;
  name: string;
  args: unknown;
}

interface Config {
  state?: { messages?: Message[] };
  signal?: AbortSignal;
  interrupt?: (value: LangChainInterrupt) => unknown;
  configurable?: { __pregel_scratchpad?: { resume: unknown[]; interruptCounter: number; nullResume?: unknown } };
}

interface Request {
  state: { messages?: Message[] };
  tools: object[];
  toolCall: Call;
  responseFormat?: unknown;
}

/**
 * Gives a session's tools to LangChain. Spread the result into `createAgent`. With a checkpointer, a call that needs a
 * person becomes an interrupt: resume it with `true` or `false`. A refusal becomes the tool's result.
 *
 * @example
 * ```ts
 * import { createGate, pageTool } from 'agent-cordon';
 * import { toLangChain } from 'agent-cordon/langchain';
 *
 * declare const createAgent: (options: object) => { invoke(input: object): Promise<unknown> }; // from 'langchain'
 * declare const model: object;
 *
 * const session = await createGate({ tools: [pageTool()], allow: ['open_page'] }).start();
 * const agent = createAgent({ model, ...toLangChain(session) });
 * await agent.invoke({ messages: [{ role: 'user', content: 'Summarise example.com' }] });
 * ```
 */
export function toLangChain(session: Session, options: AdapterOptions = {}): LangChainSettings {
  const gate = connectAdapter(session, options);
  const guarded = new Map<string, Record<string, unknown>>();
  const hosted = new Map<string, object>();
  for (const entry of gate.entries.values()) {
    const original = channel.originalOf(entry.given);
    if (original && !isRunnable(original)) {
      gate.offer.addExternal(entry, 'provider');
      hosted.set(entry.tool.name, original);
    } else guarded.set(entry.tool.name, guard(gate, entry, original));
  }

  async function wrapModelCall(request: Request, handler: (request: Request) => Promise<Message>): Promise<Message> {
    const stranger = request.tools.find((tool) => !isRunnable(tool) || !guardedInvokes.has(tool.invoke));
    if (stranger) {
      throw new TypeError(`The tool ${nameOf(stranger)} would run outside the gate. Give it only to fromLangChain.`);
    }
    // Other middleware may have hidden some.
    const present = new Map(request.tools.map((tool) => [nameOf(tool), tool]));
    await gate.history.mark(pastResults(request.state.messages));
    // A provider's tools are added only here, so that an agent without this middleware does not have them.
    const tools = (await gate.offer.namesForStep()).flatMap((name) => hosted.get(name) ?? present.get(name) ?? []);
    const reply = await handler({ ...request, tools });
    if (hosted.size > 0) for (const call of providerCalls(reply)) await gate.calls.recordExternalCall(call);
    // A structured answer is a call to a tool that is none, and LangChain writes its result.
    const answers = request.responseFormat ? callsIn(reply).filter(({ name }) => !gate.entries.get(name)) : [];
    if (answers.length > 0) await gate.history.ignore(answers);
    return reply;
  }

  // The name alone picks the tool, whatever other middleware has put in the request.
  async function wrapToolCall(request: Request, handler: (request: object) => Promise<unknown>): Promise<unknown> {
    const { id = '', name, args } = request.toolCall;
    const invoke = async (): Promise<string> =>
      (await gate.calls.recordRejection({ id, name, args }, 'unknown_tool')).message;
    return handler({ ...request, tool: guarded.get(name) ?? { name, invoke } });
  }

  return { tools: [...guarded.values()], middleware: [{ name: 'agent-cordon', wrapModelCall, wrapToolCall }] };
}

function guard(gate: AdapterSession, { tool }: Entry, original: object | undefined): Record<string, unknown> {
  const { name, description = '', inputSchema } = tool;

  async function invoke(input: Call, config: Config = {}): Promise<unknown> {
    const { id = '', args } = input?.type === 'tool_call' ? input : { args: input };
    const call = { id, name, args };
    const relay = channel.open({ callId: id, args, config });
    relay.rebuild = asText;
    let approved: boolean | undefined;
    const result = await gate.calls.run(call, { signal: config.signal }, async () => {
      await gate.history.mark(pastResults(config.state?.messages));
      // A process that lacks the marks of the one that paused would not ask, and so would never hear the no.
      const question = await gate.calls.findPause(call, { needsApproval: isResumingOnNo(config) });
      approved = await interruptFor(question, config);
      return { approved, context: contextWith(relay) };
    });
    if (!relay.options.bubbled) return replyTo(result, relay);
    await gate.calls.allowContinuation(call, approved === true);
    throw relay.options.bubbled;
  }

  guardedInvokes.add(invoke);
  const schema =
    (original as { schema?: unknown })?.schema ?? toJsonSchema(inputSchema) ?? inputSchema ?? noArguments();
  const { returnDirect, extras, metadata } = (original ?? {}) as Record<string, unknown>;
  // LangChain knows a tool by these two marks, and not by its class.
  const marks = { lc_runnable: true, lc_namespace: ['langchain', 'tools'] };
  return { ...marks, name, description, schema, returnDirect, extras, metadata, invoke };
}

function decisionIn(answer: unknown): string | undefined {
  if (typeof answer === 'boolean') return answer ? 'approve' : 'reject';
  return (answer as { decisions?: { type?: string }[] } | undefined)?.decisions?.[0]?.type;
}

/** Looks at the answer that the next `interrupt` would return. LangGraph has no public way to do so. */
function isResumingOnNo({ configurable }: Config): boolean {
  const pad = configurable?.__pregel_scratchpad;
  return (decisionIn(pad?.resume[pad.interruptCounter + 1] ?? pad?.nullResume) ?? 'approve') !== 'approve';
}

/**
 * Pauses the graph, by throwing, or resolves to the person's answer when the graph runs this call again.
 * Resolves to nothing where there is no question, or no way to pause.
 */
async function interruptFor(question: Pause | undefined, config: Config): Promise<boolean | undefined> {
  if (!question || !config.interrupt) return undefined;
  const { request } = question;
  try {
    const answer = config.interrupt({
      actionRequests: [{ name: request.tool, args: request.args, description: request.text }],
      reviewConfigs: [{ actionName: request.tool, allowedDecisions: ['approve', 'reject'] }],
      request,
    });
    return decisionIn(answer) === 'approve';
  } catch (signal) {
    if (isRecord(signal) && signal.lc_error_code === 'MISSING_CHECKPOINTER') return undefined;
    await question.open();
    throw signal;
  }
}
