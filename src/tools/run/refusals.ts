import type { CordonErrorCode } from '../../core/codes.js';
import { CordonError } from '../../core/errors.js';

/** A call that was refused, or that ran and failed. */
export interface Refusal {
  /** Always false. */
  ok: false;
  /** Stable across releases. */
  code: CordonErrorCode;
  /** For the model: the code, the cause and the way on. */
  message: string;
  /** For the operator: the flag, rule or option behind the outcome. */
  hint?: string | undefined;
  /** What was thrown, if anything. It is not for the model, so it is left out of JSON and of copies. */
  cause?: unknown;
}

const CARRY_ON = 'Carry on without it, and tell the user.';

/** What the model reads: the cause, then the way on. */
const MESSAGES = {
  approval_denied: `A person declined this call. Do not try another way to the same end. ${CARRY_ON}`,
  approval_invalid: 'The approval was used, has expired or is for another call. Call again to have a person asked.',
  approval_required: 'This call did not run: it needs approval from a person. Tell the user what you wanted to do.',
  budget_spent: 'This conversation has used all its tool calls. Answer with what you have.',
  call_cancelled: 'The call was cancelled. If it had started, it may have taken effect: check before repeating it.',
  call_deferred: 'This call did not run, because an earlier one waits for approval. Make it again after that one.',
  invalid_arguments: 'The arguments do not fit the tool. Correct them and call again.',
  invalid_schema: `The tool's schema cannot check these arguments. ${CARRY_ON}`,
  policy_failed: `The rules for this call could not be checked. ${CARRY_ON}`,
  session_ended: 'This conversation has ended, and no tool can run. Answer with what you have.',
  timeout: 'The tool ran out of time. It may have taken effect: check before repeating the call.',
  tool_denied: `This call is not permitted in this conversation. ${CARRY_ON}`,
  tool_failed: 'The tool failed. Try another way, or tell the user.',
  unknown_tool: 'There is no tool of that name. Use one of the listed tools.',
} satisfies Partial<Record<CordonErrorCode, string>>;

interface Particulars {
  /** Follows the standard wording. It must be safe for the model. */
  detail?: string | undefined;
  hint?: string | undefined;
  cause?: unknown;
}

export function buildRefusal(code: CordonErrorCode, text: string, { detail, hint, cause }: Particulars): Refusal {
  const refusal: Refusal = { ok: false, code, message: `[${code}] ${text}${detail ? `\n${detail}` : ''}` };
  if (hint) refusal.hint = hint;
  // Hosts hand whole results to the model, so the cause must not show in JSON.
  return cause === undefined ? refusal : Object.defineProperty(refusal, 'cause', { value: cause });
}

export function refuse(code: keyof typeof MESSAGES, particulars: Particulars = {}): Refusal {
  return buildRefusal(code, MESSAGES[code], particulars);
}

/** Turns what was thrown on the way to a decision into a value. Anything but a `CordonError` is the host's code. */
export function refuseFor(error: unknown): Refusal {
  return error instanceof CordonError
    ? buildRefusal(error.code, error.message, { hint: error.hint, cause: error })
    : refuse('policy_failed', { hint: 'A rule, assess or approve threw or took too long: see cause.', cause: error });
}
