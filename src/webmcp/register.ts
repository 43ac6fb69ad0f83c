import { CordonError } from '../core/errors.js';
import { badOption, checkCallback, checkDuration, checkKeys, checkList } from '../core/options.js';
import { auditTool, defineTool, type Tool } from '../tools/index.js';
import { DEFAULT_TIMEOUT_MS, hintsFor, publishedSchema } from '../tools/internal.js';
import type { ConfirmRequest } from './confirm.js';
import { guard } from './guard.js';
import { findModelContext, isForbidden, unavailable, type ModelContextRegistrar } from './model-context.js';
import { checkOrigin } from './origins.js';

/** Options of {@link registerSafeTool}. */
export interface RegisterSafeToolOptions {
  /** Asks the visitor. Only `true` is a yes. Without it, a tool that is not declared read-only never runs. */
  confirm?: ((request: ConfirmRequest) => boolean | Promise<boolean>) | undefined;
  /** Other origins whose frames may see and call the tool, each exact and https or loopback. Default: none. */
  exposedTo?: readonly string[] | undefined;
  /** Unregisters the tool, and withdraws any question about it. */
  signal?: AbortSignal | undefined;
  /** How long one call may run, once confirmed. Default: 300,000. */
  timeoutMs?: number | undefined;
  /** Where to register. Default: `document.modelContext`. */
  modelContext?: ModelContextRegistrar | undefined;
}

/** What {@link registerSafeTool} resolves to. */
export type Registration =
  { registered: true } | { registered: false; code: 'webmcp_unavailable' | 'call_cancelled'; message: string };

/**
 * Offers a tool to the agents that visit a web page, through WebMCP. Input is checked against the schema, output is
 * held to 1,500 characters and framed if untrusted, and a refusal is the value `{ ok: false, code, message }`. Unless
 * the tool declares `risk: 'read'`, each call waits for `confirm`.
 *
 * Where there is no WebMCP it resolves with `registered: false`. A definition that fails the audit, or a description
 * over 500 characters, rejects with `tool_rejected` in every browser.
 *
 * @throws `tool_rejected` as above, or a `TypeError` for a bad tool or option.
 *
 * @example
 * ```ts
 * import { defineTool } from 'agent-cordon/tools';
 * import { registerSafeTool } from 'agent-cordon/webmcp';
 *
 * declare function addToCart(sku: string): Promise<string>;
 *
 * const tool = defineTool({
 *   name: 'add_to_cart',
 *   description: 'Puts one product in the cart.',
 *   inputSchema: { type: 'object', properties: { sku: { type: 'string' } }, required: ['sku'] },
 *   risk: 'write',
 *   untrustedOutput: false,
 *   execute: ({ sku }: { sku: string }) => addToCart(sku),
 * });
 * const result = await registerSafeTool(tool, { confirm: ({ text }) => window.confirm(text) });
 * if (!result.registered) console.info(result.message);
 * ```
 */
export async function registerSafeTool(tool: Tool, options: RegisterSafeToolOptions = {}): Promise<Registration> {
  const { name, title, description } = defineTool(tool as Tool & { inputSchema: undefined });
  if (!/^[\w.-]{1,128}$/.test(name)) badOption('tool.name', 'up to 128 letters, digits, _, - and .', name);
  if (!description) badOption('tool.description', 'a string that is not empty', description);
  checkKeys('options', options, ['confirm', 'exposedTo', 'signal', 'timeoutMs', 'modelContext']);
  const { signal, modelContext = findModelContext<ModelContextRegistrar>() } = options;
  const exposedTo = checkList('exposedTo', options.exposedTo ?? []).map((item) => checkOrigin('exposedTo', item));
  const confirm = checkCallback('confirm', options.confirm);
  const timeoutMs = checkDuration('timeoutMs', options.timeoutMs ?? DEFAULT_TIMEOUT_MS);

  const hints = hintsFor(tool);
  const { readOnlyHint, untrustedContentHint, consequentialHint } = hints;
  const annotations = { readOnlyHint, untrustedContentHint, consequentialHint };
  const definition = { name, title, description, inputSchema: publishedSchema(tool), annotations };
  const fault = auditTool(definition).find(
    ({ severity, code }) => severity !== 'lint' || code === 'description_too_long',
  );
  if (fault) throw new CordonError('tool_rejected', `${name} was not registered. ${fault.path}: ${fault.message}`);

  try {
    signal?.throwIfAborted();
    if (modelContext?.registerTool) {
      const execute = guard(tool, { hints, confirm, timeoutMs, signal, modelContext });
      await modelContext.registerTool({ ...definition, execute }, exposedTo[0] ? { signal, exposedTo } : { signal });
      return { registered: true };
    }
  } catch (error) {
    // A component that unmounts at once, and a frame that may not use WebMCP, are no faults of the page.
    if (signal?.aborted) return { registered: false, code: 'call_cancelled', message: 'The signal was aborted.' };
    if (!isForbidden(error)) throw error;
  }
  return { registered: false, code: 'webmcp_unavailable', message: unavailable().message };
}
