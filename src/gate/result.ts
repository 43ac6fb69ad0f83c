import {
  formatError,
  formatOutput,
  refuseFor,
  ToolOutput,
  type Execution,
  type OutputPolicy,
} from '../tools/internal.js';
import { identifyCall, nameCall } from './audit/call-events.js';
import { redactText } from './audit/redact.js';
import { log, type Conversation } from './conversation.js';
import type { Attempt } from './evaluate.js';
import type { Entry } from './policy/registry.js';
import type { CallResult, Refusal } from './types.js';

/** A tool that the gate does not know is taken for a stranger's. */
export function outputPolicyOf(
  { settings }: Conversation,
  entry: Entry | undefined,
  call: { untrustedOutput: boolean } | undefined = entry?.traits,
): OutputPolicy {
  const isObserving = settings.mode === 'observe';
  return {
    name: entry?.tool.name ?? 'an unknown tool',
    untrustedOutput: !isObserving && (call?.untrustedOutput ?? true),
    framedOutput: entry?.tool.framedOutput,
    maxChars: isObserving ? Infinity : settings.maxChars,
    redact: redactText,
  };
}

/** `text` is not enumerable, so that a host which sends the whole result does not send it twice. */
export function withText(refusal: Refusal): CallResult {
  return Object.defineProperty(refusal, 'text', { value: refusal.message }) as CallResult;
}

/** What the model gets for a value that a tool returned. */
export function toResult({ settings }: Conversation, returned: unknown, policy: OutputPolicy): CallResult {
  const { value, media } = returned instanceof ToolOutput ? returned : { value: returned, media: undefined };
  const succeed = (output: unknown, text: string): CallResult =>
    Object.defineProperty({ ok: true, output, ...(media?.length && { media }) }, 'text', { value: text }) as CallResult;
  const isObserving = settings.mode === 'observe';
  try {
    const { output, text } = formatOutput(value, policy);
    return succeed(isObserving ? value : output, text);
  } catch (error) {
    const refusal = refuseFor(error);
    return isObserving ? succeed(value, refusal.message) : withText(refusal);
  }
}

/** Formats and logs how a tool's run ended. */
export async function reportExecution(
  conversation: Conversation,
  attempt: Attempt,
  execution: Execution,
  policy: OutputPolicy,
  elapsedMs: number | undefined,
): Promise<CallResult> {
  const result =
    execution.status === 'returned'
      ? toResult(conversation, execution.value, policy)
      : withText(execution.status === 'threw' ? formatError(execution.error, policy) : execution.refusal);
  if (!conversation.settings.onAudit) return result;

  const durationMs = elapsedMs === undefined ? undefined : Math.round(elapsedMs * 10) / 10;
  try {
    if (result.ok) await log(conversation, 'gate.result', { ...nameCall(conversation, attempt), durationMs });
    else
      await log(conversation, 'gate.failure', {
        ...identifyCall(conversation, attempt),
        durationMs,
        code: result.code,
        hint: result.hint,
      });
    return result;
  } catch (error) {
    // Told that a finished call failed, a model would repeat it. A log that stays down stops the next call.
    return result.ok ? result : withText(refuseFor(error));
  }
}
