// The one way that a call takes, from a session, an adapter or a host's hooks:
// check → decide → approve → mark → log → execute → format.
import type { ToolContext } from '../tools/index.js';
import { canonicalJson, executeTool, refuse, roomForOutput } from '../tools/internal.js';
import {
  applyFrameworkAnswer,
  approvalDenied,
  askCallback,
  leavePending,
  recordAnswer,
  staleApproval,
} from './answers.js';
import { identifyCall, logDecision } from './audit/call-events.js';
import { inOrder, timeoutOf, unlessEnded, unlessStoreIsDown, type Conversation } from './conversation.js';
import {
  bindingOf,
  evaluate,
  refused,
  refusedFor,
  type Asking,
  type Attempt,
  type CheckedCall,
  type Evaluation,
  type Refused,
  type Running,
} from './evaluate.js';
import { isChange, marksOf, traitsOf, type CallTraits } from './policy/traits.js';
import { outputPolicyOf, reportExecution, withText } from './result.js';
import type { NewMarks } from './state/session-state.js';
import type { Footprint, QueuePlace } from './tool-queues.js';
import type { ApprovalAnswer, CallResult } from './types.js';

/** How long a queued change that was told to stop may take to do so, before the next call goes ahead. */
const STOP_GRACE_MS = 2000;

export interface CallOutcome {
  result: CallResult;
  /** Tells a tool's failure from the gate's refusal. */
  ran: boolean;
  /** What the tool returned, before it was cut and framed. */
  value?: unknown;
}

/** Takes a call from arrival to result. It never rejects. */
export function performCall(conversation: Conversation, attempt: Attempt): Promise<CallOutcome> {
  async function perform(place?: QueuePlace): Promise<CallOutcome> {
    attempt.place = place;
    const outcome = await admit(conversation, attempt);
    if (outcome.decision === 'refuse') return { result: withText(outcome.refusal), ran: false };
    return execute(conversation, attempt, outcome);
  }
  const { id, settings, state } = conversation;
  const queue = settings.registry.entries.get(attempt.name)?.queue;
  if (queue === undefined) return perform();

  const key = JSON.stringify([id, queue]);
  if (settings.toolQueues.isBusy(key)) {
    // If the marks cannot be read now, the call meets all those that are there when its turn comes.
    void inOrder(conversation, async () => {
      attempt.marksOnArrival = await unlessStoreIsDown(conversation, attempt.arrivedAt, () => state.read());
    }).catch(() => {});
  }
  return settings.toolQueues.run(key, attempt.signal, perform);
}

/** Everything before the tool runs. It never rejects. */
export async function admit(conversation: Conversation, attempt: Attempt): Promise<Refused | Running> {
  const first = await commit(conversation, attempt, async (outcome) => {
    const answered =
      attempt.answer === undefined ? outcome : await applyFrameworkAnswer(conversation, attempt, outcome);
    return answered.decision === 'ask' ? useStoredApproval(conversation, attempt, answered) : answered;
  });
  if (first.decision !== 'ask') return first;

  // Calls outside the tool's queue go ahead while a person thinks, so this one is evaluated again afterwards.
  const answer = await askCallback(conversation, attempt, first).catch(refusedFor);
  if (typeof answer === 'object') return logOutcome(conversation, attempt, answer);
  attempt.arrivedAt = Date.now();
  return commit(conversation, attempt, (outcome) => useAnswer(conversation, attempt, first, answer, outcome));
}

/** Evaluates a call, lets `applyAnswer` apply any answer, and makes the outcome count: marks the session and logs it. */
function commit<Outcome extends Evaluation>(
  conversation: Conversation,
  attempt: Attempt,
  applyAnswer: (outcome: Evaluation) => Promise<Outcome>,
): Promise<Outcome | Refused> {
  async function decideAndMark(): Promise<Outcome | Refused> {
    const evaluation = await evaluate(conversation, attempt);
    if (attempt.signal?.aborted) return refused('signal', refuse('call_cancelled'));
    const outcome = await applyAnswer(evaluation);
    if (outcome.decision === 'refuse') await markQuotedSchema(conversation, attempt, outcome);
    if (outcome.decision !== 'run') return outcome;
    const { call, typedUrl, approval } = outcome;
    const deferral = deferIfOvertaking(attempt, call);
    if (deferral) return deferral;
    if (typedUrl && !(await conversation.typedUrls.spend(typedUrl)) && !approval) {
      // Another process has just opened the URL, so this call is decided like any other.
      attempt.isUrlSpent = true;
      return decideAndMark();
    }
    // Marking comes before the run. The next call then meets the same marks however long this one takes, and a store
    // that fails stops the tool before it has had any effect.
    const marks = marksFor(conversation, attempt, call.traits);
    attempt.place?.leaveMarks(marks);
    await conversation.state.mark(marks, true);
    await conversation.knownUrls.addWritten(call.args);
    return outcome;
  }

  return inOrder(conversation, async () => {
    const outcome = await unlessStoreIsDown(conversation, attempt.arrivedAt, decideAndMark).catch(refusedFor);
    return logOutcome(conversation, attempt, outcome);
  });
}

