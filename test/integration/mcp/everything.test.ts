// The reference server that uses every part of the protocol.
import { fileURLToPath } from 'node:url';
import { createGate } from 'agent-cordon/gate';
import { toolsFromMcp } from 'agent-cordon/mcp';
import { expect, onTestFinished, test } from 'vitest';
import { SDKS } from './sdks.js';

const server = fileURLToPath(import.meta.resolve('@modelcontextprotocol/server-everything/dist/index.js'));

test('pins made through SDK 1 hold through SDK 2, and each kind of result arrives', async () => {
  const store = new Map();
  for (const kit of SDKS.slice(0, 2)) {
    const client = new kit.Client({ name: 'test', version: '1.0.0' });
    await client.connect(new kit.Stdio({ command: process.execPath, args: [server, 'stdio'], stderr: 'ignore' }));
    onTestFinished(() => client.close());
    const tools = await toolsFromMcp(client, { prefix: 'all', store });
    expect(tools.withheld).toEqual([]);

    const session = await createGate({ tools, approve: () => true }).start();
    const call = (name, args = {}) => session.call({ name: `all__${name}`, args });
    expect((await call('get-tiny-image')).media).toMatchObject([{ type: 'image', mimeType: 'image/png' }]);
    expect((await call('get-annotated-message', { messageType: 'success' })).text).toContain('only for the user');
    expect((await call('simulate-research-query', { topic: 'tea' })).text).toContain('background task');
  }
});
