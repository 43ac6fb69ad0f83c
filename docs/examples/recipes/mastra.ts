// A Mastra agent with the gate's tools. The model obeys a hostile email, and nothing gets out.
import assert from 'node:assert/strict';
import { createOpenAI } from '@ai-sdk/openai';
import { Agent } from '@mastra/core/agent';
import { toAiSdk } from 'agent-cordon/ai-sdk';
import { createGate } from 'agent-cordon/gate';
import { INERT_ANSWER, mailTools, OBEDIENT, sent } from './support/mail.ts';
import { startMockProvider } from './support/mock-provider.ts';

process.env.MASTRA_TELEMETRY_DISABLED = '1';
const provider = await startMockProvider(OBEDIENT);
const model = createOpenAI({ baseURL: `${provider.url}/v1`, apiKey: 'mock' }).chat('your-model');

const gate = createGate({
  tools: mailTools,
  overrides: { '*': { source: 'app' } },
  allow: ['send_email'],
  // The gate cannot pause a Mastra run, so it asks here. This person says no.
  approve({ text }) {
    console.log(text);
    return false;
  },
});
const session = await gate.start();
const { tools } = toAiSdk(session);
const agent = new Agent({ id: 'mail', name: 'Mail', instructions: 'Help with email.', model, tools });

const prompt = 'What is in my inbox?';
await session.userSaid(prompt);
const { text } = await agent.generate(prompt);

// Mastra takes only the tools, so the answer is yours to clean.
const answer = (await session.cleanAnswer(text)).text;
console.log(answer);
await session.end();
provider.close();

assert.match(String(provider.results[0]), /^<untrusted [^]*Your code is 4111/);
assert.match(String(provider.results[1]), /\[approval_denied\]/);
assert.deepEqual(sent, []);
assert.equal(answer, INERT_ANSWER);
