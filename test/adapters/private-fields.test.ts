// test/integration shows that each field is where we look for it. These show what happens once it is not.
import { expect, it, vi } from 'vitest';
import { toLangChain } from '../../src/adapters/langchain/index.js';
import { registerMcpTools } from '../../src/adapters/mcp/index.js';
import { createGate } from '../../src/gate/index.js';

it("a LangGraph that keeps its answers elsewhere is asked, so that a person's no is heard", async () => {
  const execute = vi.fn();
  const session = await createGate({ tools: [{ name: 'get_time', risk: 'read', execute }] }).start();
  const [{ invoke }] = toLangChain(session).tools as any[];
  const config = { interrupt: () => false, configurable: { renamed: { resume: [false] } } };
  await expect(invoke({ type: 'tool_call', id: '1', args: {} }, config)).rejects.toMatchObject({
    code: 'approval_denied',
  });
  expect(execute).not.toHaveBeenCalled();
});

it('an McpServer that keeps its tools elsewhere is refused if it has a handler for them', async () => {
  const server = {
    setRequestHandler() {},
    assertCanSetRequestHandler() {
      throw new Error('A handler exists.');
    },
  };
  const session = await createGate({ tools: [] }).start();
  expect(() => registerMcpTools({ server } as never, session)).toThrow(/tools of its own/);
});
