import { kept } from '../../core/maps.js';
import { badOption, checkBoolean, checkCount, checkDuration, checkKeys } from '../../core/options.js';
import type { Store } from '../../core/store.js';
import type { ToolDefinition } from '../../tools/index.js';
import {
  awaitList,
  checkPrefix,
  copyDefinitions,
  DEFAULT_LIST_TIMEOUT_MS,
  findUnchanged,
  prefixFrom,
  screenTools,
  storeFor,
  type PinnedTools,
} from '../../tools/internal.js';
import { callTool, listTools, type McpClient } from './client.js';
import { needsTask, outputOf, type ToolResult } from './content.js';
import { isForModel, runsOnlyAsTask, withStandardAnnotations } from './definitions.js';
import { areOthersPresent, claimName } from './self-named.js';

/** An empty object stands for each client, so that logging a tool does not show the client's credentials. */
const connections = /* @__PURE__ */ new WeakMap<McpClient, object>();

/** Options of {@link toolsFromMcp}. */
export interface ToolsFromMcpOptions {
  /** Your name for the server. Tools are called `prefix__name`, and pinned under it. Default: the server's own name. */
  prefix?: string | undefined;
  /** Lets the server's annotations lower a tool's risk. Its output stays untrusted. Default: false. */
  trusted?: boolean | undefined;
  /** Where pins are kept. Default: memory, for as long as the client lives. */
  store?: Store | undefined;
  /** A call checks its pin against a list no older than this. Default: 0, so the tools are listed for every call. */
  maxAgeMs?: number | undefined;
  /** How long listing the tools may take. Default: 60,000. */
  timeoutMs?: number | undefined;
  /** Cancels this listing. */
  signal?: AbortSignal | undefined;
}

/**
 * Reads an MCP server's tools for `createGate`. Each definition is audited, classified, and pinned the first time the
 * server is seen. One that fails the audit, is oversized, has changed or has been added is left out, and waits in
 * `withheld` for a person. The pin is checked again before every call.
 *
 * @throws `tool_list_failed` or `timeout` if the tools cannot be listed, `store_failed` if the pins cannot be read or
 *   saved, and a TypeError for a bad option.
 *
 * @example
 * ```ts
 * import { createGate } from 'agent-cordon/gate';
 * import { toolsFromMcp, type McpClient } from 'agent-cordon/mcp';
 *
 * declare const client: McpClient; // a connected Client of SDK 1 or 2
 * declare function askPerson(text: string): Promise<boolean>;
 *
 * const tools = await toolsFromMcp(client, { prefix: 'files', store: new Map() });
 * for (const held of tools.withheld) {
 *   if (await askPerson(held.text)) tools.push(await held.accept());
 * }
 * const session = await createGate({ tools }).start();
 * console.log(await session.call({ name: 'files__read_text_file', args: { path: 'notes.txt' } }));
 * ```
 */
export async function toolsFromMcp(client: McpClient, options: ToolsFromMcpOptions = {}): Promise<PinnedTools> {
  if (typeof client?.callTool !== 'function') badOption('client', 'an MCP Client', client);
  checkKeys('options', options, ['prefix', 'trusted', 'store', 'maxAgeMs', 'timeoutMs', 'signal']);
  const trusted = checkBoolean('trusted', options.trusted ?? false);
  const timeoutMs = checkDuration('timeoutMs', options.timeoutMs ?? DEFAULT_LIST_TIMEOUT_MS);
  const maxAgeMs = checkCount('maxAgeMs', options.maxAgeMs ?? 0, 0);
  const store = storeFor(client, options.store);
  const given = checkPrefix(options.prefix);

  let latest: { tools: ToolDefinition[]; askedAt: number } | undefined;
  async function list(signal: AbortSignal | undefined): Promise<ToolDefinition[]> {
    const askedAt = performance.now();
    if (latest && askedAt - latest.askedAt < maxAgeMs) return latest.tools;
    const tools = (await awaitList((own) => listTools(client, own), timeoutMs, signal)).filter(isForModel);
    if (maxAgeMs > 0) latest = { tools, askedAt };
    return tools;
  }

  const prefix = given ?? (await prefixFrom(client.getServerVersion?.()?.name || 'mcp'));
  if (!given) claimName(store, prefix, client);
  const listed = new Map(
    copyDefinitions(await list(options.signal)).map((each) => [withStandardAnnotations(each), each]),
  );
  const definitions = [...listed.keys()];
  const isBelieved = given !== undefined || (await areOthersPresent(store, prefix, client));

  return screenTools(
    {
      id: `mcp:${prefix}`,
      prefix,
      store,
      connection: kept(connections, client, () => ({})),
      trusted,
      // Were a later tool pinned unasked, a server could get round a pin by renaming the tool.
      pinsOnSight: (isKnown) => isBelieved && !isKnown,
      asListed: (definition) => listed.get(definition),
      async call(definition, args, context) {
        const current = findUnchanged(definition, definitions, await list(context?.signal), withStandardAnnotations);
        if (runsOnlyAsTask(current)) throw needsTask(false);
        // Only a gate takes media and structured content beside a value.
        const isGated = context?.conversationId !== undefined;
        const output = outputOf((await callTool(client, definition, args, context)) as ToolResult, isGated);
        return isGated ? output : output.value;
      },
    },
    definitions,
  );
}
