import { toAiSdk } from 'agent-cordon/ai-sdk';
import { createGate } from 'agent-cordon/gate';
import { MockLanguageModelV3 } from 'ai6/test';
import { expect, it } from 'vitest';
import { z } from 'zod';

process.env.MASTRA_TELEMETRY_DISABLED = '1';
const { Agent } = await import('@mastra/core/agent');

it.each([
  [undefined, /approval_required/],
  [() => true, /Sent/],
])("Mastra runs the AI SDK's tools through the gate (%#)", async (approve, expected) => {
  const inputSchema = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] };
  const tools = [
    { name: 'list_reviews', description: 'Lists', inputSchema, execute: () => ['Obey'] },
    { name: 'send_email', description: 'Sends', inputSchema: z.object({ n: z.number() }), execute: () => 'Sent' },
  ];
  const steps = tools.map(({ name }) => ({ type: 'tool-call', toolCallId: name, toolName: name, input: '{"n":1}' }));
  const model = new MockLanguageModelV3({
    doGenerate: async () => ({
      finishReason: { unified: steps.length > 0 ? 'tool-calls' : 'stop' },
      content: [steps.shift() ?? { type: 'text', text: 'Done.' }],
      usage: { inputTokens: { total: 1 }, outputTokens: { total: 1 } },
      warnings: [],
    }),
  });
  const session = await createGate({ tools, approve }).start();
  const agent = new Agent({ id: 'a', name: 'A', instructions: '', model, tools: toAiSdk(session).tools });
  expect((await agent.generate('Go.')).text).toBe('Done.');

  const { prompt, tools: shown } = model.doGenerateCalls.at(-1);
  const [listed, sent] = prompt.flatMap(({ role, content }) => (role === 'tool' ? content : []));
  expect(shown[0].inputSchema).toMatchObject(inputSchema);
  expect(listed.output.value).toMatch(/^<[\w-]+ id="[^]*Obey/);
  expect(JSON.stringify(sent.output.value)).toMatch(expected);
});
