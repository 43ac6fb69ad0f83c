import { checkBoolean, checkDuration, checkKeys } from '../core/options.js';
import type { Store } from '../core/store.js';
import {
  awaitList,
  checkPrefix,
  copyDefinitions,
  DEFAULT_LIST_TIMEOUT_MS,
  findUnchanged,
  listFailed,
  prefixFrom,
  screenTools,
  storeFor,
  type PinnedTools,
} from '../tools/internal.js';
import {
  findModelContext,
  isForbidden,
  unavailable,
  type ModelContextReader,
  type WebMcpTool,
} from './model-context.js';
import { checkOrigin } from './origins.js';

/** Options of {@link toolsFromWebMcp}. */
export interface ToolsFromWebMcpOptions {
  /** Whose tools to read: a frame's origin, which must have exposed them to the caller. Default: the page's own. */
  origin?: string | undefined;
  /** Tools are called `prefix__name`. Default: the origin's host, such as `shop_example_com`. */
  prefix?: string | undefined;
  /** Trusts the page with arguments, and lets its annotations lower a risk. Its output stays untrusted. Default: false. */
  trusted?: boolean | undefined;
  /** Where pins are kept. Default: memory, for as long as `modelContext` lives. */
  store?: Store | undefined;
  /** How long listing the tools may take. Default: 60,000. */
  timeoutMs?: number | undefined;
  /** Cancels this listing. */
  signal?: AbortSignal | undefined;
  /** Where to read. Default: `document.modelContext`. */
  modelContext?: ModelContextReader | undefined;
}

/**
 * Reads a web page's tools for `createGate`. Each definition is audited, classified, and pinned under the page's
 * origin when first seen. One that fails the audit, is oversized or has changed is left out, and waits in
 * `withheld` for a person. A page can replace a tool at any moment, so the pin is checked again before every call.
 *
 * @throws `webmcp_unavailable` where there is no WebMCP; `tool_list_failed`, `timeout` or `store_failed`; or a
 * `TypeError` for a bad option.
 *
 * @example
 * ```ts
 * import { createGate } from 'agent-cordon/gate';
 * import { toolsFromWebMcp } from 'agent-cordon/webmcp';
 *
 * const tools = await toolsFromWebMcp({ prefix: 'shop' });
 * for (const { name, reason } of tools.withheld) console.warn(name, reason);
 *
 * const session = await createGate({ tools }).start();
 * console.log(await session.call({ name: 'shop__get_reviews', args: { sku: 'kettle' } }));
 * ```
 */
export async function toolsFromWebMcp(options: ToolsFromWebMcpOptions = {}): Promise<PinnedTools> {
  checkKeys('options', options, ['origin', 'prefix', 'trusted', 'store', 'timeoutMs', 'signal', 'modelContext']);
  const trusted = checkBoolean('trusted', options.trusted ?? false);
  const timeoutMs = checkDuration('timeoutMs', options.timeoutMs ?? DEFAULT_LIST_TIMEOUT_MS);
  const prefix = checkPrefix(options.prefix);
  const asked = options.origin === undefined ? undefined : checkOrigin('origin', options.origin);
  const { modelContext = findModelContext<ModelContextReader>() } = options;
  if (!modelContext?.getTools || !modelContext.executeTool) throw unavailable();
  const store = storeFor(modelContext, options.store);
  const list = (signal: AbortSignal | undefined): Promise<WebMcpTool[]> =>
    awaitList(async () => [...(await modelContext.getTools(asked ? { fromOrigins: [asked] } : {}))], timeoutMs, signal);

  const listed = await list(options.signal).catch((error: unknown) => {
    throw isForbidden((error as Error | undefined)?.cause) ? unavailable() : error;
  });
  // Unless it is asked for another, a browser lists the tools of one origin only.
  const origin = asked ?? listed[0]?.origin;
  // The page may have navigated by the time of a call, and another site can offer the very same definition.
  const ofOrigin = (tools: WebMcpTool[]): WebMcpTool[] => tools.filter((tool) => tool.origin === origin);
  const definitions = copyDefinitions(ofOrigin(listed).map(definitionOf));

  return screenTools(
    {
      id: `webmcp:${origin ?? 'page'}`,
      prefix: prefix ?? (await prefixFor(origin)),
      store,
      trusted,
      // A site has different tools on each of its pages, so one that is new is no sign of a change.
      pinsOnSight: () => true,
      async call(definition, args, context) {
        const signal = context?.signal;
        const current = findUnchanged(definition, definitions, ofOrigin(await list(signal)), definitionOf);
        const output = await modelContext.executeTool!(current, asInput(args), { signal });
        return output ?? 'The tool gave no result. The page may have navigated.';
      },
    },
    definitions,
  );
}

function prefixFor(origin: string = 'page'): Promise<string> {
  return prefixFrom(origin.replace(/^\w+:\/\//, '').replace(/[.:]/g, '_'), origin);
}

/** All that a model could be shown. The polyfill gives the schema as JSON text. */
function definitionOf({ name, title, description, inputSchema, annotations }: WebMcpTool): object {
  try {
    const schema: unknown = typeof inputSchema === 'string' ? JSON.parse(inputSchema || 'null') : inputSchema;
    return { name, title, description, inputSchema: schema, annotations };
  } catch (cause) {
    throw listFailed('An inputSchema is not JSON.', cause);
  }
}

/**
 * Browsers take an object, and the polyfill JSON text. This is both, because trying one and then the other could run
 * the tool twice.
 */
function asInput(args: unknown): object {
  return Object.defineProperty({ ...(args as object) }, Symbol.toPrimitive, { value: () => JSON.stringify(args) });
}
