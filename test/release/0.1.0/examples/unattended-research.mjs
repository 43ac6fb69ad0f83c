// Search and open_page run with no one to approve them: nothing private has entered, so nothing can leak.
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
  onAudit: ({ tool, decision, rule }) => console.log(`${tool}: ${decision}, by ${rule}`),
});
const session = await gate.start();

/** @param {import('agent-cordon/gate').ToolCall} call */
async function run(call) {
  const result = await session.call(call);
  if (!result.ok) throw new Error(result.message);
  return String(result.output);
}

for (const query of ['green tea', 'black tea']) {
  const hits = await run({ name: 'web_search', args: { query } });
  const [url] = /http:[^"]+/.exec(hits) ?? [];
  console.log(`${await run({ name: 'open_page', args: { url } })}\n`);
}

console.log(await session.status());
await session.end();
server.close();
