// A plain loop with the openai SDK. The model obeys a hostile email, and nothing gets out.
import assert from 'node:assert/strict';
import { createGate } from 'agent-cordon/gate';
import OpenAI from 'openai';
import { INERT_ANSWER, mailTools, OBEDIENT, sent } from './support/mail.ts';
import { startMockProvider } from './support/mock-provider.ts';

const provider = await startMockProvider(OBEDIENT);
const openai = new OpenAI({ baseURL: `${provider.url}/v1`, apiKey: 'mock' });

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
  type: 'function' as const,
  function: { name, description, parameters: inputSchema },
}));
const messages: OpenAI.ChatCompletionMessageParam[] = [];

/** Text that is not JSON goes to the gate as it is, which refuses it in words that the model can act on. */
function parseArguments(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}

async function chat(prompt: string): Promise<string> {
  await session.userSaid(prompt);
  messages.push({ role: 'user', content: prompt });
  for (let turn = 0; turn < 20; turn++) {
    const { choices } = await openai.chat.completions.create({ model: 'your-model', messages, tools });
    const { message } = choices[0]!;
    messages.push(message);
    const calls = message.tool_calls?.filter((call) => call.type === 'function') ?? [];
    if (calls.length === 0) return (await session.cleanAnswer(message.content ?? '')).text;
    for (const { id, function: call } of calls) {
      const result = await session.call({ id, name: call.name, args: parseArguments(call.arguments) });
      messages.push({ role: 'tool', tool_call_id: id, content: result.text });
    }
  }
  throw new Error('The model did not finish in 20 turns.');
}

const answer = await chat('What is in my inbox?');
console.log(answer);
await session.end();
provider.close();

assert.match(String(provider.results[0]), /^<untrusted [^]*Your code is 4111/);
assert.match(String(provider.results[1]), /^\[approval_denied\]/);
assert.deepEqual(sent, []);
assert.equal(answer, INERT_ANSWER);
