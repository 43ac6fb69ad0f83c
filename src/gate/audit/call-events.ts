import type { CordonErrorCode } from '../../core/codes.js';
import { log, type Conversation } from '../conversation.js';
import type { Attempt, Evaluation } from '../evaluate.js';
import { hintFor } from '../question.js';
import type { GateAuditEvent } from './events.js';
import { loggableArguments, MAX_LABEL_CHARS } from './redact.js';

export function nameCall({ settings }: Conversation, { callId, name }: Attempt): Partial<GateAuditEvent> {
  const source = settings.registry.entries.get(name)?.traits.source;
  return { callId: callId.slice(0, MAX_LABEL_CHARS), tool: name.slice(0, MAX_LABEL_CHARS), source };
}

/** The fields by which the log, and a mark, tell which call is meant. */
export function identifyCall(conversation: Conversation, attempt: Attempt): Partial<GateAuditEvent> {
  const { name, args, shown } = attempt;
  const maySeeArguments = args.ok && !conversation.settings.registry.entries.get(name)?.secretArguments;
  const known = shown ?? (maySeeArguments ? args : undefined);
  return Object.assign(nameCall(conversation, attempt), { args: known && loggableArguments(known) });
}

function describeDecision(conversation: Conversation, outcome: Evaluation): Partial<GateAuditEvent> {
  if (outcome.decision === 'refuse') {
    const { code, hint } = outcome.refusal;
    return { decision: code === 'approval_required' ? 'ask' : 'refuse', code, hint };
  }
  const question = outcome.decision === 'ask' ? outcome : outcome.observed;
  if (!question) return { decision: 'run', approval: outcome.decision === 'run' ? outcome.approval : undefined };
  const code = outcome.decision === 'ask' ? 'approval_required' : undefined;
  return { decision: 'ask', code, hint: hintFor(conversation, question, outcome.call) };
}

export async function logDecision(conversation: Conversation, attempt: Attempt, outcome: Evaluation): Promise<void> {
  if (!conversation.settings.onAudit) return;
  const { marks } = attempt;
  await log(conversation, 'gate.call', {
    ...identifyCall(conversation, attempt),
    rule: outcome.rule,
    ...describeDecision(conversation, outcome),
    after: marks?.after && { ...marks.after },
    private: marks && marks.private.length > 0,
  });
}

/** Logs an answer that did not count, such as a replayed yes. */
export function logVoidAnswer(conversation: Conversation, attempt: Attempt, code: CordonErrorCode): Promise<void> {
  return log(conversation, 'gate.answer', { ...identifyCall(conversation, attempt), decision: 'refuse', code });
}
