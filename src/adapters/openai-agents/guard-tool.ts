import { setLatest } from '../../core/maps.js';
import type { AdapterSession, Entry, FrameworkFacts } from '../../gate/internal.js';
import { portableSchema, toJsonSchema } from '../../tools/internal.js';
import { imagesIn, ownValueOf, withMedia } from '../content.js';
import { guardedInvokes, parseOrKeep } from '../relay.js';
import { interceptRunner } from './answer.js';
import { channel, type Relay } from './from.js';
import { approvalKeyOf, isAgentTool, withoutOutputSchema } from './private-fields.js';
import type { OpenAiAgentsFunctionTool } from './types.js';

export interface RunContext {
  isToolApproved(call: { toolName: string; callId: string }): boolean | undefined;
}

interface Details {
  toolCall?: { callId: string };
  signal?: AbortSignal;
  resumeState?: string;
}

interface Extraction {
  toolCall: { callId: string };
  output: unknown;
}

/** The SDK asks for a call's custom data as soon as the call has run. */
const MAX_RECENT_VALUES = 100;

// An agent that serves as a tool can pause for a tool of its own, and is then called again to continue. That second
// call goes by an id of its own, and runs only if the pause left a permit for it.
const NEEDS_PERMIT: FrameworkFacts = { needsApproval: true };

function continuationOf(callId: string): string {
  return `${callId} (continued)`;
}

/** How a person answered about a call, as far as the SDK knows. */
export function answerTo(runContext: RunContext, entry: Entry | undefined, callId: string): boolean | undefined {
  return (
    entry &&
    runContext.isToolApproved({ toolName: approvalKeyOf(channel.originalOf(entry.given) ?? entry.tool), callId })
  );
}

/** A gate's tool in the SDK's form. `isOffered` says whether the gate shows it in this turn. */
export function guardTool<Agent>(
  adapter: AdapterSession,
  entry: Entry,
  isOffered: (runContext: RunContext, agent: Agent) => Promise<boolean>,
): OpenAiAgentsFunctionTool {
  const { calls, history } = adapter;
  const original = channel.originalOf(entry.given);
  const { name } = entry.tool;
  const ownValues = new Map<string, unknown>();

  async function factsOf(runContext: RunContext, args: unknown, callId: string): Promise<FrameworkFacts> {
    await history.markUnlessSeen();
    if (answerTo(runContext, entry, callId) === true) {
      // After `alwaysApprove` the SDK says yes to any id.
      return { approved: answerTo(runContext, entry, crypto.randomUUID()) ? 'always' : true };
    }
    // A setting that throws on arguments which do not fit counts as asking. The gate then refuses the arguments.
    const own = Promise.resolve().then(() => original?.needsApproval(runContext, args, callId));
    return { needsApproval: await own.catch(() => true) };
  }

  async function needsApproval(runContext: RunContext, args: unknown, id: string = ''): Promise<boolean> {
    const facts = await factsOf(runContext, args, id);
    if (facts.approved) return true;
    if (isAgentTool(original) && !(await calls.findPause({ id: continuationOf(id), name, args }, NEEDS_PERMIT)))
      return false;
    const pause = await calls.findPause({ id, name, args }, facts);
    await pause?.open();
    return pause !== undefined;
  }

  async function invoke(runContext: RunContext, input: string, details?: Details): Promise<unknown> {
    if (adapter.cleansAnswer) interceptRunner(details);
    const id = details?.toolCall?.callId ?? '';
    const args = parseOrKeep(input);
    const isContinuation = details?.resumeState !== undefined;
    const relay: Relay = { runContext, details };
    const call = { id: isContinuation ? continuationOf(id) : id, name, args };
    const { result, value } = await calls.run(call, { signal: details?.signal }, async () => ({
      ...(isContinuation ? NEEDS_PERMIT : await factsOf(runContext, args, id)),
      context: channel.contextWith(relay),
    }));
    if (relay.fatal) throw relay.fatal.error;
    // An agent's output is empty when it has paused.
    if (isAgentTool(original) && relay.returned?.value === '') {
      await calls.allowContinuation({ ...call, id: continuationOf(id) }, false);
    }
    if (!result.ok) return result.message;

    const ownValue = relay.returned ? relay.returned.value : ownValueOf(value);
    if (ownValue !== result.output) setLatest(ownValues, id, ownValue, MAX_RECENT_VALUES);
    const images = imagesIn(result).map(({ data, mimeType }) => ({
      type: 'image',
      image: `data:${mimeType};base64,${data}`,
    }));
    const media = relay.returned?.media ?? images;
    return media.length > 0 ? withMedia(result.text, media) : result.output;
  }

  /** A result's `customData` is the SDK's place for what the application reads and the model does not. */
  function customDataExtractor(extraction: Extraction): unknown {
    const { callId } = extraction.toolCall;
    const isKnown = ownValues.has(callId);
    const output = isKnown ? ownValues.get(callId) : extraction.output;
    ownValues.delete(callId);
    const own = original?.customDataExtractor;
    return own ? own({ ...extraction, output }) : isKnown ? asJson({ output }) : undefined;
  }

  guardedInvokes.add(invoke);
  return {
    ...(original ? withoutOutputSchema(original) : describe(entry.tool)),
    customDataExtractor,
    isEnabled: async (runContext: RunContext, agent: Agent) =>
      (await isOffered(runContext, agent)) && ((await original?.isEnabled(runContext, agent)) ?? true),
    needsApproval,
    invoke,
  };
}

/** The SDK ends the run over custom data that is not JSON. */
function asJson(data: object): unknown {
  try {
    return JSON.parse(JSON.stringify(data));
  } catch {
    return undefined;
  }
}

function describe({
  name,
  description = '',
  inputSchema = {},
}: Entry['tool']): Omit<OpenAiAgentsFunctionTool, 'invoke' | 'needsApproval' | 'isEnabled'> {
  const schema = toJsonSchema(inputSchema);
  if (!schema)
    throw new TypeError(`The inputSchema of ${name} cannot be written as JSON Schema, which the model needs`);
  // Strict mode would make every optional argument required.
  return { type: 'function', name, description, parameters: portableSchema(schema), strict: false };
}
