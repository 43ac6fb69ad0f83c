import type { PendingApproval, Session, ToolCall } from '../../gate/index.js';
import type { CallOutcome } from '../../gate/internal.js';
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
  run: (call: Required<ToolCall>) => Promise<CallOutcome>,
  call: Required<ToolCall>,
  context: HandlerContext,
): Promise<CallOutcome | InputRequired> {
  const { mcpReq } = context;
  // The state needs no signature: it is only a call's id, and the request that it leads to is in the gate's store.
  const state = mcpReq?.requestState();
  const sameCall = typeof state === 'string' ? { ...call, id: state } : call;
  const outcome = await run(sameCall);
  const pending = outcome.result.ok ? undefined : outcome.result.pending;
  if (!pending || !canElicit(server, context)) return outcome;

  // An answer is filed under the request's id, so one that is replayed, or is for other arguments, is not found.
  const answer = mcpReq ? mcpReq.inputResponses?.[pending.id] : await elicitNow(server, formFor(pending), context);
  if (!isRecord(answer)) {
    if (!mcpReq) return outcome;
    const inputRequests = { [pending.id]: { method: 'elicitation/create', params: formFor(pending) } };
    return { resultType: 'input_required', inputRequests, requestState: pending.callId };
  }
  const ticked = answer.action === 'accept' && isRecord(answer.content) ? answer.content : {};
  const resolved = await session.resolve(
    pending,
    ticked.approve === true && (ticked.session === true ? 'session' : true),
  );
  return resolved.ok ? run(sameCall) : { result: { ...resolved, text: resolved.message }, ran: false };
}

/** It has a box to tick, so that a client which submits forms as they come does not approve. */
function formFor({ text, sessionGrant }: PendingApproval): object {
  const approve = { type: 'boolean', title: 'Run this call', default: false };
  const session = {
    type: 'boolean',
    title: 'Do not ask again in this session',
    description: sessionGrant,
    default: false,
  };
  return {
    mode: 'form',
    message: text,
    requestedSchema: {
      type: 'object',
      properties: { approve, ...(sessionGrant && { session }) },
      required: ['approve'],
    },
  };
}
