// For hosts that run tools themselves: the two halves of a call, on either side of the tool.
import { checkKeys } from '../core/options.js';
import { refuseFor, type Execution } from '../tools/internal.js';
import { admit, marksFor, noteWebOutput } from './call.js';
import { inOrder, type Conversation } from './conversation.js';
import { checkCall, type Attempt } from './evaluate.js';
import { UNKNOWN } from './policy/marks.js';
import { traitsOf } from './policy/traits.js';
import { MAX_LABEL_CHARS } from './audit/redact.js';
import { outputPolicyOf, reportExecution, withText } from './result.js';
import type { NewMarks } from './state/session-state.js';
import type { CallPermit, CallResult, Refusal, ToolOutcome } from './types.js';

export async function beforeCall(conversation: Conversation, attempt: Attempt): Promise<CallPermit | Refusal> {
  const outcome = await admit(conversation, attempt);
  if (outcome.decision === 'refuse') return outcome.refusal;
  const { call, onlyHost } = outcome;
  return { ok: true, args: call.value, ...(onlyHost && { onlyHost }) };
}

/** Marks the session for a call that ran outside the gate, and says how its output is to be treated. */
export async function markExternalCall(
  conversation: Conversation,
  attempt: Attempt,
  isCounted: boolean,
): Promise<{ untrustedOutput: boolean; isWeb: boolean }> {
  const { settings, state } = conversation;
  const entry = settings.registry.entries.get(attempt.name);
  const after = { source: attempt.name.slice(0, MAX_LABEL_CHARS) };
  let marks: NewMarks = { untrusted: [UNKNOWN], private: [UNKNOWN], after };
  let isWeb = false;
  if (entry) {
    // The call has run whether or not its arguments fit, so then the tool's own flags stand.
    const call = await checkCall(conversation, entry, attempt).catch(() => undefined);
    const traits = call && 'traits' in call ? call.traits : traitsOf(entry.traits);
    marks = marksFor(conversation, attempt, traits);
    isWeb = traits.web;
  }
  // This handle holds the marks even if the store fails, since the host has the output already.
  attempt.marks = await state.read().finally(() => state.remember(marks));
  if (!state.ended) await state.mark(marks, isCounted);
  if (!state.ended && attempt.args.ok) await conversation.knownUrls.addWritten(attempt.args.value);
  return { untrustedOutput: marks.untrusted.length > 0, isWeb };
}

/** It marks again, since a host with its own prompts may run a call that `beforeCall` never let through. */
export async function afterCall(
  conversation: Conversation,
  attempt: Attempt,
  outcome: ToolOutcome,
): Promise<CallResult> {
  const { output, error, durationMs } = checkKeys('outcome', outcome, ['output', 'error', 'durationMs']);
  const execution: Execution = error === undefined ? { status: 'returned', value: output } : { status: 'threw', error };
  try {
    const { untrustedOutput, isWeb } = await inOrder(conversation, () =>
      markExternalCall(conversation, attempt, false),
    );
    const policy = outputPolicyOf(conversation, conversation.settings.registry.entries.get(attempt.name), {
      untrustedOutput,
    });
    const result = await reportExecution(conversation, attempt, execution, policy, durationMs);
    if (isWeb) await noteWebOutput(conversation, result);
    return result;
  } catch (failure) {
    return withText(refuseFor(failure));
  }
}
