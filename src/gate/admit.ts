import type { CordonErrorCode } from '../core/codes.js';
import { assess, toRequest, type Asking, type Attempt, type Running } from './assess.js';
import { log, type Conversation } from './conversation.js';
import type { Eventually } from './deadline.js';
import type { GateAuditEvent } from './events.js';
import { refused, type Refused } from './judge.js';
import { loggableArguments, MAX_LABEL_CHARS } from './audit/redact.js';
import { refuse, refuseFor } from './refusals.js';
import type { SettledTool } from './registry.js';
import type { NewMarks } from './state.js';
import type { ApprovalAnswer, PendingApproval, UntrustedSource } from './types.js';

/** The fields by which the log, and a mark, tell which call is meant. */
export function describeCall({ settings }: Conversation, { callId, name, args }: Attempt): Partial<GateAuditEvent> {
  // A mark keeps its call's arguments, for the person who is asked later.
  const isWanted = settings.onAudit ?? settings.registry.get(name)?.tool.untrustedOutput;
  return {
    callId: callId.slice(0, MAX_LABEL_CHARS),
    tool: name.slice(0, MAX_LABEL_CHARS),
    args: isWanted && args.ok ? loggableArguments(args) : undefined,
  };
}

/** What a call to the tool leaves in the session. */
export function marksOf(tool: SettledTool, { callId, args }: Partial<GateAuditEvent>): NewMarks {
  const source: UntrustedSource = { source: tool.name, callId, args: args ?? {} };
  return {
    untrusted: tool.untrustedOutput ? source : undefined,
    private: tool.privateOutput,
    privateSource: tool.name,
  };
}

/**
 * Decides on a call and makes the decision count: spends its approval, marks the session and writes the log.
 * It returns `ask` only when the `approve` callback is to be asked; `isConfirmed` then reports its yes.
 */
export async function admit(
  conversation: Conversation,
  attempt: Attempt,
  signal: AbortSignal | undefined,
  isConfirmed: boolean = false,
): Promise<Refused | Running | Asking> {
  let outcome = await assess(conversation, attempt);
  if (signal?.aborted) outcome = refused('signal', refuse('call_cancelled'));
  const described = describeCall(conversation, attempt);
  try {
    if (attempt.applyAnswer && !isConfirmed) outcome = await attempt.applyAnswer(outcome);
    if (outcome.decision === 'ask') {
      outcome = isConfirmed ? approved(outcome) : await seekApproval(conversation, outcome);
      if (outcome.decision === 'ask') return outcome;
    }
    if (outcome.decision === 'run') {
      // Marking comes before the run. The next call then meets the same marks however long this one takes, and a
      // store that fails stops the tool before it has had any effect.
      await conversation.state.mark(marksOf(outcome.subject.entry.tool, described), true);
    }
  } catch (error) {
    outcome = refused('error', refuseFor(error));
  }
  return logOutcome(conversation, attempt, outcome as Refused | Running, described);
}

/** Logs a call. If the log fails, that becomes the outcome. */
export function logOutcome<Outcome extends Refused | Pick<Running, 'decision' | 'rule' | 'approval'>>(
  conversation: Conversation,
  attempt: Attempt,
  outcome: Outcome,
  described?: Partial<GateAuditEvent>,
): Eventually<Outcome | Refused> {
  if (!conversation.settings.onAudit) return outcome;
  const { refusal, approval } = outcome as Partial<Pick<Refused, 'refusal'> & Pick<Running, 'approval'>>;
  return log(conversation, 'gate.call', {
    ...(described ?? describeCall(conversation, attempt)),
    decision: refusal?.code === 'approval_required' ? 'ask' : outcome.decision,
    rule: outcome.rule,
    approval,
    code: refusal?.code,
    hint: refusal?.hint,
    after: attempt.standing?.after && { ...attempt.standing.after },
    private: attempt.standing?.private,
  }).then(
    () => outcome,
    (error: unknown) => refused('error', refuseFor(error)),
  );
}

/** Logs a person's answer, by whichever route it came. A code stands for one that did not count, and says why. */
export function logAnswer(
  conversation: Conversation,
  described: Partial<GateAuditEvent>,
  answer: ApprovalAnswer | CordonErrorCode,
): Promise<void> {
  const isLasting = answer === 'session' && conversation.settings.registry.get(described.tool!)?.tool.risk === 'read';
  const outcome: Partial<GateAuditEvent> =
    answer === true || answer === 'session'
      ? { decision: 'run', approval: isLasting ? 'session' : 'call' }
      : { decision: 'refuse', code: answer || undefined };
  return log(conversation, 'gate.answer', { ...described, ...outcome });
}

export function approved({ rule, subject, value }: Asking): Running {
  return { decision: 'run', rule, subject, value, approval: 'call' };
}

async function seekApproval(conversation: Conversation, asking: Asking): Promise<Refused | Running | Asking> {
  const { request } = asking;
  if (request?.stage === 'granted' && (await conversation.approvals.take(request, 'granted'))) return approved(asking);
  return conversation.settings.approve ? asking : leavePending(conversation, asking);
}

export const STALE_APPROVAL_HINT = 'The store has no open request for this call. Processes must share a store.';

/** Refuses for now, and leaves a request in the store. Asking twice leaves one. */
export async function leavePending(conversation: Conversation, asking: Asking): Promise<Refused> {
  const { request, subject, rule, hint, reason } = asking;
  const { id, expiresAt } = request?.stage === 'open' ? request : await conversation.approvals.create(subject);
  const pending: PendingApproval = {
    ...toRequest(conversation, asking),
    id,
    expiresAt: new Date(expiresAt).toISOString(),
  };
  return refused(rule, { ...refuse('approval_required', { hint, detail: reason }), pending });
}
