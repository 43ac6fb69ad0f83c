import { badOption, checkString, checkStrings } from '../core/options.js';
import { describeCall, logAnswer, STALE_APPROVAL_HINT } from './admit.js';
import { assess, toAttempt, toRequest } from './assess.js';
import { performCall } from './call.js';
import { inTurn, log, type Conversation } from './conversation.js';
import { findBar } from './judge.js';
import { MAX_LABEL_CHARS, redactText } from './audit/redact.js';
import { refuse, refuseFor } from './refusals.js';
import type { Limits, NewMarks } from './state.js';
import type { ApprovalAnswer, Decision, PendingApproval, Refusal, Session, ToolCall } from './types.js';

/** How adapters get behind a session. */
export const conversations = /* @__PURE__ */ new WeakMap<Session, Conversation>();

export function createSession(conversation: Conversation): Session {
  const { id, settings, state } = conversation;
  const session: Session = {
    id,
    tools: settings.tools,
    call: async (call, options) => (await performCall(conversation, toAttempt(call), options?.signal)).result,
    decide: (call) => decide(conversation, call),
    resolve: (pending, answer) => resolve(conversation, pending, answer),
    narrow: (names) => restrict(conversation, { tools: checkStrings('names', names) }),
    markUntrusted: (source) => mark(conversation, { untrusted: { source: checkString('source', source) } }),
    markPrivate: () => mark(conversation, { private: true }),
    async status() {
      const marks = await state.read();
      const open = [...settings.registry.values()].filter((entry) => !findBar(conversation, entry));
      return { untrusted: marks.untrusted, private: marks.private, tools: open.map(({ tool }) => tool.name) };
    },
    end: () => end(conversation),
  };
  conversations.set(session, conversation);
  return Object.freeze(session);
}

async function decide(conversation: Conversation, call: ToolCall): Promise<Decision> {
  const assessment = await assess(conversation, toAttempt(call));
  const { rule } = assessment;
  if (assessment.decision === 'refuse') {
    const { code, message, hint } = assessment.refusal;
    return { decision: 'refuse', rule, code, message, hint };
  }
  if (assessment.decision === 'run' || assessment.request?.stage === 'granted') return { decision: 'run', rule };
  return { decision: 'ask', rule, hint: assessment.hint, request: toRequest(conversation, assessment) };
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
  const entry = settings.registry.get(name);
  try {
    const request = entry && args.ok && (await approvals.find({ entry, callId, args: args.value }));
    const isTaken = request && request.id === pending.id && !state.ended && (await approvals.take(request, 'open'));
    await logAnswer(conversation, describeCall(conversation, attempt), isTaken ? answer : 'approval_invalid');
    if (!isTaken) return refuse('approval_invalid', { hint: STALE_APPROVAL_HINT });
    await approvals.answer(request, answer !== false);
    if (answer === 'session') await approvals.grantForSession(entry);
    return { ok: true };
  } catch (error) {
    return refuseFor(error);
  }
}

/** It holds for this handle at once, even if the host forgets to await it or the store fails. */
export async function mark(conversation: Conversation, marks: NewMarks): Promise<void> {
  if (conversation.state.ended) return;
  // The host may give a URL that holds a token, and a history any name at all.
  const after = marks.untrusted && { ...marks.untrusted, source: redactText(marks.untrusted.source, MAX_LABEL_CHARS) };
  await conversation.state.mark({ ...marks, untrusted: after });
  await log(conversation, 'gate.mark', { after: after && { ...after }, private: marks.private });
}

/** Likewise. */
export async function restrict({ id, settings, state }: Conversation, limits: Limits): Promise<void> {
  state.restrict(limits);
  if (!state.ended) await settings.saveTurns.take(id, () => state.saveLimits());
}

function end(conversation: Conversation): Promise<void> {
  const { state, notebook, approvals, records } = conversation;
  state.ended = true;
  // In turn, so that a call which is being admitted does not write after the records have gone.
  return inTurn(conversation, async () => {
    await approvals.erase((await notebook.read()).requests);
    await Promise.all([records.delete(['notes']), state.erase()]);
  });
}
