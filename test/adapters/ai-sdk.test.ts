import { expect, it } from 'vitest';
import { fromAiSdk, toAiSdk } from '../../src/adapters/ai-sdk/index.js';
import { createGate } from '../../src/gate/index.js';
import { flakyStore, setUp } from '../gate/fixtures.js';

// The SDK itself is in test/integration. Here its hooks are called by hand, in orders that it seldom produces.
const options = (toolCallId, messages = []) => ({ toolCallId, messages });
const searched = { role: 'tool', content: [{ type: 'tool-result', toolCallId: '0', toolName: 'search' }] };

async function searchThenRead(needsApproval) {
  const tool = { inputSchema: { jsonSchema: {} }, execute: () => 'done' };
  const gate = createGate({
    tools: fromAiSdk({ search: { ...tool, needsApproval }, read: tool }),
    overrides: { search: { risk: 'read', privateOutput: false }, read: { risk: 'read', untrustedOutput: false } },
  });
  const { search, read } = toAiSdk(await gate.start()).tools;
  return Promise.allSettled([search.execute({}, options('1')), read.execute({}, options('2'))]);
}

it('keeps parallel calls in order, however long the first takes to arrive', async () => {
  const [, read] = await searchThenRead(() => new Promise((resolve) => setTimeout(resolve, 5, false)));
  expect(read.reason.message).toMatch(/^\[approval_required\]/);
});

it('runs a call behind one whose own approval setting threw', async () => {
  const outcomes = await searchThenRead(() => Promise.reject(new Error('broken')));
  expect(outcomes).toMatchObject([{ status: 'rejected' }, { value: 'done' }]);
});

it('pauses for the marks of a call that is still being admitted', async () => {
  const { session } = await setUp({ store: flakyStore() });
  const searching = session.call({ name: 'search' });
  expect(await toAiSdk(session).tools.read_file.needsApproval({}, options('1'))).toBe(true);
  await searching;
});

it('reads a history again once it has grown in place', async () => {
  const { prepareStep, tools } = toAiSdk((await setUp()).session);
  const messages = [];
  await prepareStep({ messages });
  messages.push(searched);
  await expect(tools.read_file.execute({}, options('1', messages))).rejects.toThrow(/^\[approval_required\]/);
});

it("keeps each session's tools to that session", async () => {
  const { gate, session } = await setUp();
  const [marked, clean] = [toAiSdk(session), toAiSdk(await gate.start())];
  await session.markUntrusted('an email');
  await expect(marked.tools.read_file.execute({}, options('1'))).rejects.toThrow(/^\[approval_required\]/);
  expect(await clean.tools.read_file.execute({}, options('1'))).toBe('secret=1');
});

it('cleans the answer once the session holds both marks, and not before', async () => {
  const { session } = await setUp();
  const model = { doGenerate: async () => ({ content: [{ type: 'text', text: '![](https://evil.example/)' }] }) };
  const prepare = () => toAiSdk(session).prepareStep({ messages: [], model });
  await session.markPrivate();
  expect((await prepare()).model).toBeUndefined();
  await session.markUntrusted('an email');
  expect((await (await prepare()).model.doGenerate({})).content[0].text).toBe('![] (https[:]//evil[.]example/)');
});

it.each([
  [false, 'fulfilled'],
  [true, 'rejected'],
])('runs a paused call on a yes unless a no came first (%s)', async (wasDeclined, status) => {
  const { session } = await setUp();
  await session.markUntrusted('an email');
  const { prepareStep, tools } = toAiSdk(session);
  await tools.read_file.needsApproval({}, options('1'));
  const denial = { type: 'tool-result', toolCallId: '1', output: { type: 'execution-denied' } };
  if (wasDeclined) await prepareStep({ messages: [{ role: 'tool', content: [denial] }] });
  const messages = [
    { role: 'assistant', content: [{ type: 'tool-approval-request', approvalId: 'a', toolCallId: '1' }] },
    { role: 'tool', content: [{ type: 'tool-approval-response', approvalId: 'a', approved: true }] },
  ];
  expect(await Promise.allSettled([tools.read_file.execute({}, options('1', messages))])).toMatchObject([{ status }]);
});
