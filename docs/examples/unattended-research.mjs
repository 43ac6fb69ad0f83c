// Search and open_page run with no one to approve them: nothing private has entered, so nothing can leak.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createGate } from 'agent-cordon/gate';
import { pageTool } from 'agent-cordon/page';
import { defineTool } from 'agent-cordon/tools';

const server = createServer(({ url }, response) => {
  response.setHeader('content-type', 'text/html').end(`<p>All about ${url === '/green' ? 'green' : 'black'} tea.</p>`);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());

// No risk or flags are declared: the gate recognises a web search, whose output is untrusted and public.
const webSearch = defineTool({
  name: 'web_search',
  description: 'Searches the web.',
  inputSchema: { type: 'object', properties: { query: { type: 'string' } }, required: ['query'] },
  execute: ({ query }) => [{ title: query, url: `http://127.0.0.1:${port}/${query.split(' ')[0]}` }],
});

const gate = createGate({
  tools: [webSearch, pageTool({ allowAddresses: ['127.0.0.1'], ports: [port] })],
  allow: ['open_page'],
  onAudit: ({ type, tool, decision, rule }) => type === 'gate.call' && console.log(`${tool}: ${decision}, by ${rule}`),
});
const session = await gate.start();

/** @param {import('agent-cordon/gate').ToolCall} call */
async function run(call) {
  const result = await session.call(call);
  assert.ok(result.ok, result.text);
  return result.text;
}

for (const query of ['green tea', 'black tea']) {
  const hits = await run({ name: 'web_search', args: { query } });
  const [url] = /http:[^"]+/.exec(hits) ?? [];
  const page = await run({ name: 'open_page', args: { url } });
  assert.ok(page.includes(`All about ${query}.`));
  console.log(`${page}\n`);
}

const status = await session.status();
assert.deepEqual([status.untrusted, status.private], [true, false]);
console.log(status);
await session.end();
server.close();
