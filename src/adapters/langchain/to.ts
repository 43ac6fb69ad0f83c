import type { ApprovalAnswer, CallResult, Session } from '../../gate/index.js';
import { connectAdapter, type AdapterOptions, type AdapterSession, type Entry } from '../../gate/internal.js';
import { portableSchema, toJsonSchema } from '../../tools/internal.js';
import { answerSoFar, imagesIn, newestUserText, ownValueOf, toError, withMedia } from '../content.js';
import { guardedInvokes } from '../relay.js';
import { cleanReply, withCleanStreams } from './answer.js';
import { channel, isRunnable, nameOf, type Relay } from './from.js';
import { interruptFor, mayBeResumingOnNo, type InterruptConfig } from './interrupt.js';
import { callsIn, messagesIn, pastResults, providerCalls, type Message } from './messages.js';
import { asToolInvocationError, TOOL_MARKS, withFields } from './private-fields.js';
import type { LangChainSettings } from './types.js';

interface Call {
  type?: string;
  id?: string;
  name: string;
  args: unknown;
}

interface Config extends InterruptConfig {
  state?: { messages?: Message[] };
  signal?: AbortSignal;
}

interface Request {
  model?: object;
  state: { messages?: Message[] };
  tools: object[];
  toolCall: Call;
  responseFormat?: unknown;
}

/** What a tool hands to LangChain. If that is a string, `fields` are for the message that LangChain makes of it. */
interface Reply {
  output: unknown;
  fields?: object;
  /** Set if the call was refused, and so never ran. */
  refusal?: Error;
}

/**
 * Gives a session's tools to LangChain. Spread the result into `createAgent`. With a checkpointer, a call that needs a
 * person becomes an interrupt: resume it with `true`, `'session'` or `false`. A refusal becomes a tool message with
 * `status: 'error'`. Once the session holds both untrusted text and private data, foreign images and links in the
 * model's answer are made inert.
 *
 * @throws TypeError for a bad option, or for a tool that runs at the provider and could never be shown.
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
  const adapter = connectAdapter(session, options);
  const guarded = new Map<string, Record<string, unknown>>();
  const hosted = new Map<string, object>();
  for (const [name, entry] of adapter.entries) {
    const original = channel.originalOf(entry.given);
    if (original && !isRunnable(original)) {
      adapter.offer.addExternal(entry, 'provider');
      hosted.set(name, original);
    } else guarded.set(name, guard(adapter, entry, original));
  }

  async function wrapModelCall(request: Request, handler: (request: Request) => Promise<Message>): Promise<Message> {
    const stranger = request.tools.find((tool) => !isRunnable(tool) || !guardedInvokes.has(tool.invoke));
    if (stranger) {
      throw new TypeError(`The tool ${nameOf(stranger)} would run outside the gate. Give it only to fromLangChain.`);
    }
    const {
      model,
      responseFormat,
      state: { messages = [] },
    } = request;
    // Other middleware may have hidden some.
    const present = new Map(request.tools.map((tool) => [nameOf(tool), tool]));
    await adapter.history.mark(pastResults(messages));
    await adapter.noteUserText(newestUserText(messages));
    // A provider's tools are added only here, so that an agent without this middleware does not have them.
    const tools = (await adapter.offer.namesForStep()).flatMap((name) => hosted.get(name) ?? present.get(name) ?? []);
    const answer = model && (await adapter.startAnswer(() => answerSoFar(messages)));
    const reply = await handler({ ...request, tools, ...(answer && { model: withCleanStreams(model, answer) }) });
    if (answer) cleanReply(reply, answer);
    const providersOwn = hosted.size > 0 ? messagesIn(reply).flatMap(providerCalls) : [];
    for (const call of providersOwn) await adapter.calls.recordExternalCall(call);
    // A structured answer is a call to a tool that is none, and LangChain writes its result.
    if (responseFormat) await adapter.history.ignore(callsIn(reply).filter(({ name }) => !adapter.entries.has(name)));
    return reply;
  }

  // The name alone picks the tool, whatever other middleware has put in the request.
  async function wrapToolCall(request: Request, handler: (request: object) => Promise<object>): Promise<object> {
    const { id = '', name, args } = request.toolCall;
    let fields: object | undefined = { status: 'error' };
    async function invoke(_call: Call, config: Config): Promise<unknown> {
      if (!guarded.has(name)) return (await adapter.calls.recordRejection({ id, name, args }, 'unknown_tool')).message;
      const reply = await runCall(adapter, { id, name, args }, config);
      fields = reply.fields;
      return reply.output;
    }
    const message = await handler({ ...request, tool: { ...guarded.get(name), name, invoke } });
    return fields ? Object.assign(message, withFields(message, fields)) : message;
  }

  return { tools: [...guarded.values()], middleware: [{ name: 'agent-cordon', wrapModelCall, wrapToolCall }] };
}

function guard(adapter: AdapterSession, { tool }: Entry, original: object | undefined): Record<string, unknown> {
  const { name, description = '', inputSchema = {} } = tool;

  /** Without the middleware, throwing is the only way to an error message. */
  async function invoke(input: Call, config: Config = {}): Promise<unknown> {
    const { id = '', args } = input?.type === 'tool_call' ? input : { args: input };
    const { output, refusal } = await runCall(adapter, { id, name, args }, config);
    if (refusal) throw refusal;
    return output;
  }

  guardedInvokes.add(invoke);
  const { schema, returnDirect, extras, metadata } = (original ?? {}) as Record<string, unknown>;
  const jsonSchema = schema ? undefined : toJsonSchema(inputSchema);
  const shown = schema ?? (jsonSchema ? portableSchema(jsonSchema) : inputSchema);
  return { ...TOOL_MARKS, name, description, schema: shown, returnDirect, extras, metadata, invoke };
}

/** A tool's failure is thrown, so that retry middleware sees it. Trying a refused call again would gain nothing. */
async function runCall(adapter: AdapterSession, call: Required<Omit<Call, 'type'>>, config: Config): Promise<Reply> {
  const relay: Relay = { callId: call.id, args: call.args, config };
  let approved: ApprovalAnswer | undefined;
  const { result, ran, value } = await adapter.calls.run(call, { signal: config.signal }, async () => {
    await adapter.history.mark(pastResults(config.state?.messages));
    const pause = await adapter.calls.findPause(call, { needsApproval: mayBeResumingOnNo(config) });
    approved = await interruptFor(pause, config);
    return { approved, context: channel.contextWith(relay) };
  });
  if (relay.signal) {
    await adapter.calls.allowContinuation(call, Boolean(approved));
    throw relay.signal;
  }
  if (result.ok) return relay.rebuild ? { output: relay.rebuild(result.text) } : toReply(result, ownValueOf(value));
  const error = asToolInvocationError(toError(result), call);
  if (ran) throw error;
  return { output: result.message, fields: { status: 'error' }, refusal: error };
}

/** An artifact is LangChain's place for what the application reads and the model does not. */
function toReply(result: CallResult, value: unknown): Reply {
  const images = imagesIn(result).map(({ data, mimeType }) => ({
    type: 'image_url',
    image_url: { url: `data:${mimeType};base64,${data}` },
  }));
  const fields = {
    ...(images.length > 0 && { content: withMedia(result.text, images) }),
    ...(result.text !== value && { artifact: value }),
  };
  return { output: result.text, fields };
}
