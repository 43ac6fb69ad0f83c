import { cleanWith, streamWith, toAllowList, withKnownUrls } from '../answer/internal.js';
import { badOption, checkString, checkStrings } from '../core/options.js';
import { refuse, refuseFor } from '../tools/internal.js';
import { answerRequest, STALE_APPROVAL_HINT } from './answers.js';
import { logVoidAnswer } from './audit/call-events.js';
import { performCall } from './call.js';
import { inOrder, markSession, unlessEnded, type Conversation } from './conversation.js';
import { evaluate, findDenial, refusedFor, toAttempt, withContext, type Attempt } from './evaluate.js';
import { afterCall, beforeCall } from './hooks.js';
import { HOST } from './policy/marks.js';
import { toRequest } from './question.js';
import type {
  ApprovalAnswer,
  CallOptions,
  Decision,
  PendingApproval,
  Refusal,
  Session,
  SessionStatus,
  ToolCall,
} from './types.js';

/** The methods are bound, so that a host can pass one as a callback. */
export class GateSession implements Session {
  readonly id: string;
  readonly tools: Session['tools'];
  readonly #conversation: Conversation;

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
    this.id = conversation.id;
    this.tools = conversation.settings.tools;
    Object.freeze(this);
  }

  /** How adapters get behind a session. */
  static conversationOf(session: Session): Conversation {
    if (typeof session === 'object' && session !== null && #conversation in session) return session.#conversation;
    return badOption('session', 'an awaited gate.start() or resume()', session);
  }

  readonly call: Session['call'] = async (call, options) =>
    (await performCall(this.#conversation, withOptions(call, options))).result;
  readonly decide: Session['decide'] = (call) => decide(this.#conversation, toAttempt(call));
  readonly resolve: Session['resolve'] = (pending, answer) => resolve(this.#conversation, pending, answer);
  readonly beforeCall: Session['beforeCall'] = (call, options) =>
    beforeCall(this.#conversation, withOptions(call, options));
  readonly afterCall: Session['afterCall'] = (call, outcome) => afterCall(this.#conversation, toAttempt(call), outcome);
  readonly userSaid: Session['userSaid'] = (text) => userSaid(this.#conversation, checkString('text', text));
  readonly cleanAnswer: Session['cleanAnswer'] = async (markdown, options = {}) =>
    cleanWith(withKnownUrls(toAllowList(options), await this.#conversation.knownUrls.read()), markdown, options);
  readonly cleanAnswerStream: Session['cleanAnswerStream'] = async (options = {}) =>
    streamWith(withKnownUrls(toAllowList(options), await this.#conversation.knownUrls.read()), options);
  readonly narrow: Session['narrow'] = (names) => narrow(this.#conversation, checkStrings('names', names));
  readonly markUntrusted: Session['markUntrusted'] = (source) =>
    markSession(this.#conversation, {
      untrusted: [HOST],
      private: [],
      after: { source: checkString('source', source) },
    });
  readonly markPrivate: Session['markPrivate'] = () =>
    markSession(this.#conversation, { untrusted: [], private: [HOST] });
  readonly status: Session['status'] = () => status(this.#conversation);
  readonly end: Session['end'] = () => end(this.#conversation);
}

function withOptions(call: ToolCall, options: CallOptions | undefined): Attempt {
  return { ...toAttempt(call), signal: options?.signal, onProgress: options?.onProgress };
}

async function decide(conversation: Conversation, attempt: Attempt): Promise<Decision> {
  const outcome = await evaluate(conversation, attempt).catch(refusedFor);
  const { rule } = outcome;
  if (outcome.decision === 'refuse') {
    const { code, message, hint } = outcome.refusal;
    // Only a call marks the session, so the words of a server's schema are left out here.
    return { decision: 'refuse', rule, code, message: message.split('\n<untrusted', 1)[0]!, hint };
  }
  if (outcome.decision === 'run' || outcome.request?.stage === 'granted') return { decision: 'run', rule };
  const request = await toRequest(conversation, outcome);
  return { decision: 'ask', rule, hint: request.hint, request };
}

async function resolve(
  conversation: Conversation,
  pending: PendingApproval,
  answer: ApprovalAnswer,
): Promise<{ ok: true } | Refusal> {
  if (typeof answer !== 'boolean' && answer !== 'session') badOption('answer', "true, false or 'session'", answer);
  const { approvals, settings, state } = conversation;
  // The request is found by what the person was shown, so one that was edited on the way is not found.
  const attempt = toAttempt({ id: pending?.callId, name: pending?.tool, args: pending?.args });
  const { callId, name, args } = attempt;
  const entry = settings.registry.entries.get(name);
  try {
    await state.read();
    const found = entry && args.ok ? await approvals.find({ entry, callId, args: args.value }) : undefined;
    const request = found && found.id === pending.id ? found : undefined;
    if (request && args.ok) attempt.shown = args;
    if (await answerRequest(conversation, attempt, request, answer)) return { ok: true };
    await logVoidAnswer(conversation, attempt, 'approval_invalid');
    return refuse('approval_invalid', { hint: STALE_APPROVAL_HINT });
  } catch (error) {
    return refuseFor(error);
  }
}

function userSaid(conversation: Conversation, text: string): Promise<void> {
  const { typedUrls, knownUrls } = conversation;
  return unlessEnded(conversation, () => Promise.all([typedUrls.add(text), knownUrls.addTyped(text)]));
}

/** It holds for this handle at once, even if the host forgets to await it or the store fails. */
function narrow({ settings, state }: Conversation, names: readonly string[]): Promise<void> {
  state.restrict({ tools: names.flatMap((name) => settings.registry.namesMatching(name)) });
  return state.saveLimits(false);
}

async function status(conversation: Conversation): Promise<SessionStatus> {
  const marks = await conversation.state.read();
  const open = [...conversation.settings.registry.entries.values()].filter((entry) => !findDenial(conversation, entry));
  return {
    untrusted: marks.untrusted.length > 0,
    private: marks.private.length > 0,
    tools: open.map(({ tool }) => tool.name),
  };
}

async function end(conversation: Conversation): Promise<void> {
  const { id, settings, state, approvals, typedUrls } = conversation;
  state.ended = true;
  // In order, so that a call which is being decided does not write after the records have gone.
  const erasing = inOrder(conversation, async () => {
    await Promise.all([approvals.erase(), typedUrls.erase()]);
    await state.erase();
  });
  const freeing = [...settings.registry.entries.values()]
    .filter((entry) => entry.onSessionEnd)
    .map((entry) => withContext(conversation, () => entry.onSessionEnd!(id)));
  // One failure must not keep the rest from being freed.
  for (const outcome of await Promise.allSettled([erasing, ...freeing]))
    if (outcome.status === 'rejected') throw outcome.reason;
}
