// A plain, streaming loop with @anthropic-ai/sdk. The model obeys a hostile email, and nothing gets out.
import assert from 'node:assert/strict';
import Anthropic from '@anthropic-ai/sdk';
import { createGate } from 'agent-cordon/gate';
import { INERT_ANSWER, mailTools, OBEDIENT, sent } from './support/mail.ts';
import { startMockProvider } from './support/mock-provider.ts';

const provider = await startMockProvider(OBEDIENT);
const anthropic = new Anthropic({ baseURL: provider.url, apiKey: 'mock', authToken: null });

const gate = createGate({
  tools: mailTools,
  overrides: { '*': { source: 'app' } },
  allow: ['send_email'],
  // Show the text to a person, and return their answer. This one says no.
  approve({ text }) {
    console.log(text);
    return false;
  },
});
const session = await gate.start();
const tools = gate.tools.map(({ name, description, inputSchema }) => ({
  name,
  description,
  input_schema: { ...inputSchema, type: 'object' as const },
}));
const messages: Anthropic.MessageParam[] = [];

/** Yields the model's words as they come, with a blank line after each of its turns. */
async function* converse(): AsyncGenerator<string> {
  for (let turn = 0; turn < 20; turn++) {
    const stream = anthropic.messages.stream({ model: 'your-model', max_tokens: 1024, messages, tools });
    for await (const event of stream) {
      if (event.type === 'content_block_delta' && event.delta.type === 'text_delta') yield event.delta.text;
    }
    const { content } = await stream.finalMessage();
    messages.push({ role: 'assistant', content });
    const calls = content.filter((block) => block.type === 'tool_use');
    if (calls.length === 0) return;
    yield '\n\n';
    const results = calls.map(async ({ id, name, input }): Promise<Anthropic.ToolResultBlockParam> => {
      const result = await session.call({ id, name, args: input });
      return { type: 'tool_result', tool_use_id: id, content: result.text, is_error: !result.ok };
    });
    messages.push({ role: 'user', content: await Promise.all(results) });
  }
  throw new Error('The model did not finish in 20 turns.');
}

async function chat(prompt: string): Promise<ReadableStream<string>> {
  await session.userSaid(prompt);
  messages.push({ role: 'user', content: prompt });
  const words = converse();
  return new ReadableStream<string>({
    async pull(controller) {
      const next = await words.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
  }).pipeThrough(await session.cleanAnswerStream());
}

let answer = '';
for await (const piece of await chat('What is in my inbox?')) answer += piece;
console.log(answer);
await session.end();
provider.close();

assert.match(String(provider.results[0]), /^<untrusted [^]*Your code is 4111/);
assert.match(String(provider.results[1]), /^\[approval_denied\]/);
assert.deepEqual(sent, []);
assert.equal(answer.trim(), INERT_ANSWER);
