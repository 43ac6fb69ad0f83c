import type { PastResult } from '../../gate/internal.js';
import type { AiSdkMessage } from './types.js';

interface MessagePart {
  type: string;
  toolCallId: string;
  toolName: string;
  approvalId: string;
  approved?: boolean;
  reason?: string;
  output?: { type?: string };
}

function partsOf(message: AiSdkMessage | undefined): readonly MessagePart[] {
  return Array.isArray(message?.content) ? (message.content as MessagePart[]) : [];
}

/** Results of tools, those that a provider ran included. A denial holds no more than the person's reason. */
export function pastResults(messages: readonly AiSdkMessage[]): PastResult[] {
  const results: PastResult[] = [];
  for (const message of messages) {
    for (const { type, toolCallId, toolName, output } of partsOf(message)) {
      if (type === 'tool-result' && output?.type !== 'execution-denied')
        results.push({ id: toolCallId, name: toolName });
    }
  }
  return results;
}

/** The ids of the calls that a person declined. Some providers use one id again, so only its latest call counts. */
export function declinedCalls(messages: readonly AiSdkMessage[]): Set<string> {
  const declined = new Set<string>();
  for (const message of messages) {
    for (const { type, toolCallId, output } of partsOf(message)) {
      if (type === 'tool-call') declined.delete(toolCallId);
      else if (output?.type === 'execution-denied') declined.add(toolCallId);
    }
  }
  return declined;
}

/**
 * The yes on which the SDK is resuming this call, if it is. As in the SDK, only an answer in the last message counts.
 * An approval has no field for its scope, so the reason `session` stands for "for this session".
 */
export function approvalOf(
  messages: readonly AiSdkMessage[],
  callId: string | undefined,
): true | 'session' | undefined {
  const last = partsOf(messages.at(-1));
  if (last.some(({ type, toolCallId }) => type === 'tool-result' && toolCallId === callId)) return undefined;
  const isForCall = (id: string): boolean =>
    messages.some((message) => partsOf(message).some((part) => part.approvalId === id && part.toolCallId === callId));
  const answer = last.find(({ type, approvalId }) => type === 'tool-approval-response' && isForCall(approvalId));
  if (!answer?.approved || callId === undefined) return undefined;
  return answer.reason === 'session' ? 'session' : true;
}
