// A guard between an MCP host and its servers. In the host's settings, replace those servers with this one:
// node mcp-guard.ts <settings.json>
import { appendFileSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport, type StdioServerParameters } from '@modelcontextprotocol/client/stdio';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { auditToJsonLines, createGate, type GateOptions } from 'agent-cordon/gate';
import { registerMcpTools, toolsFromMcp } from 'agent-cordon/mcp';
import { folderStore } from './support/folder-store.ts';

interface Settings {
  mcpServers: Record<string, StdioServerParameters>;
  policy?: Pick<GateOptions, 'allow' | 'deny' | 'overrides' | 'mode'>;
}

// Keep this file where no server's tools can write, since the pins and the log are kept beside it.
const file = process.argv[2]!;
const { mcpServers, policy } = JSON.parse(readFileSync(file, 'utf8')) as Settings;
const store = folderStore(join(dirname(file), 'pins'));
const log = join(dirname(file), 'audit.jsonl');

const clients: Client[] = [];
const tools = await Promise.all(
  Object.entries(mcpServers).map(async ([prefix, parameters]) => {
    const client = new Client({ name: 'guard', version: '1.0.0' });
    clients.push(client);
    await client.connect(new StdioClientTransport(parameters));
    const listed = await toolsFromMcp(client, { prefix, store });
    // Standard output belongs to the protocol.
    for (const { text } of listed.withheld) console.error(text);
    return listed;
  }),
);

const onAudit = auditToJsonLines((line) => appendFileSync(log, line, { mode: 0o600 }));
// A server cannot see where one chat ends and the next begins, so the whole connection is one session.
const session = await createGate({ ...policy, tools, onAudit }).start();

serveStdio(() => {
  const server = new McpServer({ name: 'guard', version: '1.0.0' });
  registerMcpTools(server, session, { elicit: true });
  return server;
});
process.stdin.on('end', () => void Promise.all(clients.map((client) => client.close())));
