/** The error codes of the tools of an MCP server or a WebMCP page. */
export type RemoteToolErrorCode = 'tool_changed' | 'tool_list_failed' | 'tool_rejected' | 'webmcp_unavailable';
