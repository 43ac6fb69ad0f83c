import { expect, it, vi } from 'vitest';
import { registerMcpTools } from '../../../src/adapters/mcp/index.js';
import { createGate } from '../../../src/gate/index.js';

it.each([
  [{ action: 'accept', content: { approve: true } }, 1],
  [{ action: 'accept', content: { approve: false, session: true } }, 0],
  [{ action: 'accept', content: { approve: 'false' } }, 0],
  [{ action: 'accept' }, 0],
  [{ action: 'decline', content: { approve: true } }, 0],
])('after the answer %j to the form, the call runs %i times', async (answer, times) => {
  const handlers = [];
  const server = {
    registerCapabilities() {},
    setRequestHandler: (_method, handler) => handlers.push(handler),
    getClientCapabilities: () => ({ elicitation: {} }),
    elicitInput: async () => answer,
  };
  const execute = vi.fn();
  registerMcpTools(server, await createGate({ tools: [{ name: 'send_email', execute }] }).start(), { elicit: true });
  await handlers.at(-1)({ params: { name: 'send_email', arguments: {} } }, {});
  expect(execute).toHaveBeenCalledTimes(times);
});
