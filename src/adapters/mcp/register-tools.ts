import { badOption, checkBoolean, checkKeys } from '../../core/options.js';
import type { GateTool, Session, ToolCall } from '../../gate/index.js';
import { connectAdapter, type CallOutcome } from '../../gate/internal.js';
import { stripInvisible } from '../../text/index.js';
import { hintsFor, isRecord, publishedSchema, ToolOutput } from '../../tools/internal.js';
import { callAsking } from './elicit.js';
import { handle, hasTools, progressReporter, type McpServerLike } from './server.js';

/** JSON-RPC's code, which MCP prescribes for a tool that does not exist. */
const INVALID_PARAMS = -32602;

interface CallParams {
  name: string;
  arguments?: unknown;
  _meta?: { progressToken?: unknown };
}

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
 * @throws TypeError if the server has tools already, or for a bad option.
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
  const adapter = connectAdapter(session, {});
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
  handle<CallParams>(protocol, 'tools/call', async ({ params }, context) => {
    const callOptions = {
      signal: context.mcpReq?.signal ?? context.signal,
      onProgress: progressReporter(params._meta, context),
    };
    const run = (call: Required<ToolCall>): Promise<CallOutcome> =>
      adapter.calls.run(call, callOptions, async () => ({}));
    // A client's request ids start again with each connection, so they cannot tell one call from another.
    const call = { id: crypto.randomUUID(), name: params.name, args: params.arguments };
    const outcome = await (elicit ? callAsking(protocol, session, run, call, context) : run(call));
    return 'result' in outcome ? toResult(outcome, adapter.maxChars) : outcome;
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

function toResult({ result, value }: CallOutcome, maxChars: number): object {
  if (!result.ok && result.code === 'unknown_tool')
    throw Object.assign(new Error(result.message), { code: INVALID_PARAMS });
  if (!result.ok) return { content: [{ type: 'text', text: result.message }], isError: true };
  if (result.output === undefined) return { content: [] };
  const structuredContent = asStructured(value instanceof ToolOutput ? value.structured : result.output, maxChars);
  return {
    content: [{ type: 'text', text: result.text }, ...(result.media ?? [])],
    ...(structuredContent && { structuredContent }),
  };
}

/** Structured content cannot be framed or cut. Some clients show it to their model, so it is at least cleaned and bounded. */
function asStructured(value: unknown, maxChars: number): object | undefined {
  if (!isRecord(value) || Array.isArray(value)) return undefined;
  const json = JSON.stringify(value);
  return json.length <= maxChars ? (JSON.parse(stripInvisible(json)) as object) : undefined;
}