/** Logs a decision. If the log fails, that becomes the outcome. */
export function logOutcome<Outcome extends Evaluation>(
  conversation: Conversation,
  attempt: Attempt,
  outcome: Outcome,
): Promise<Outcome | Refused> {
  return logDecision(conversation, attempt, outcome).then(() => outcome, refusedFor);
}

export function marksFor(conversation: Conversation, attempt: Attempt, traits: CallTraits): NewMarks {
  const marks: NewMarks = { ...marksOf(traits), privateTool: attempt.name };
  if (!traits.untrustedOutput) return marks;
  const { callId, args = {} } = identifyCall(conversation, attempt);
  return { ...marks, after: { source: attempt.name, callId, args } };
}

/** A refusal of the arguments quotes the schema, which a server wrote. */
async function markQuotedSchema(conversation: Conversation, attempt: Attempt, { rule }: Refused): Promise<void> {
  const entry = conversation.settings.registry.entries.get(attempt.name);
  if (rule !== 'arguments' || !entry?.server || attempt.checked?.ok !== false) return;
  const traits = { ...traitsOf(entry.traits), web: false, privateOutput: false };
  await conversation.state.mark(marksFor(conversation, attempt, traits));
}

export function footprintOf({ traits, assessment }: CheckedCall): Footprint {
  return { isRead: traits.risk === 'read', paths: assessment?.paths };
}

/** A call that would overtake a pending one is held back in its turn. */
function deferIfOvertaking({ place }: Attempt, call: CheckedCall): Refused | undefined {
  if (!place?.wouldOvertake(footprintOf(call))) return undefined;
  place.holdBack(footprintOf(call));
  return refused('queue-order', refuse('call_deferred', { hint: 'An earlier call in the same queue is pending.' }));
}

/** Spends an approval that waits in the store. Without one, the call is left pending unless `approve` can be asked. */
async function useStoredApproval(conversation: Conversation, attempt: Attempt, asking: Asking): Promise<Evaluation> {
  const { request, rule, call, typedUrl } = asking;
  if (request?.stage === 'granted') {
    const deferral = deferIfOvertaking(attempt, call);
    if (deferral) return deferral;
    if (await conversation.approvals.spend(request)) {
      return { decision: 'run', rule, call, typedUrl, approval: request.unasked ? undefined : 'call' };
    }
    if (attempt.answer !== undefined) return staleApproval(conversation, attempt, rule);
  }
  if (conversation.settings.approve) return asking;
  attempt.place?.holdBack(footprintOf(call));
  return leavePending(conversation, asking);
}

/** Applies the callback's answer to the question `asked`, now that the call has been evaluated again. */
async function useAnswer(
  conversation: Conversation,
  attempt: Attempt,
  asked: Asking,
  answer: ApprovalAnswer,
  outcome: Evaluation,
): Promise<Refused | Running> {
  await recordAnswer(conversation, attempt, answer, asked.grant);
  if (!answer) return approvalDenied(conversation, asked);
  if (outcome.decision === 'refuse') return outcome;
  const { call, typedUrl } = outcome;
  if (canonicalJson(call.args) !== canonicalJson(asked.call.args) || (await bindingOf(call)) !== asked.binding) {
    return refused(
      asked.rule,
      refuse('approval_invalid', { hint: 'What the call would do changed after the question.' }),
    );
  }
  return { decision: 'run', rule: asked.rule, call, typedUrl, approval: 'call' };
}

async function execute(conversation: Conversation, attempt: Attempt, running: Running): Promise<CallOutcome> {
  const { entry, value, traits, assessment } = running.call;
  const policy = outputPolicyOf(conversation, entry, traits);
  const context: ToolContext = {
    ...attempt.context,
    conversationId: conversation.id,
    maxChars: conversation.settings.mode === 'observe' ? undefined : roomForOutput(policy),
    assessment,
    approved: running.approval === 'call',
    onlyHost: running.onlyHost,
    onProgress: attempt.onProgress,
  };
  const startedAt = performance.now();
  const execution = await executeTool((signal) => entry.execute(value, { ...context, signal }), {
    timeoutMs: timeoutOf(conversation),
    signal: attempt.signal,
    graceMs: entry.queue !== undefined && isChange(traits) ? STOP_GRACE_MS : undefined,
  });
  const result = await reportExecution(conversation, attempt, execution, policy, performance.now() - startedAt);
  if (traits.web) await noteWebOutput(conversation, result);
  return { result, ran: true, value: execution.status === 'returned' ? execution.value : undefined };
}

/** If the store fails here, the answer can link to fewer URLs, which is no reason to fail a call that has run. */
export async function noteWebOutput(conversation: Conversation, result: CallResult): Promise<void> {
  if (!result.ok) return;
  await unlessEnded(conversation, () => conversation.knownUrls.addSeen(result.text)).catch(() => {});
}
