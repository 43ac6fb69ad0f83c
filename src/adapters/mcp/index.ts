/**
 * Puts an MCP server's tools behind a gate, and serves a gate's tools over MCP.
 *
 * @module agent-cordon/mcp
 */
export * from '../../core/errors.js';
export type { PinnedTools, WithheldTool } from '../../tools/internal.js';
export type { McpClient } from './client.js';
export { registerMcpTools, type RegisterMcpToolsOptions } from './register-tools.js';
export type { McpProtocolServer, McpServerLike } from './server.js';
export { toolsFromMcp, type ToolsFromMcpOptions } from './tools-from-mcp.js';
