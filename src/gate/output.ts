import { CordonError } from '../core/errors.js';
import { frameDelimited } from '../text/frame.js';
import { truncate, truncateJson, type Truncated } from '../text/index.js';
import { redactText } from './audit/redact.js';
import { refuse, refuseFor } from './refusals.js';
import type { Refusal } from './types.js';

/** How to treat output is known from the tool, never from the text. */
export interface OutputPolicy {
  name: string;
  untrustedOutput: boolean;
  framedOutput?: boolean | undefined;
}

/** Room left for the frame when JSON is cut, so that the frame does not cut it again into something invalid. */
const FRAME_CHARS = 300;
/** Room for the code and the standard wording in front of an error. */
const PREFACE_CHARS = 80;

function toJson(output: unknown, maxChars: number): Truncated {
  try {
    return truncateJson(output, { maxChars });
  } catch (cause) {
    // Told only that it failed, a model would send the email a second time.
    throw new CordonError('tool_failed', 'The tool ran, but its result cannot be shown. Do not repeat the call.', {
      hint: 'The result is not JSON: see cause.',
      cause,
    });
  }
}

/** Makes a tool's output fit for the model: at most `maxChars` long, and framed once if it is untrusted. */
export function releaseOutput(output: unknown, tool: OutputPolicy, maxChars: number): unknown {
  const needsFrame = tool.untrustedOutput && !tool.framedOutput;
  if (typeof output === 'string') {
    if (needsFrame) return frameDelimited(output, tool.name, maxChars);
    // A tool's own frame must keep its closing boundary.
    return truncate(output, { maxChars, keep: tool.framedOutput ? 'both' : 'head' }).text;
  }
  if (needsFrame) {
    return releaseOutput(toJson(output ?? null, maxChars - FRAME_CHARS).text, tool, maxChars);
  }
  if (output === undefined) return output;
  const { text, truncated } = toJson(output, maxChars);
  return truncated ? JSON.parse(text) : output;
}

/** Turns what a tool threw into a refusal. An error's message is output like any other, but no tool has framed it. */
export function releaseError(error: unknown, tool: OutputPolicy, maxChars: number): Refusal {
  if (error instanceof CordonError && error.message.length <= maxChars - PREFACE_CHARS) return refuseFor(error);
  const { message = error, syscall, code } = Object(error) as Record<string, unknown>;
  // The system's own errors spell out host paths and internal addresses.
  const reason = typeof syscall === 'string' && typeof code === 'string' ? `${code} in ${syscall}` : message;
  const text = typeof reason === 'string' ? redactText(reason, maxChars) : 'It gave no reason.';
  const policy = { name: tool.name, untrustedOutput: tool.untrustedOutput };
  return refuse('tool_failed', {
    detail: releaseOutput(text, policy, maxChars - PREFACE_CHARS) as string,
    cause: error,
  });
}
