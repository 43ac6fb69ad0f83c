/**
 * Offers and reads a web page's tools through WebMCP.
 *
 * @module agent-cordon/webmcp
 */
export type { RemoteToolErrorCode } from '../core/codes/remote-tools.js';
export * from '../core/errors.js';
export type { PinnedTools, WithheldTool } from '../tools/internal.js';
export type { ConfirmRequest } from './confirm.js';
export type { ModelContextReader, ModelContextRegistrar, WebMcpTool } from './model-context.js';
export { registerSafeTool, type Registration, type RegisterSafeToolOptions } from './register.js';
export { toolsFromWebMcp, type ToolsFromWebMcpOptions } from './tools-from-webmcp.js';
