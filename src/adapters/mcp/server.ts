import type { ToolProgress } from '../../tools/index.js';
import { anyMessage, countRegisteredTools, isSdk2Server } from './private-fields.js';
import { limitedBy } from './request-options.js';

/** The part of a low-level `Server` that is used. That of `@modelcontextprotocol/sdk` or of `/server` fits. */
export interface McpProtocolServer {
  /** Declares what the server offers. */
  registerCapabilities(capabilities: { tools: Record<string, never> }): void;
  /** Answers one kind of request. */
  setRequestHandler(...args: never[]): void;
  /** Throws if a kind of request already has its answer. */
  assertCanSetRequestHandler?(method: string): void;
  /** What the client offers. */
  getClientCapabilities(): unknown;
  /** Asks the client's user. */
  elicitInput(...args: never[]): Promise<unknown>;
}

/** An `McpServer` or a low-level `Server`, of SDK 1 or 2. */
export type McpServerLike = McpProtocolServer | { readonly server: McpProtocolServer };

/** What either SDK gives a handler beside the request. Only SDK 2 has `mcpReq`. */
export interface HandlerContext {
  signal?: AbortSignal;
  requestId?: unknown;
  sendNotification?(notification: object): Promise<void>;
  mcpReq?: {
    signal: AbortSignal;
    envelope?: Record<string, unknown>;
    inputResponses?: Record<string, unknown>;
    _meta?: { progressToken?: unknown };
    requestState(): unknown;
    notify(notification: object): Promise<void>;
  };
}

type Handler<Params> = (request: { params: Params }, context: HandlerContext) => Promise<object>;

/** Whether the server has tools already, which new handlers would hide in silence. */
export function hasTools(server: McpServerLike): boolean {
  const count = 'server' in server ? countRegisteredTools(server) : undefined;
  if (count !== undefined) return count > 0;
  try {
    ('server' in server ? server.server : server).assertCanSetRequestHandler?.('tools/call');
    return false;
  } catch {
    return true;
  }
}

export function handle<Params>(server: McpProtocolServer, method: string, handler: Handler<Params>): void {
  const key = isSdk2Server(server) ? method : anyMessage(method);
  server.setRequestHandler(key as never, handler as never);
}

/** Whether the client can put a form to its user. One that names no mode has forms. */
export function canElicit(server: McpProtocolServer, { mcpReq }: HandlerContext): boolean {
  const capabilities =
    mcpReq?.envelope?.['io.modelcontextprotocol/clientCapabilities'] ?? server.getClientCapabilities();
  const modes = (capabilities as { elicitation?: { form?: object; url?: object } } | undefined)?.elicitation;
  return modes !== undefined && (modes.form !== undefined || modes.url === undefined);
}

/** Asks during a call, as SDK 1 does. A failure to ask gives no answer. */
export function elicitNow(server: McpProtocolServer, form: object, context: HandlerContext): Promise<unknown> {
  const options = { ...limitedBy(context.signal), relatedRequestId: context.requestId };
  return server.elicitInput(form as never, options as never).catch(() => undefined);
}

/** Passes a tool's progress on to a client that asked for it. */
export function progressReporter(
  meta: { progressToken?: unknown } | undefined,
  context: HandlerContext,
): ((progress: ToolProgress) => void) | undefined {
  const progressToken = (context.mcpReq?._meta ?? meta)?.progressToken;
  if (progressToken === undefined) return undefined;
  return ({ progress, total }) => {
    const notification = { method: 'notifications/progress', params: { progressToken, progress, total } };
    // A client that has gone is no reason to stop the tool.
    void (context.mcpReq?.notify(notification) ?? context.sendNotification?.(notification))?.catch(() => {});
  };
}
