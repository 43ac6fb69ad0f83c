import { fromAiSdk, toAiSdk } from 'agent-cordon/ai-sdk';
import { createGate } from 'agent-cordon/gate';
import { fromLangChain, toLangChain } from 'agent-cordon/langchain';
import { fromOpenAiAgents, toOpenAiAgents } from 'agent-cordon/openai-agents';
import { generateText, jsonSchema, stepCountIs, tool } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { z } from 'zod';
import { compare } from '../measure.mjs';

const sentence = 'Green tea is brewed for two or three minutes, in water well below the boil. ';
const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
const names = (count) => Array.from({ length: count }, (_, i) => (i === 0 ? 'web_search' : `get_report_${i}`));

// The adapter converts a Zod schema once, where the SDK alone does so at every step, and that saving hides the gate's
// cost. JSON Schema has no such saving, and the SDK alone does not even check it.
const SCHEMAS = {
  Zod: () => z.object({ query: z.string() }),
  'JSON Schema': () => jsonSchema({ type: 'object', properties: { query: { type: 'string' } }, required: ['query'] }),
};

function mockModel(calls) {
  let step = 0;
  const input = '{"query":"green tea"}';
  return new MockLanguageModelV3({
    async doGenerate() {
      const isDone = step++ === calls;
      const part = isDone
        ? { type: 'text', text: 'Done.' }
        : { type: 'tool-call', toolCallId: `call_${step}`, toolName: 'web_search', input };
      return { content: [part], finishReason: { unified: isDone ? 'stop' : 'tool-calls' }, usage, warnings: [] };
    },
  });
}

/** A whole conversation, on a model and tools that take no time. Ours includes starting and ending the session. */
export function aiSdkLoops(toolCount, calls, output, schemas) {
  let runs = 0;
  const execute = async () => ++runs && output;
  const makeTool = () => tool({ description: 'Searches.', inputSchema: SCHEMAS[schemas](), execute });
  const tools = Object.fromEntries(names(toolCount).map((name) => [name, makeTool()]));
  const gate = createGate({ tools: fromAiSdk(tools) });

  async function loop(settings) {
    runs = 0;
    await generateText({ model: mockModel(calls), prompt: 'Go on.', stopWhen: stepCountIs(calls + 1), ...settings });
    if (runs !== calls) throw new Error(`${runs} of ${calls} calls ran`);
  }
  async function gated() {
    const session = await gate.start();
    await loop(toAiSdk(session));
    await session.end();
  }
  return { gated, bare: () => loop({ tools }) };
}

/** The other two adapters are timed without their frameworks, on tools of the right shape. */
async function* adapterCalls() {
  const schema = { type: 'object', properties: { query: { type: 'string' } } };
  const args = { query: 'green tea' };
  for (const [input, output] of [
    ['76 B of output', sentence],
    ['20 kB of output', sentence.repeat(263)],
  ]) {
    const shape = {
      type: 'function',
      name: 'web_search',
      description: 'Searches the web.',
      invoke: async () => output,
    };
    const start = (tools) => createGate({ tools, maxCalls: Infinity }).start();
    const direct = await start([{ name: shape.name, inputSchema: schema, execute: shape.invoke }]);
    const peers = { 'session.call': () => direct.call({ id: '1', name: shape.name, args }) };
    const framed = (reply) => reply.startsWith('<') || Promise.reject(new Error(reply));

    const openAi = toOpenAiAgents(
      await start(fromOpenAiAgents([{ ...shape, parameters: schema, needsApproval: async () => false }])),
    );
    await openAi.inputGuardrails[0].execute({ input: [] });
    const runContext = { isToolApproved: () => undefined };
    const [agentTool] = openAi.tools;
    const viaOpenAi = async () =>
      (await agentTool.needsApproval(runContext, args, '1')) ||
      framed(await agentTool.invoke(runContext, JSON.stringify(args), { toolCall: { callId: '1' } }));
    yield await compare({ name: 'toOpenAiAgents, one call', input, ours: viaOpenAi, peers });

    const [chainTool] = toLangChain(await start(fromLangChain([{ ...shape, schema }]))).tools;
    const viaLangChain = () => chainTool.invoke({ type: 'tool_call', id: '1', args }).then(framed);
    yield await compare({ name: 'toLangChain, one call', input, ours: viaLangChain, peers });
  }
}

export default async function* () {
  for (const [toolCount, calls, repeats, schemas] of [
    [1, 10, 1, 'JSON Schema'],
    [10, 10, 26, 'Zod'],
    [10, 10, 26, 'JSON Schema'],
    [10, 10, 263, 'Zod'],
    [100, 30, 26, 'Zod'],
  ]) {
    const output = sentence.repeat(repeats);
    const { gated, bare } = aiSdkLoops(toolCount, calls, output, schemas);
    yield await compare({
      name: 'toAiSdk, a mock tool loop',
      input: `${toolCount} ${schemas} tools, ${calls} calls, ${output.length} B each`,
      ours: gated,
      peers: { 'no gate': bare },
      // The collection before each round discards optimised code on both sides, so a short round times the compiler.
      rounds: 2,
      budgetMs: 400,
    });
  }
  yield* adapterCalls();
}
