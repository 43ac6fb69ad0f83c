import type { ToolContext, ToolDefinition, ToolProgress } from '../../tools/index.js';
import { listFailed, MAX_TOOLS } from '../../tools/internal.js';
import { anyMessage } from './private-fields.js';
import { limitedBy } from './request-options.js';

/** The part of a connected `Client` that is used. That of `@modelcontextprotocol/sdk` or of `/client` fits. */
export interface McpClient {
  /** Lists tools. */
  listTools(params?: unknown, options?: unknown): Promise<unknown>;
  /** Calls a tool. */
  callTool(params: unknown, ...rest: unknown[]): Promise<unknown>;
  /** What the server calls itself. */
  getServerVersion?(): { name: string } | undefined;
  /** What the server offers. */
  getServerCapabilities?(): { tools?: unknown } | undefined;
  /** Sends any request. */
  request?(request: unknown, ...rest: unknown[]): Promise<unknown>;
  /** Only SDK 2 has it. */
  getProtocolEra?(): unknown;
  /** Present while connected. */
  readonly transport?: unknown;
}

/** Every page of a server's tools, fresh from the server. Nothing in them has been checked. */
export async function listTools(client: McpClient, signal: AbortSignal): Promise<ToolDefinition[]> {
  const capabilities = client.getServerCapabilities?.();
  if (capabilities && !capabilities.tools) return [];
  const pages: ToolDefinition[][] = [];
  const cursors = new Set<unknown>();
  let count = 0;
  for (let cursor: unknown; ;) {
    const page = (await listPage(client, cursor, signal)) as { tools?: unknown; nextCursor?: unknown } | undefined;
    if (!Array.isArray(page?.tools)) throw listFailed('The answer has no list of tools.');
    pages.push(page.tools);
    count += page.tools.length || 1;
    cursor = page.nextCursor;
    // An empty cursor is a cursor. But some servers end their list with one, and start over when it is sent back.
    if (typeof cursor !== 'string' || (cursors.has('') && cursors.has(cursor))) return pages.flat();
    if (cursors.has(cursor) || count > MAX_TOOLS) throw listFailed(`Its pages repeat, or pass ${MAX_TOOLS} tools.`);
    cursors.add(cursor);
  }
}

function listPage(client: McpClient, cursor: unknown, signal: AbortSignal): Promise<unknown> {
  const params = cursor === undefined ? undefined : { cursor };
  // A signal for each page, since SDK 1 never removes the listener that it adds.
  const options = limitedBy(cursor === undefined ? signal : AbortSignal.any([signal]));
  // SDK 1's own listTools compiles every output schema each time and keeps the result for ever.
  if (!client.getProtocolEra && client.request) {
    return client.request({ method: 'tools/list', params }, anyMessage(), options);
  }
  return client.listTools(params, { ...options, cacheMode: 'bypass' });
}

export function callTool(
  client: McpClient,
  definition: ToolDefinition,
  args: unknown,
  { signal, onProgress }: ToolContext = {},
): Promise<unknown> {
  // A progress message is the server's own text, which nothing would frame.
  const onprogress = onProgress && (({ progress, total }: ToolProgress) => onProgress({ progress, total }));
  const options = { ...limitedBy(signal), ...(onprogress && { onprogress }) };
  const params = { name: definition.name, arguments: args };
  // With `toolDefinition`, the pinned schema and not a cached one says which arguments become HTTP headers.
  // Given an output schema, the SDK would run the server's patterns on the server's text, with no limit on the time.
  const { outputSchema: _unchecked, ...toolDefinition } = definition;
  if (client.getProtocolEra) return client.callTool(params, { ...options, toolDefinition });
  // SDK 1's own callTool would do likewise, once the host has called listTools.
  if (client.request) return client.request({ method: 'tools/call', params }, anyMessage(), options);
  return client.callTool(params, undefined, options);
}
