// Rolls the gate out to a help desk's agent: watch real work, read the log, write the rules, and then enforce them.
import assert from 'node:assert/strict';
import { createOpenAI } from '@ai-sdk/openai';
import { fromAiSdk, toAiSdk } from 'agent-cordon/ai-sdk';
import { auditToJsonLines, createGate, type GateAuditEvent, type GateOptions } from 'agent-cordon/gate';
import { generateText, stepCountIs, tool } from 'ai';
import { z } from 'zod';
import { startMockProvider } from './support/mock-provider.ts';

const ran: string[] = [];
const inputSchema = z.object({ id: z.number() });
const names = ['get_ticket', 'get_order', 'get_customer', 'save_draft', 'refund_order'];
const existingTools = Object.fromEntries(
  names.map((name) => [name, tool({ inputSchema, execute: () => (ran.push(name), `The result of ${name}.`) })]),
);
const provider = await startMockProvider([...names.map((name) => ({ name, args: { id: 7 } })), 'Refunded.']);
const model = createOpenAI({ baseURL: `${provider.url}/v1`, apiKey: 'mock' }).chat('your-model');

/** Has the agent handle a ticket, and resolves to the lines of the log. */
async function handleTicket(policy: Partial<GateOptions>): Promise<string[]> {
  const log: string[] = [];
  ran.length = 0;
  const onAudit = auditToJsonLines((line) => log.push(line));
  const session = await createGate({ ...policy, tools: fromAiSdk(existingTools), onAudit }).start();
  await generateText({ model, prompt: 'Handle ticket 7.', stopWhen: stepCountIs(10), ...toAiSdk(session) });
  await session.end();
  return log;
}

/** Prints the questions in a log, the commonest first, and returns the tools that they were about. */
function reportQuestions(log: string[]): (string | undefined)[] {
  const groups = new Map<string, { event: GateAuditEvent; count: number }>();
  for (const event of log.map((line) => JSON.parse(line) as GateAuditEvent)) {
    if (event.type !== 'gate.call' || event.decision !== 'ask') continue;
    const key = `${event.tool}: ${event.rule}`;
    groups.set(key, { event, count: (groups.get(key)?.count ?? 0) + 1 });
  }
  const rows = [...groups].sort(([, a], [, b]) => b.count - a.count);
  for (const [key, { event, count }] of rows) console.log(`${count} x ${key}\n    ${event.hint}`);
  console.log();
  return rows.map(([, { event }]) => event.tool);
}

// 1. Observe. Every call runs, and the model reads what it read before.
const firstLog = await handleTicket({ mode: 'observe' });
assert.deepEqual(reportQuestions(firstLog), ['get_order', 'get_customer', 'save_draft', 'refund_order']);
assert.deepEqual(ran, names);
assert.equal(provider.results[0], 'The result of get_ticket.');

// 2. The reads ask only because each tool counts as a source of its own, and a draft changes nothing outside the app.
const policy = {
  overrides: { '*': { source: 'app' }, save_draft: { contained: true } },
  allow: ['save_draft'],
};
assert.deepEqual(reportQuestions(await handleTicket({ ...policy, mode: 'observe' })), ['refund_order']);

// 3. The one question left is worth asking, since a stranger wrote the ticket. Enforce the rules.
await handleTicket(policy);
assert.deepEqual(ran, ['get_ticket', 'get_order', 'get_customer', 'save_draft']);
provider.close();
