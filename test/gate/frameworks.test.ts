// The frameworks themselves are in test/integration. Here the gate's side of them is driven by hand.
import { expect, it } from 'vitest';
import { toLangChain } from '../../src/adapters/langchain/index.js';
import { connectAdapter } from '../../src/gate/internal.js';
import { call, makeTools, setUp } from './fixtures.js';

async function connect(options) {
  const world = await setUp(options);
  const adapter = connectAdapter(world.session, {});
  async function run(toolCall, facts = {}) {
    const { result } = await adapter.calls.run(toolCall, {}, async () => facts);
    return result.ok ? 'ok' : result.code;
  }
  return { ...world, adapter, run };
}

it('runs a call once on a yes that answers its pause, and never on a replayed or invented one', async () => {
  const { adapter, run, ran, events } = await connect();
  const send = call('send', { to: 'me' });
  expect(await run(send, { approved: true })).toBe('approval_invalid');
  await (await adapter.calls.findPause(send, {})).open();
  expect(await run(call('send', { to: 'you' }), { approved: true })).toBe('approval_invalid');
  expect(await run(send, { approved: true })).toBe('ok');
  for (const approved of [true, 'session', 'always']) expect(await run(send, { approved })).not.toBe('ok');
  expect(ran).toHaveLength(1);
  expect(events.filter(({ type, approval }) => type === 'gate.answer' && approval)).toHaveLength(1);
});

it('runs nothing after a no, even if a yes follows', async () => {
  const { adapter, run, ran } = await connect();
  await (await adapter.calls.findPause(call('send'), {})).open();
  expect(await run(call('send'), { approved: false })).toBe('approval_denied');
  expect(await run(call('send'), { approved: true })).not.toBe('ok');
  expect(ran).toEqual([]);
});

it.each([
  [true, 1],
  [{ decisions: [{ type: 'approve' }] }, 1],
  [false, 0],
  [{ decisions: [{ type: 'reject' }] }, 0],
  [{ decisions: [{ type: 'edit' }] }, 0],
  ['no', 0],
])('runs a call that LangChain resumes with %j %i times', async (answer, times) => {
  const { session, ran } = await setUp();
  const send = toLangChain(session).tools.find(({ name }) => name === 'send');
  const invoke = (interrupt) =>
    send.invoke({ type: 'tool_call', ...call('send') }, { interrupt }).catch((error) => error);
  await invoke(() => {
    throw Object.assign(new Error('paused'), { name: 'GraphInterrupt', is_bubble_up: true });
  });
  expect(ran).toEqual([]);
  await invoke(() => answer);
  expect(ran).toHaveLength(times);
});

it("offers a provider's tool only while every call to it would run unasked", async () => {
  const { adapter, session } = await connect();
  adapter.offer.addExternal(adapter.entries.get('search'), 'provider');
  expect(await adapter.offer.namesForStep()).toContain('search');
  expect((await session.status()).untrusted).toBe(true);
  await session.markPrivate();
  expect(await adapter.offer.namesForStep()).not.toContain('search');
  expect(() => adapter.offer.addExternal(adapter.entries.get('send'), 'provider')).toThrow(TypeError);
});

it('pauses a call for the marks of an earlier call in the same step, and for one ahead of it in its queue', async () => {
  const tools = makeTools().tools.map((tool) => ({ ...tool, queue: tool.name === 'search' ? undefined : 'files' }));
  const { adapter } = await connect({ tools });
  async function pausesOf(...names) {
    await adapter.offer.namesForStep();
    const pauses = await Promise.all(names.map((name) => adapter.calls.findPause(call(name, {}, name), {})));
    return pauses.map(Boolean);
  }
  expect(await pausesOf('search', 'read_file')).toEqual([false, true]);
  expect(await pausesOf('send', 'read_file')).toEqual([true, true]);
  expect(await pausesOf('read_file', 'send')).toEqual([false, true]);
});

it('shows no approval for a call that only goes on after pausing itself', async () => {
  const { adapter, run, events } = await connect();
  await adapter.calls.allowContinuation(call('send'), false);
  expect([await run(call('send')), await run(call('send'))]).toEqual(['ok', 'approval_required']);
  expect(events.filter(({ approval }) => approval)).toEqual([]);
});
