import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createSafeFetch } from 'agent-cordon/fetch';
import { expect, onTestFinished, test } from 'vitest';
import { startServer } from '../../support/servers.mjs';

test('the setting for streams carries an MCP call whose progress arrives before its result', async () => {
  const { promise: progressSeen, resolve: onprogress } = Promise.withResolvers();
  const server = new McpServer({ name: 'slow', version: '1' });
  server.registerTool('work', {}, async ({ sendNotification, _meta }) => {
    await sendNotification({
      method: 'notifications/progress',
      params: { progressToken: _meta.progressToken, progress: 1 },
    });
    await progressSeen;
    return { content: [{ type: 'text', text: 'done' }] };
  });
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => 'session' });
  await server.connect(transport);
  const site = await startServer((request, response) => transport.handleRequest(request, response));
  onTestFinished(() => site.close());

  const fetch = createSafeFetch({
    allowAddresses: ['127.0.0.1'],
    timeoutMs: Infinity,
    maxBytes: Infinity,
    idleTimeoutMs: 300_000,
  });
  const client = new Client({ name: 'host', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(new URL(site.url), { fetch }));
  onTestFinished(() => client.close());
  expect(await client.callTool({ name: 'work' }, undefined, { onprogress })).toMatchObject({
    content: [{ text: 'done' }],
  });
});
