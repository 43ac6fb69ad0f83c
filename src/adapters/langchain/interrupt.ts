import type { ApprovalAnswer } from '../../gate/index.js';
import type { Pause } from '../../gate/internal.js';
import { isMissingCheckpointer, peekAnswer } from './private-fields.js';
import type { LangChainInterrupt } from './types.js';

export interface InterruptConfig {
  interrupt?: (value: LangChainInterrupt) => unknown;
  configurable?: object;
}

/** Undefined for a value that is not an answer to the gate, such as one meant for a tool's own interrupt. */
function readAnswer(value: unknown): ApprovalAnswer | undefined {
  if (typeof value === 'boolean' || value === 'session') return value;
  const decision = (value as { decisions?: { type?: string; scope?: string }[] } | undefined)?.decisions?.[0];
  if (decision?.type === undefined) return undefined;
  return decision.type === 'approve' && (decision.scope === 'session' ? 'session' : true);
}

/** A process that lacks the marks of the one that paused would not ask, and so would never hear the no. */
export function mayBeResumingOnNo(config: InterruptConfig): boolean {
  const next = peekAnswer(config);
  return next === 'unknown' || readAnswer(next.answer) === false;
}

/**
 * Pauses the graph, by throwing, or resolves to the person's answer when the graph runs this call again.
 * Resolves to undefined where there is no question, or no way to pause.
 */
export async function interruptFor(
  pause: Pause | undefined,
  config: InterruptConfig,
): Promise<ApprovalAnswer | undefined> {
  if (!pause || !config.interrupt) return undefined;
  const { request } = pause;
  try {
    const answer = config.interrupt({
      actionRequests: [{ name: request.tool, args: request.args, description: request.text }],
      reviewConfigs: [{ actionName: request.tool, allowedDecisions: ['approve', 'reject'] }],
      request,
    });
    return readAnswer(answer) ?? false;
  } catch (signal) {
    if (isMissingCheckpointer(signal)) return undefined;
    await pause.open();
    throw signal;
  }
}
