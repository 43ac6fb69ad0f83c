import type { CallSuccess, PendingApproval, Refusal, Session, ToolCall } from '../../gate/index.js';
import { isRecord } from '../../tools/internal.js';
import { canElicit, elicitNow, type HandlerContext, type McpProtocolServer } from './server.js';

/** SDK 2's way to ask: the client makes the call again, with the answers and with `requestState` as it was given. */
export interface InputRequired {
  resultType: 'input_required';
  inputRequests: Record<string, object>;
  requestState: string;
}

/** Makes a call, and puts the gate's question, if it has one, to the client's user. */
export async function callAsking(
  server: McpProtocolServer,
  session: Session,
  call: ToolCall,
  context: HandlerContext,
): Promise<CallSuccess | Refusal | InputRequired> {
  const { mcpReq } = context;
  const options = { signal: mcpReq?.signal ?? context.signal };
  // The state needs no signature: it is only a call's id, and the request that it leads to is in the gate's store.
  const state = mcpReq?.requestState();
  const sameCall = typeof state === 'string' ? { ...call, id: state } : call;
  const result = await session.call(sameCall, options);
  const pending = result.ok ? undefined : result.pending;
  if (!pending || !canElicit(server, context)) return result;

  // An answer is filed under the request's id, so one that is replayed, or is for other arguments, is not found.
  const answer = mcpReq ? mcpReq.inputResponses?.[pending.id] : await elicitNow(server, formFor(pending), context);
  if (!isRecord(answer)) {
    if (!mcpReq) return result;
    const inputRequests = { [pending.id]: { method: 'elicitation/create', params: formFor(pending) } };
    return { resultType: 'input_required', inputRequests, requestState: pending.callId };
  }
  const isYes = answer.action === 'accept' && isRecord(answer.content) && answer.content.approve === true;
  const resolved = await session.resolve(pending, isYes);
  return resolved.ok ? session.call(sameCall, options) : resolved;
}

/** It has a box to tick, so that a client which submits forms as they come does not approve. */
function formFor({ text }: PendingApproval): object {
  const approve = { type: 'boolean', title: 'Run this call', default: false };
  return {
    mode: 'form',
    message: text,
    requestedSchema: { type: 'object', properties: { approve }, required: ['approve'] },
  };
}
