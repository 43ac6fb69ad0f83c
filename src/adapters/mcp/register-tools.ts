import { badOption, checkBoolean, checkKeys } from '../../core/options.js';
import type { CallSuccess, GateTool, Refusal, Session } from '../../gate/index.js';
import { hintsFor, isRecord, publishedSchema } from '../../tools/internal.js';
import { callAsking } from './elicit.js';
import { handle, hasTools, type McpServerLike } from './server.js';

/** JSON-RPC's code, which MCP prescribes for a tool that does not exist. */
const INVALID_PARAMS = -32602;

/** Options of {@link registerMcpTools}. */
export interface RegisterMcpToolsOptions {
  /**
   * Puts the gate's questions to the client's user, if the client can ask. The client then holds the power to approve,
   * so this is for a client that belongs to the tools' owner. Default: false.
   */
  elicit?: boolean | undefined;
}

/**
 * Makes a gate session's tools the tools of an MCP server, with annotations that follow from each tool's risk and
 * flags. Every call goes through the session, and a refusal is an `isError` result that the model can read. Call it
 * before connecting, on a server with no tools of its own: their output would never mark the session.
 *
 * @example
 * ```ts
 * import { createGate, pageTool } from 'agent-cordon';
 * import { registerMcpTools, type McpServerLike } from 'agent-cordon/mcp';
 *
 * declare const server: McpServerLike; // new McpServer({ name: 'research', version: '1.0.0' })
 *
 * const gate = createGate({ tools: [pageTool()], allow: ['open_page'] });
 * registerMcpTools(server, await gate.start());
 * ```
 */
export function registerMcpTools(server: McpServerLike, session: Session, options: RegisterMcpToolsOptions = {}): void {
  const protocol = isRecord(server) && 'server' in server ? server.server : server;
  if (typeof protocol?.setRequestHandler !== 'function') badOption('server', 'an McpServer or a Server', server);
  if (typeof session?.call !== 'function') badOption('session', 'a session from gate.start or gate.resume', session);
  checkKeys('options', options, ['elicit']);
  const elicit = checkBoolean('elicit', options.elicit ?? false);
  if (hasTools(server)) {
    throw new TypeError('server has tools of its own. Put them in the gate, so that their output marks the session');
  }
  const definitions = session.tools.map(toDefinition);

  protocol.registerCapabilities({ tools: {} });
  handle(protocol, 'tools/list', async () => {
    const open = new Set((await session.status()).tools);
    return { tools: definitions.filter(({ name }) => open.has(name)) };
  });
  handle<{ name: string; arguments?: unknown }>(protocol, 'tools/call', async ({ params }, context) => {
    // A client's request ids start again with each connection, so they cannot tell one call from another.
    const call = { id: crypto.randomUUID(), name: params.name, args: params.arguments };
    const result = await (elicit
      ? callAsking(protocol, session, call, context)
      : session.call(call, { signal: context.mcpReq?.signal ?? context.signal }));
    return 'ok' in result ? toResult(result) : result;
  });
}

/** No output schema is listed: output that is framed or cut would not fit it. */
function toDefinition(tool: GateTool): { name: string } & Record<string, unknown> {
  const { untrustedContentHint, consequentialHint: _webOnly, ...hints } = hintsFor(tool);
  return {
    name: tool.name,
    title: tool.title ?? tool.annotations?.title,
    description: tool.description,
    inputSchema: publishedSchema(tool),
    annotations: { ...hints, untrustedContentHint },
    // The SDKs' clients drop an annotation that they do not know, and keep `_meta`.
    _meta: { 'agent-cordon/untrustedContentHint': untrustedContentHint },
  };
}

function toResult(result: CallSuccess | Refusal): object {
  if (!result.ok && result.code === 'unknown_tool')
    throw Object.assign(new Error(result.message), { code: INVALID_PARAMS });
  if (!result.ok) return { content: [{ type: 'text', text: result.message }], isError: true };
  const { output } = result;
  if (output === undefined) return { content: [] };
  return { content: [{ type: 'text', text: typeof output === 'string' ? output : JSON.stringify(output) }] };
}
