// A person's answer comes from the `approve` callback, from `session.resolve` or through a framework. Every one of
// them takes effect in `recordAnswer`.
import { withDeadline } from '../core/deadline.js';
import { refuse } from '../tools/internal.js';
import { identifyCall, logVoidAnswer } from './audit/call-events.js';
import { log, type Conversation } from './conversation.js';
import { refused, type Asking, type Attempt, type Evaluation, type Refused } from './evaluate.js';
import type { Grant } from './policy/grants.js';
import { hintFor, reasonForModel, toRequest } from './question.js';
import type { FoundRequest } from './state/approvals.js';
import type { ApprovalAnswer, PendingApproval, Refusal } from './types.js';

export const STALE_APPROVAL_HINT = 'The store has no open request for this call. Processes must share a store.';

/** `'session'` counts as a plain yes unless the question offered a grant. The log comes first, and may stop it. */
export async function recordAnswer(
  conversation: Conversation,
  attempt: Attempt,
  answer: ApprovalAnswer,
  offered: Grant | undefined,
): Promise<void> {
  const grant = answer === 'session' ? offered : undefined;
  const approval = answer ? (grant ? 'session' : 'call') : undefined;
  await log(conversation, 'gate.answer', {
    ...identifyCall(conversation, attempt),
    decision: answer ? 'run' : 'refuse',
    approval,
  });
  if (grant && !conversation.state.ended) await conversation.approvals.addGrant(grant);
}

/** Answers a stored request, and says whether the answer counted. Only the first one does. */
export async function answerRequest(
  conversation: Conversation,
  attempt: Attempt,
  request: FoundRequest | undefined,
  answer: ApprovalAnswer,
): Promise<boolean> {
  const { approvals, state } = conversation;
  if (request?.stage !== 'open' || state.ended || !(await approvals.close(request))) return false;
  await recordAnswer(conversation, attempt, answer, request.grant);
  await approvals.answer(request, answer !== false);
  return true;
}

/** Refuses for now, and leaves a request in the store. Asking twice leaves one. */
export async function leavePending(conversation: Conversation, asking: Asking): Promise<Refused> {
  const { request, call, rule, binding, grant } = asking;
  // If the grant on offer has changed, an answer to the earlier wording must not count for the new one.
  const isCurrent =
    request?.stage === 'open' && (!request.grant || JSON.stringify(request.grant) === JSON.stringify(grant));
  const {
    id,
    expiresAt,
    grant: offered,
  } = isCurrent ? request : await conversation.approvals.create(call, { binding, grant });
  const question = await toRequest(conversation, { ...asking, grant: offered });
  const pending: PendingApproval = { ...question, id, expiresAt: new Date(expiresAt).toISOString() };
  return refused(rule, { ...approvalRequired(conversation, asking), pending });
}

function approvalRequired(conversation: Conversation, asking: Asking): Refusal {
  const { call } = asking;
  return refuse('approval_required', {
    hint: hintFor(conversation, asking, call),
    detail: reasonForModel(asking, call),
  });
}

export function approvalDenied(conversation: Conversation, asking: Asking): Refused {
  return refused(asking.rule, refuse('approval_denied', { hint: hintFor(conversation, asking, asking.call) }));
}

/** Asks the `approve` callback. Only `true` and `'session'` are a yes. */
export async function askCallback(
  conversation: Conversation,
  { signal }: Attempt,
  asking: Asking,
): Promise<ApprovalAnswer | Refused> {
  const { approve, approvalTimeoutMs } = conversation.settings;
  const request = await toRequest(conversation, asking);
  const late = new Error('No answer in time');
  try {
    const answer = await withDeadline(
      approvalTimeoutMs,
      signal,
      async () => approve!(request),
      () => late,
    );
    return answer === 'session' ? answer : answer === true;
  } catch (error) {
    if (signal?.aborted) return refused(asking.rule, refuse('call_cancelled'));
    if (error !== late) throw error;
    return refused(asking.rule, refuse('approval_invalid', { hint: 'approvalTimeoutMs is the limit.' }));
  }
}

/**
 * Applies the answer that a framework delivers with a call. A yes counts only if it answers a request that the gate
 * still holds, because frameworks replay saved approvals.
 */
export async function applyFrameworkAnswer(
  conversation: Conversation,
  attempt: Attempt,
  outcome: Evaluation,
): Promise<Evaluation> {
  const { answer } = attempt;
  if (outcome.decision === 'refuse' && answer !== 'always') {
    if (answer) await logVoidAnswer(conversation, attempt, outcome.refusal.code);
    else await recordAnswer(conversation, attempt, false, undefined);
  }
  if (outcome.decision !== 'ask') return outcome;

  const { request, rule } = outcome;
  if (!answer) {
    if (request) await Promise.all([conversation.approvals.close(request), conversation.approvals.spend(request)]);
    await recordAnswer(conversation, attempt, false, undefined);
    return approvalDenied(conversation, outcome);
  }
  if (request?.stage === 'granted') return outcome;
  if (await answerRequest(conversation, attempt, request, answer === true || 'session')) {
    return { ...outcome, request: { ...request!, stage: 'granted' } };
  }
  // A call that comes with an approval leaves no new request: a second replay would answer it.
  if (answer !== 'always') return staleApproval(conversation, attempt, rule);
  return conversation.settings.approve ? outcome : refused(rule, approvalRequired(conversation, outcome));
}

export async function staleApproval(conversation: Conversation, attempt: Attempt, rule: string): Promise<Refused> {
  await logVoidAnswer(conversation, attempt, 'approval_invalid');
  return refused(rule, refuse('approval_invalid', { hint: STALE_APPROVAL_HINT }));
}
