// Serves open_page and the tools that read a folder over stdio. In a client's settings: node mcp-server.ts <folder>
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { openWorkspace, workspaceTools } from 'agent-cordon/fs';
import { createGate } from 'agent-cordon/gate';
import { registerMcpTools } from 'agent-cordon/mcp';
import { pageTool } from 'agent-cordon/page';

const folder = process.argv[2];

if (folder) {
  const workspace = await openWorkspace(folder);
  const gate = createGate({ tools: [pageTool(), ...workspaceTools(workspace)], allow: ['open_page'] });
  // A server cannot see where one chat ends and the next begins, so the whole connection is one session.
  const session = await gate.start();

  serveStdio(() => {
    const server = new McpServer({ name: 'research', version: '1.0.0' });
    // Once a page has been read, reading a file is put to the client's user.
    registerMcpTools(server, session, { elicit: true });
    return server;
  });
} else {
  console.error('Usage: node mcp-server.ts <folder>');
}
